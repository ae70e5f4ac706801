import { CircleStop, Download, Image, ListOrdered, Play, Plus, ScrollText, SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { CommandInfo, Diagnostic, Failure, Json, TraceEntry } from '../../sdk/index.ts';
import { counted, duration } from '../../util/format.ts';
import { bytesOf, pictureUrl, saveAs } from '../lib/files.ts';
import type { Action, Loaded } from '../lib/requests.ts';
import { linkTo } from '../lib/router.ts';
import { wordingOfFailure } from '../lib/wording.ts';
import { useKept } from '../lib/work.ts';
import { Button, CopyButton } from '../ui/button.tsx';
import { Code } from '../ui/code.tsx';
import { Badge, Empty, ErrorNote, Note, Waiting, Warnings, WhenLoaded } from '../ui/feedback.tsx';
import { matches, SearchBox } from '../ui/field.tsx';
import { keyed } from '../ui/keyed.ts';
import { Picture } from '../ui/picture.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { parametersOf } from './assistance.ts';
import type { Call, Output as ProgramOutput } from './call.ts';

export interface Outcome {
  call: Call;
  /** Missing if the program was stopped before it started. */
  output?: ProgramOutput;
  ms: number;
}

type Done = Required<Outcome>;

interface Props {
  outcome?: Outcome;
  run: Action<[]>;
  commands: Loaded<{ commands: CommandInfo[] }>;
  onInsert(line: string): void;
  onReveal(place: Diagnostic): void;
}

export function Output({ outcome, run, commands, onInsert, onReveal }: Props): ReactNode {
  const [chosen, choose] = useKept('playground-tab', 'Result');
  const showResult = useEffectEvent(() => chosen === 'Commands' && choose('Result'));
  useEffect(() => void (run.isBusy && showResult()), [run.isBusy]);

  const output = outcome?.output;
  const show = (content: (done: Done) => ReactNode): ReactNode => {
    if (outcome && output) return content({ ...outcome, output });
    if (outcome) return <Empty icon={CircleStop} title="It was stopped before it began" />;
    if (run.isBusy) return <Waiting>Running</Waiting>;
    if (run.error) return <ErrorNote error={run.error} />;
    return (
      <Empty icon={Play} title="Nothing has run yet">
        Press Run. The value of the last expression, each command's time and the screenshots will be here.
      </Empty>
    );
  };
  const lines = [...(output?.log ?? []), ...(output?.problems.map(({ text }) => `Page: ${text}`) ?? [])];
  const pictures = Object.entries(output?.screenshots ?? {});
  if (output?.screenshot) pictures.push(['The page at the end', output.screenshot]);

  const tabs = [
    { name: 'Result', content: show((done) => <Result {...done} onReveal={onReveal} />) },
    { name: 'Trace', count: output?.trace.length, content: show((done) => <Trace trace={done.output.trace} />) },
    { name: 'Screenshots', count: pictures.length, content: show(() => <Screenshots pictures={pictures} />) },
    { name: 'Log', count: lines.length, content: show(() => <Log lines={lines} />) },
    {
      name: 'Commands',
      content: <WhenLoaded from={commands}>{(data) => <Reference {...data} onInsert={onInsert} />}</WhenLoaded>,
    },
  ];
  return <Tabs label="Output" tabs={tabs} chosen={chosen} onChoose={choose} />;
}

function Result({ call: { sessionID }, output, ms, onReveal }: Done & Pick<Props, 'onReveal'>): ReactNode {
  // A reply leaves out a value that is null.
  const { value = null, failure, error, trace, screenshot, outHtml, downloadedFile, warnings = [] } = output;
  const wasStopped = failure?.code === 'CANCELLED';
  const lastFile = downloadedFile ? [{ name: output.downloadedFileName || 'download', file: downloadedFile }] : [];
  const files = [...(output.earlierFiles ?? []), ...lastFile].map((file, at) => ({ ...file, key: at }));
  const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2);
  return (
    <div className="stack">
      <div className="row" role="status">
        {wasStopped ? (
          <Badge>Stopped</Badge>
        ) : (
          <Badge tone={error ? 'bad' : 'good'}>{error ? 'Failed' : 'Finished'}</Badge>
        )}
        <span className="subtle">
          {counted(trace.length, 'command')} in {duration(ms)}
        </span>
        {sessionID && <a href={linkTo('sessions', sessionID)}>Watch the session</a>}
      </div>
      {wasStopped && <Trace trace={trace} />}
      {failure && !wasStopped && <FailureNote failure={failure} onReveal={onReveal} />}
      {error && !failure && <Note tone="bad">{error}</Note>}
      <Warnings warnings={warnings} />
      {!error && (
        <Block title="Value" text={text}>
          {typeof value === 'string' ? <pre className="code">{value || '(empty text)'}</pre> : <Code>{text}</Code>}
        </Block>
      )}
      {outHtml && (
        <Block title="HTML" text={outHtml}>
          <pre className="code">{outHtml}</pre>
        </Block>
      )}
      {files.map(({ name, file, key }) => (
        <div key={key}>
          <Button icon={Download} onClick={() => saveAs(name, bytesOf(file))}>
            {name}
          </Button>
        </div>
      ))}
      {screenshot && trace.length > 0 && <Picture name="The page at the end" src={pictureUrl(screenshot)} />}
    </div>
  );
}

function Block({ title, text, children }: { title: string; text: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <div className="row between">
        <h3 className="eyebrow">{title}</h3>
        <CopyButton kind="quiet" text={text} />
      </div>
      {children}
    </section>
  );
}

function FailureNote({ failure, onReveal }: { failure: Failure; onReveal: Props['onReveal'] }): ReactNode {
  const { code, line, callLog = [] } = failure;
  const { message, hint } = wordingOfFailure(failure);
  return (
    <Note tone="bad">
      <strong>{message}</strong>
      {hint && <p>{hint}</p>}
      <pre>{[code, ...callLog.map((entry) => `- ${entry}`)].join('\n')}</pre>
      <p>
        Help: <code>baas explain {code}</code>
      </p>
      <Button onClick={() => onReveal(failure)}>Go to line {line}</Button>
    </Note>
  );
}

function Trace({ trace }: { trace: TraceEntry[] }): ReactNode {
  if (trace.length === 0) return <Empty icon={ListOrdered} title="No command was called" />;
  const slowest = Math.max(1, ...trace.map(({ ms }) => ms));
  return (
    <ol className="trace">
      {keyed(trace).map(([key, { command, args, ms, target, failed }]) => (
        <li key={key} className={failed && 'failed'}>
          <div>
            <code className="clamp">
              <span className="code-call">{command}</span>({args.map(written).join(', ')})
            </code>
            {target && target !== args[0] && <small>on {target}</small>}
            {failed && <Badge tone="bad">{failed}</Badge>}
          </div>
          <span className="bar">
            <span style={{ width: `${(ms / slowest) * 100}%` }} />
          </span>
          <span className="figure">{duration(ms)}</span>
        </li>
      ))}
    </ol>
  );
}

/** Formats an argument as it would be typed, without JSON's escapes in selectors. */
function written(arg: Json): string {
  return typeof arg === 'string' ? `'${arg}'` : JSON.stringify(arg);
}

function Screenshots({ pictures }: { pictures: [name: string, base64: string][] }): ReactNode {
  if (pictures.length === 0) {
    return (
      <Empty icon={Image} title="No screenshots">
        Take one with <code>takeScreenshot('name')</code>.
      </Empty>
    );
  }
  return (
    <div className="stack">
      {keyed(pictures).map(([key, [name, base64]]) => (
        <Picture key={key} name={name} src={pictureUrl(base64)} />
      ))}
    </div>
  );
}

function Log({ lines }: { lines: string[] }): ReactNode {
  if (lines.length > 0) return <pre className="code">{lines.join('\n')}</pre>;
  return (
    <Empty icon={ScrollText} title="Nothing was logged">
      Lines from <code>log()</code>, the page's errors and its failed requests come here.
    </Empty>
  );
}

function Reference({ commands, onInsert }: { commands: CommandInfo[]; onInsert: Props['onInsert'] }): ReactNode {
  const [search, setSearch] = useState('');
  const found = commands.filter(({ name, summary }) => matches(search, name, summary));
  return (
    <div className="stack">
      <SearchBox label={`Search ${commands.length} commands`} value={search} onChange={setSearch} />
      {found.length === 0 && <Empty icon={SearchX} title="No command matches" />}
      <ul className="reference">
        {found.map((command) => (
          <li key={command.name}>
            <div>
              <code>
                <span className="code-call">{command.name}</span>
                {parametersOf(command)}
              </code>
              <p className="subtle">{command.summary}</p>
            </div>
            <Button
              kind="quiet"
              icon={Plus}
              title={`Add an example of ${command.name}`}
              onClick={() => onInsert(command.example)}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}

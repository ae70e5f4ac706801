import { CircleAlert, CircleCheck, CircleStop, CodeXml, KeyRound, Play } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { CommandInfo, Diagnostic, SessionInfo } from '../../sdk/index.ts';
import { useApi } from '../lib/api.ts';
import { isMac } from '../lib/format.ts';
import { useAction, useGet } from '../lib/requests.ts';
import { sentence, wordingOfFailure } from '../lib/wording.ts';
import { useDraft, useKept } from '../lib/work.ts';
import { Button, CopyButton } from '../ui/button.tsx';
import { Code } from '../ui/code.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Page } from '../ui/page.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { type Call, perform } from './call.ts';
import { Editor, type EditorHandle } from './editor.tsx';
import { examples } from './examples.ts';
import { type Input, InputsDialog, inputsOf } from './inputs.tsx';
import { type Outcome, Output } from './output.tsx';
import { asCurl, asSdk, variablesOf } from './snippets.ts';

export function Playground(): ReactNode {
  const api = useApi();
  const editor = useRef<EditorHandle>(null);
  const [program, setProgram] = useDraft('program', Object.values(examples)[0]);
  const [chosenSession, chooseSession] = useDraft('playground-session');
  const commands = useGet<{ commands: CommandInfo[] }>('/api/commands');
  const sessions = useGet<SessionInfo[]>('/api/async/sessions', { everyMs: 3_000 }).data;
  const sessionID = chosenSession || undefined;
  const hasEnded = sessionID !== undefined && !sessions?.some(({ ID }) => ID === sessionID);
  const [inputs, setInputs] = useKept<Input[]>('playground-inputs', []);
  const [outcome, setOutcome] = useKept<Outcome | undefined>('playground-outcome', undefined);
  const [stop, setStop] = useKept('playground-stop', new AbortController());
  const [mistakes, setMistakes] = useState<Diagnostic[]>();
  const [dialog, setDialog] = useState<'inputs' | 'snippets'>();
  const call: Call = { program, sessionID, ...inputsOf(inputs) };

  const run = useAction(
    async (signal) => {
      const stopping = new AbortController();
      setStop(stopping);
      setOutcome(undefined);
      const startedAt = performance.now();
      const output = await perform(api, call, stopping.signal, signal);
      setOutcome({ call, output, ms: performance.now() - startedAt });
    },
    { keptAs: 'playground-run' },
  );

  // Check again after a change of session or a run, since either can change which variables exist.
  const checkedFor = useRef({ sessionID, outcome, inputs });
  useEffect(() => {
    const was = checkedFor.current;
    checkedFor.current = { sessionID, outcome, inputs };
    if (was.sessionID !== sessionID || was.outcome !== outcome || was.inputs !== inputs) editor.current?.checkAgain();
  }, [sessionID, outcome, inputs]);

  /** The server's static diagnostics, or else the failure of the last run if nothing has changed since. */
  async function check(text: string): Promise<Diagnostic[]> {
    const found = text.trim() ? await api.check(text, { sessionID }).catch(() => undefined) : undefined;
    const isSameRun = JSON.stringify(outcome?.call) === JSON.stringify({ ...call, program: text });
    const given = isSameRun ? outcome?.output?.failure : undefined;
    const failure = given && given.code !== 'CANCELLED' && { ...given, ...wordingOfFailure(given) };
    const all = found?.length || !failure ? found : [failure];
    setMistakes(all);
    return all ?? [];
  }

  return (
    <Page
      fills
      title="Playground"
      about="Write a program, and run it in a real browser."
      actions={
        <>
          {/* Stop does not replace Run, or a double click on Run would stop the program. */}
          {run.isBusy && (
            <Button icon={CircleStop} onClick={() => stop.abort()}>
              Stop
            </Button>
          )}
          <select aria-label="Run in" value={chosenSession} onChange={(event) => chooseSession(event.target.value)}>
            <option value="">In a fresh browser</option>
            {sessions?.map(({ ID }) => (
              <option key={ID} value={ID}>
                In session {ID}
              </option>
            ))}
            {hasEnded && <option value={sessionID}>In {sessions ? 'an ended session' : `session ${sessionID}`}</option>}
          </select>
          <Button icon={CodeXml} onClick={() => setDialog('snippets')}>
            Copy as…
          </Button>
          <Button kind="primary" icon={Play} disabled={!program.trim()} isBusy={run.isBusy} onClick={() => run.run()}>
            Run
            <kbd className="optional" aria-hidden>
              {isMac ? '⌘' : 'Ctrl'} ↵
            </kbd>
          </Button>
        </>
      }
    >
      <div className="split">
        <section className="card panel" aria-label="Editor">
          <header className="panel-head">
            <h2>Program</h2>
            <div className="row">
              <Button kind="quiet" icon={KeyRound} onClick={() => setDialog('inputs')}>
                Secrets and values {inputs.length > 0 && <span className="count">{inputs.length}</span>}
              </Button>
              <select
                className="quiet"
                aria-label="Load an example"
                value=""
                onChange={(event) => editor.current?.replace(examples[event.target.value] ?? '')}
              >
                <option value="" disabled>
                  Examples
                </option>
                {Object.keys(examples).map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            </div>
          </header>
          <Editor
            ref={editor}
            initial={program}
            commands={commands.data?.commands ?? []}
            check={check}
            onChange={setProgram}
            onRun={() => run.isBusy || !program.trim() || run.run()}
          />
          <Mistakes found={mistakes} onReveal={(place) => editor.current?.reveal(place)} />
        </section>
        <section className="card panel" aria-label="Output">
          <Output
            outcome={outcome}
            run={run}
            commands={commands}
            onInsert={(line) => editor.current?.append(line)}
            onReveal={(place) => editor.current?.reveal(place)}
          />
        </section>
      </div>
      {dialog === 'inputs' && (
        <InputsDialog inputs={inputs} onChange={setInputs} onClose={() => setDialog(undefined)} />
      )}
      {dialog === 'snippets' && <Snippets call={call} onClose={() => setDialog(undefined)} />}
    </Page>
  );
}

function Mistakes({ found, onReveal }: { found?: Diagnostic[]; onReveal(place: Diagnostic): void }): ReactNode {
  const [first] = found ?? [];
  return (
    <footer className="panel-foot" aria-live="polite">
      {first ? (
        <button type="button" className="mistake" onClick={() => onReveal(first)}>
          <CircleAlert />
          <span className="clamp">
            Line {first.line}: {sentence(first.message.replace(/ \(line \d+, column \d+\)$/, ''))} {first.hint}
          </span>
          {found && found.length > 1 && <span className="count">+{found.length - 1}</span>}
        </button>
      ) : (
        <>
          <span className="row">
            {found && (
              <>
                <CircleCheck className="good" /> No mistakes found
              </>
            )}
          </span>
          <span className="optional">
            <kbd>Ctrl Space</kbd> completes
          </span>
        </>
      )}
    </footer>
  );
}

function Snippets({ call, onClose }: { call: Call; onClose(): void }): ReactNode {
  const [chosen, choose] = useState('curl');
  const text = (chosen === 'curl' ? asCurl : asSdk)(useApi().url, call);
  const tabs = [
    { name: 'curl', content: <pre className="code">{text}</pre> },
    { name: 'SDK', content: <Code>{text}</Code> },
  ];
  return (
    <Dialog title="Run it from your own code" size="wide" onClose={onClose}>
      <p className="subtle">
        First set <code>{variablesOf(call).join(', ')}</code> in the environment. On the server's machine,{' '}
        <code>baas key</code> prints the key.
      </p>
      <Tabs label="Language" tabs={tabs} chosen={chosen} onChoose={choose} aside={<CopyButton text={text} />} />
    </Dialog>
  );
}

import { CircleAlert, CircleCheck, CircleStop, CodeXml, Play } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { CommandInfo, Diagnostic, SessionInfo } from '../../sdk/index.ts';
import { useApi } from '../lib/api.ts';
import { isMac } from '../lib/format.ts';
import { useAction, useGet } from '../lib/requests.ts';
import { useDraft } from '../lib/storage.ts';
import { Button, CopyButton } from '../ui/button.tsx';
import { Code } from '../ui/code.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Page } from '../ui/page.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { Editor, type EditorHandle } from './editor.tsx';
import { examples } from './examples.ts';
import { type Outcome, Output } from './output.tsx';
import { asCurl, asSdk, type Call } from './snippets.ts';

/** A person can press Stop, so the limit is only for a tab that was left alone. */
const timeout = '3m';

export function Playground(): ReactNode {
  const api = useApi();
  const editor = useRef<EditorHandle>(null);
  const [program, setProgram] = useDraft('program', Object.values(examples)[0]);
  const [chosenSession, chooseSession] = useDraft('playground-session');
  const commands = useGet<{ commands: CommandInfo[] }>('/api/commands');
  const sessions = useGet<SessionInfo[]>('/api/async/sessions', { everyMs: 3_000 }).data;
  const sessionID = chosenSession || undefined;
  const hasEnded = sessionID !== undefined && !sessions?.some(({ ID }) => ID === sessionID);
  const [outcome, setOutcome] = useState<Outcome>();
  const [mistakes, setMistakes] = useState<Diagnostic[]>();
  const [isSharing, setSharing] = useState(false);
  const lastFailure = useRef<{ program: string; failure?: Diagnostic }>(undefined);

  const run = useAction(async (signal) => {
    setOutcome(undefined);
    const startedAt = performance.now();
    const output = sessionID
      ? await api.session(sessionID).tryRun(program, { timeout, signal })
      : await api.tryRun(program, { timeout, signal, returnScreenshot: true, width: 1280, height: 800 });
    setOutcome({ ...output, ms: performance.now() - startedAt, sessionID });
    lastFailure.current = { program, failure: output.failure };
    editor.current?.checkAgain();
  });

  /** What the server finds without running it, or else where this very text failed. */
  async function check(text: string): Promise<Diagnostic[]> {
    const found = text.trim() ? await api.check(text, { sessionID }).catch(() => undefined) : undefined;
    const failure = lastFailure.current?.program === text ? lastFailure.current.failure : undefined;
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
          <select aria-label="Run in" value={chosenSession} onChange={(event) => chooseSession(event.target.value)}>
            <option value="">In a fresh browser</option>
            {sessions?.map(({ ID }) => (
              <option key={ID} value={ID}>
                In session {ID}
              </option>
            ))}
            {hasEnded && <option value={sessionID}>In {sessions ? 'an ended session' : `session ${sessionID}`}</option>}
          </select>
          <Button icon={CodeXml} onClick={() => setSharing(true)}>
            Copy as…
          </Button>
          {run.isBusy ? (
            <Button icon={CircleStop} onClick={run.cancel}>
              Stop
            </Button>
          ) : (
            <Button kind="primary" icon={Play} disabled={!program.trim()} onClick={() => run.run()}>
              Run
              <kbd className="optional" aria-hidden>
                {isMac ? '⌘' : 'Ctrl'} ↵
              </kbd>
            </Button>
          )}
        </>
      }
    >
      <div className="split">
        <section className="card panel" aria-label="Editor">
          <header className="panel-head">
            <h2>Program</h2>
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
      {isSharing && <Snippets call={{ serverUrl: api.url, program, sessionID }} onClose={() => setSharing(false)} />}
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
            Line {first.line}: {first.message.replace(/\.?( \(line \d+, column \d+\))?$/, '.')} {first.hint}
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
  const text = chosen === 'curl' ? asCurl(call) : asSdk(call);
  const tabs = [
    { name: 'curl', content: <pre className="code">{text}</pre> },
    { name: 'SDK', content: <Code>{text}</Code> },
  ];
  return (
    <Dialog title="Run it from your own code" size="wide" onClose={onClose}>
      <Tabs label="Language" tabs={tabs} chosen={chosen} onChoose={choose} aside={<CopyButton text={text} />} />
    </Dialog>
  );
}

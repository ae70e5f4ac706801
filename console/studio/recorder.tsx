import { CircleDot, ScanText, Unplug } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Gesture, Question, StudioState } from '../../agent/api/types.ts';
import type { LiveInput } from '../../sdk/index.ts';
import { useApi } from '../lib/api.ts';
import { InputQueue } from '../sessions/input-queue.ts';
import { endingOf, urlOf, useLive } from '../sessions/live.ts';
import { Screen } from '../sessions/screen.tsx';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Empty, Waiting } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { keyed } from '../ui/keyed.ts';

interface Props {
  studio: StudioState;
  record(gesture: Gesture): Promise<{ question?: Question }>;
  /** Runs `work`, and shows its error on the page. */
  perform(work: () => Promise<unknown>): void;
  isBusy: boolean;
  isOff: boolean;
}

const modes = {
  click: { label: 'Record', icon: CircleDot, hint: 'Each click becomes a step. A field asks for its value.' },
  check: { label: 'Add a check', icon: ScanText, hint: 'Click a text that must be shown.' },
};

/** The live view. Clicks and keys go to the agent, which runs them as steps. Only scrolling goes straight to the page. */
export function Recorder(props: Props): ReactNode {
  const { sessionId, doing } = props.studio;
  return (
    <section className="card panel" aria-label="Browser">
      {sessionId ? (
        <OpenBrowser key={sessionId} {...props} sessionId={sessionId} />
      ) : doing === undefined ? (
        closed
      ) : (
        <Waiting>Opening the app</Waiting>
      )}
    </section>
  );
}

const closed = (
  <Empty icon={Unplug} title="The browser is closed">
    Run the steps from the start to open another.
  </Empty>
);

function OpenBrowser({ studio, sessionId, record, perform, isBusy, isOff }: Props & { sessionId: string }): ReactNode {
  const api = useApi();
  const [chosen, setMode] = useState<keyof typeof modes>();
  const [asked, setAsked] = useState<Question>();
  const [hasTyped, setTyped] = useState(false);
  const mode = isOff ? undefined : chosen;
  // Recording works only in the test's main browser, so show that one in place of another user's.
  const live = useLive(mode ? sessionId : (studio.lastSessionId ?? sessionId));
  const queue = useMemo(() => new InputQueue(api, sessionId, { onReply() {}, onError() {} }), [api, sessionId]);
  if (endingOf(live)) return closed;

  function send(input: LiveInput): void {
    if (isBusy || !mode) return;
    if (input.type === 'wheel' && live.state) queue.add(live.state.shown, input);
    // Typing is not recorded: clicking a field asks for its whole value.
    if (input.type === 'text' || (input.type === 'press' && [...input.key].length === 1)) setTyped(true);
    else if (input.type === 'press' && mode === 'click')
      perform(() => record({ kind: 'press', key: input.key.replace('OrMeta', '') }));
    if (input.type !== 'up' || input.button !== 'left' || input.x < 0 || input.y < 0) return;
    const { x, y } = input;
    setTyped(false);
    perform(() => record({ kind: mode, x, y }).then(({ question }) => setAsked(question)));
  }
  const advice = isBusy ? 'Wait for this step to end.' : hasTyped && 'To type in a field, click it first.';

  return (
    <>
      <div className="address-bar">
        <input className="grow" aria-label="Address" readOnly value={urlOf(live)} />
        {(['click', 'check'] as const).map((name) => (
          <Button
            key={name}
            kind={mode === name ? 'primary' : 'plain'}
            icon={modes[name].icon}
            aria-pressed={mode === name}
            disabled={isOff}
            // Keep the focus on the page when switching modes.
            onMouseDown={(event) => mode && event.preventDefault()}
            onClick={() => setMode(mode === name ? undefined : name)}
          >
            {modes[name].label}
          </Button>
        ))}
      </div>
      <Screen frame={live.frame} control={mode && !asked ? { send, release: () => setMode(undefined) } : undefined} />
      <footer className="panel-foot">
        <span className="row" role="status">
          <span className={mode ? 'dot bad' : 'dot good'} />
          {mode ? advice || modes[mode].hint : 'Watching'}
        </span>
      </footer>
      {asked && (
        <FormDialog
          title={asked.field || 'The field'}
          verb={asked.options ? 'Select it' : 'Type it'}
          onSubmit={(field) => void perform(() => record({ kind: 'answer', value: field('value', { isExact: true }) }))}
          onClose={() => setAsked(undefined)}
        >
          <ValueField {...asked} />
        </FormDialog>
      )}
    </>
  );
}

function ValueField({ type, options }: Question): ReactNode {
  const isPassword = type === 'password';
  const hint = isPassword
    ? 'The test names a secret in its place.'
    : !options && '{{unique}} is a new word in each run.';
  return (
    <Field label="Value" hint={hint}>
      {(control) =>
        options ? (
          <select {...control} name="value">
            {keyed(options).map(([key, option]) => (
              <option key={key}>{option}</option>
            ))}
          </select>
        ) : (
          <input
            {...control}
            name="value"
            autoComplete="off"
            maxLength={1_000}
            type={isPassword || type === 'date' || type === 'time' ? type : 'text'}
          />
        )
      }
    </Field>
  );
}

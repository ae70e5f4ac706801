import { CircleDot, ScanText } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Gesture, Point, Question } from '../../agent/api/types.ts';
import type { LiveInput } from '../../sdk/index.ts';
import { useApi } from '../lib/api.ts';
import { InputQueue } from '../sessions/input-queue.ts';
import { useLive } from '../sessions/live.ts';
import { Screen } from '../sessions/screen.tsx';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { keyed } from '../ui/keyed.ts';
import type { Call } from './studio-page.tsx';

interface Props {
  sessionId: string;
  call: Call;
  /** Does something whose failure the page shows. */
  perform(work: () => Promise<unknown>): void;
  isBusy: boolean;
  isOff: boolean;
}

const modes = {
  click: { label: 'Record', icon: CircleDot, hint: 'Each click becomes a step. A field asks for its value.' },
  check: { label: 'Add a check', icon: ScanText, hint: 'Click a text that must be shown.' },
};

/** The live view. A click or a key goes to the agent, which words it and does it. Only scrolling goes to the page. */
export function Recorder({ sessionId, call, perform, isBusy, isOff }: Props): ReactNode {
  const api = useApi();
  const { frame, state } = useLive(sessionId);
  const [chosen, setMode] = useState<keyof typeof modes>();
  const [asked, setAsked] = useState<Question & Point>();
  const queue = useMemo(() => new InputQueue(api, sessionId, { onReply() {}, onError() {} }), [api, sessionId]);
  const mode = isOff ? undefined : chosen;
  const record = (gesture: Gesture) => call<{ question?: Question }>('POST', 'gestures', gesture);

  function send(input: LiveInput): void {
    if (isBusy || asked || !mode) return;
    if (input.type === 'wheel' && state) queue.add(state.shown, input);
    // Text is given to a field as a whole, when it is clicked.
    if (input.type === 'press' && [...input.key].length > 1)
      perform(() => record({ kind: 'press', key: input.key.replace('OrMeta', '') }));
    if (input.type !== 'up' || input.button !== 'left' || input.x < 0 || input.y < 0) return;
    const { x, y } = input;
    perform(() => record({ kind: mode, x, y }).then(({ question }) => setAsked(question && { ...question, x, y })));
  }

  return (
    <section className="card panel" aria-label="Browser">
      <div className="address-bar">
        <input
          className="grow"
          aria-label="Address"
          readOnly
          value={state?.tabs.find(({ id }) => id === state.shown)?.url ?? ''}
        />
        {(['click', 'check'] as const).map((name) => (
          <Button
            key={name}
            kind={mode === name ? 'primary' : 'plain'}
            icon={modes[name].icon}
            aria-pressed={mode === name}
            disabled={isOff}
            onClick={() => setMode(mode === name ? undefined : name)}
          >
            {modes[name].label}
          </Button>
        ))}
      </div>
      <Screen frame={frame} control={mode && !asked ? { send, release: () => setMode(undefined) } : undefined} />
      <footer className="panel-foot">
        <span className="row">
          <span className={mode ? 'dot bad' : 'dot good'} />
          {mode ? modes[mode].hint : 'Watching'}
        </span>
      </footer>
      {asked && (
        <FormDialog
          title={asked.field || 'The field'}
          verb={asked.options ? 'Select it' : 'Type it'}
          onSubmit={(field) =>
            record({ kind: 'click', x: asked.x, y: asked.y, value: field('value', { isExact: true }) })
          }
          onClose={() => setAsked(undefined)}
        >
          <ValueField {...asked} />
        </FormDialog>
      )}
    </section>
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
            type={isPassword || type === 'date' || type === 'time' ? type : 'text'}
          />
        )
      }
    </Field>
  );
}

import { ArrowDown, ArrowUp, MessageSquareText, Pencil, Trash2 } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useRef, useState } from 'react';
import type { StepRecord, StudioState, StudioStep } from '../../agent/api/types.ts';
import { PendingStep, Step } from '../qa/step.tsx';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Empty, Note, Waiting } from '../ui/feedback.tsx';
import { Field } from '../ui/field.tsx';
import { keyed } from '../ui/keyed.ts';

interface Props {
  studio: StudioState;
  isBusy: boolean;
  onArrange(steps: Pick<StudioStep, 'id' | 'text'>[]): void;
}

/** A literal check's claim only repeats its step, so it is not shown. */
function hasChecksToShow({ text, checks }: StepRecord): boolean {
  return checks.some(({ claim }) => claim !== text);
}

/** The steps, with the messages of the user and the agent between them. */
export function Transcript({ studio: { steps, messages, doing }, isBusy, onArrange }: Props): ReactNode {
  const [edited, setEdited] = useState<StudioStep>();
  const scroller = useRef<HTMLDivElement>(null);
  const length = steps.length + messages.length + steps.flatMap(({ records }) => records).length;
  const shownLength = useRef(0);
  useEffect(() => {
    if (length > shownLength.current) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
    shownLength.current = length;
  }, [length]);
  // A note below shrinks the list, so scroll to keep the latest step in view.
  useEffect(() => {
    const list = scroller.current;
    if (!list) return;
    let height = list.clientHeight;
    const observer = new ResizeObserver(() => {
      list.scrollBy(0, Math.max(0, height - list.clientHeight));
      height = list.clientHeight;
    });
    observer.observe(list);
    return () => observer.disconnect();
  }, []);

  const plain = steps.map(({ id, text }) => ({ id, text }));
  const moved = (from: number, to: number): typeof plain =>
    plain.toSpliced(from, 1).toSpliced(to, 0, ...plain.slice(from, from + 1));
  const saidAfter = (id: number): ReactNode =>
    keyed(messages)
      .filter(([, { after }]) => (steps.some((step) => step.id === after) ? after : 0) === id)
      .map(([key, { from, text }]) => (
        <p key={key} className={`said by-${from}`}>
          {text}
        </p>
      ));

  return (
    <div ref={scroller} className="transcript" aria-live="polite">
      {length === 0 && doing === undefined && (
        <Empty icon={MessageSquareText} title="No steps yet">
          Write one below, or press Record and click in the app.
        </Empty>
      )}
      {saidAfter(0)}
      {steps.map((step, index) => {
        const number = index + 1;
        const tool = { kind: 'quiet', disabled: isBusy } as const;
        return (
          <Fragment key={step.id}>
            <div className="drafted">
              {keyed(step.records).map(([key, record]) => (
                <Step key={key} number={number} step={record} isOpen={hasChecksToShow(record)} />
              ))}
              {step.records.length === 0 && (
                <PendingStep number={number} text={step.text} verdict={doing === step.id ? 'running' : 'skipped'} />
              )}
              {(step.problem ?? step.records.at(-1)?.reason) && (
                <Note tone="bad">{step.problem ?? step.records.at(-1)?.reason}</Note>
              )}
              <div className="tools">
                <Button {...tool} icon={Pencil} title={`Edit step ${number}`} onClick={() => setEdited(step)} />
                {index > 0 && (
                  <Button
                    {...tool}
                    icon={ArrowUp}
                    title={`Move step ${number} up`}
                    onClick={() => onArrange(moved(index, index - 1))}
                  />
                )}
                {number < steps.length && (
                  <Button
                    {...tool}
                    icon={ArrowDown}
                    title={`Move step ${number} down`}
                    onClick={() => onArrange(moved(index, number))}
                  />
                )}
                <Button
                  {...tool}
                  icon={Trash2}
                  title={`Drop step ${number}`}
                  onClick={() => onArrange(plain.toSpliced(index, 1))}
                />
              </div>
            </div>
            {saidAfter(step.id)}
          </Fragment>
        );
      })}
      {typeof doing === 'string' && <Waiting>{doing}</Waiting>}
      {edited && (
        <FormDialog
          title="Edit the step"
          verb="Change it"
          onSubmit={(field) =>
            void onArrange(plain.map(({ id, text }) => ({ id, text: id === edited.id ? field('text') : text })))
          }
          onClose={() => setEdited(undefined)}
        >
          <Field label="Step">
            {(control) => <input {...control} name="text" required maxLength={2_000} defaultValue={edited.text} />}
          </Field>
        </FormDialog>
      )}
    </div>
  );
}

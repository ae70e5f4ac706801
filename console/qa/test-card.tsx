import type { ReactNode } from 'react';
import type { TestRecord, TicketRecord } from '../../agent/api/types.ts';
import { duration } from '../../util/format.ts';
import { Disclosure } from '../ui/disclosure.tsx';
import { Badge, Note, Warnings } from '../ui/feedback.tsx';
import { keyed } from '../ui/keyed.ts';
import { AcceptChange } from './accept-change.tsx';
import { Video } from './evidence.tsx';
import type { TestProgress } from './progress.ts';
import { PendingStep, Step } from './step.tsx';
import { failureClasses, type Ongoing, originOf, VerdictBadge, verdicts } from './verdict.tsx';

function mayBeAccepted({ steps }: TestRecord): boolean {
  const { unexpected, code } = steps.at(-1) ?? {};
  return Boolean(unexpected) || code === 'LOOKS_DIFFERENT' || code === 'PICTURE_MISSING';
}

/** `place` is the test's index, and is given only for a finished run. */
export function TestCard({ test, place, isOpen }: { test: TestRecord; place?: number; isOpen?: boolean }): ReactNode {
  const { name, verdict, reason, failure, nextStep, steps, stepsNotRun, objectiveResult, ticket, source } = test;
  const warnings = [...new Set([...test.warnings, ...(ticket?.warnings ?? [])])];
  const origin = originOf(source.location);
  const summary = (
    <>
      <VerdictBadge verdict={verdict} />
      <div className="grow">
        <h2>{name}</h2>
        <small>
          {[test.suite, origin, test.url, test.device, test.login && `as ${test.login}`].filter(Boolean).join(' · ')}
        </small>
        {reason && <small className="clamp while-closed">{reason}</small>}
      </div>
      {test.flaky && <Badge tone="warn">Flaky</Badge>}
      {test.quarantined && <Badge>Quarantined</Badge>}
      <span className="figure">{duration(test.durationMs)}</span>
    </>
  );
  return (
    <Disclosure className="card test" summary={summary} startsOpen={isOpen}>
      <div className="stack tight findings">
        {reason && (
          <Note tone={verdicts[verdict].tone}>
            <strong>{reason}</strong>
            {failure && (
              <p>
                Likely cause: {failureClasses[failure.class].toLowerCase()}. {failure.reason}
              </p>
            )}
            {nextStep && <p>Next step: {nextStep}</p>}
            {test.code && (
              <p>
                Help: <code>baas explain {test.code}</code>
              </p>
            )}
          </Note>
        )}
        {place !== undefined && mayBeAccepted(test) && <AcceptChange test={place} />}
        {keyed(test.earlierAttempts).map(([key, attempt]) => (
          <Note key={key} tone="muted">
            Attempt {key + 1}: {verdicts[attempt.verdict].label}. {attempt.reason}
          </Note>
        ))}
        {keyed(test.notesNotRun ?? []).map(([key, note]) => (
          <Note key={key} tone="muted">
            <strong>Note, not run.</strong> {note}
          </Note>
        ))}
        {ticket?.before && (
          <Note tone="muted">
            <strong>On the old build: {verdicts[ticket.before.verdict].label}.</strong> {ticket.before.reason}
          </Note>
        )}
        <Warnings warnings={warnings} />
        {test.video && <Video file={test.video} />}
        {ticket && <Criteria {...ticket} />}
      </div>
      {keyed(test.loginSteps ?? []).map(([key, step]) => (
        <Step key={key} number={key + 1} step={{ ...step, text: `Login: ${step.text}` }} />
      ))}
      {keyed(steps).map(([key, step]) => (
        <Step key={key} number={key + 1} step={step} />
      ))}
      {keyed(stepsNotRun).map(([key, text]) => (
        <PendingStep key={key} number={steps.length + key + 1} text={text} verdict="skipped" />
      ))}
      {objectiveResult && <Step number={0} step={objectiveResult} />}
    </Disclosure>
  );
}

function Criteria({ criteria, url }: TicketRecord): ReactNode {
  const link = /^https?:\/\//.test(url ?? '') && (
    <a href={url} target="_blank" rel="noreferrer">
      Open the ticket
    </a>
  );
  if (criteria.length === 0) return link;
  return (
    <Note tone="muted" action={link}>
      <strong>Acceptance criteria</strong>
      {keyed(criteria).map(([key, { text, steps, whyNot }]) => (
        <p key={key}>
          {text} ({steps.length > 0 ? `step ${steps.join(', ')}` : `not checked: ${whyNot}`})
        </p>
      ))}
    </Note>
  );
}

export function RunningTest({ name, steps, doing, state }: TestProgress & { state: Ongoing }): ReactNode {
  return (
    <section className="card test">
      <header>
        <VerdictBadge verdict={state} />
        <h2 className="grow">{name}</h2>
      </header>
      {keyed(steps).map(([key, step]) => (
        <Step key={key} {...step} />
      ))}
      {doing && <PendingStep {...doing} verdict={state} />}
    </section>
  );
}

import type { ReactNode } from 'react';
import type { CheckRecord, Rung, StepRecord, UnexpectedChange } from '../../agent/api/types.ts';
import { duration } from '../../util/format.ts';
import { Code } from '../ui/code.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { Badge, Note, Warnings } from '../ui/feedback.tsx';
import { keyed } from '../ui/keyed.ts';
import { DownloadedFile, Screenshot } from './evidence.tsx';
import { type Ongoing, VerdictIcon } from './verdict.tsx';

const rungs: Record<Rung, string> = {
  remembered: 'From memory',
  literal: 'Literal',
  reworded: 'Reworded',
  written: 'Written by model',
};

const checkVerdicts = { held: 'success', failed: 'failed', not_run: 'skipped' } as const;

function Title({ number, text }: { number?: number; text: string }): ReactNode {
  return (
    <>
      <span className="figure number">{number || ''}</span>
      <span className="grow">
        {number === 0 && <strong>Objective: </strong>}
        {text}
      </span>
    </>
  );
}

export function PendingStep(props: { number?: number; text: string; verdict: Ongoing | 'skipped' }): ReactNode {
  return (
    <div className={`step ${props.verdict}`}>
      <header>
        <VerdictIcon verdict={props.verdict} />
        <Title {...props} />
      </header>
    </div>
  );
}

/** `number` is 0 for the objective. */
export function Step({ number, step, isOpen }: { number: number; step: StepRecord; isOpen?: boolean }): ReactNode {
  const isHealed = step.verdict === 'success' && step.healings.length > 0;
  // With no model call, the step failed for lack of a model, so "Written by model" would be wrong.
  const rung = step.rung === 'written' && step.modelCalls === 0 ? 'Needs a model' : rungs[step.rung];
  const summary = (
    <>
      <VerdictIcon verdict={isHealed ? 'healed' : step.verdict} />
      <Title number={number} text={step.text} />
      <span className="optional">
        <Badge tone={rung === rungs.written ? 'info' : 'muted'}>{rung}</Badge>
      </span>
      <span className="figure time">{duration(step.durationMs)}</span>
    </>
  );
  return (
    <Disclosure className="step" summary={summary} startsOpen={isOpen || isHealed || step.verdict !== 'success'}>
      <Evidence step={step} />
    </Disclosure>
  );
}

function Evidence({ step }: { step: StepRecord }): ReactNode {
  const { program, checks, healings, warnings, reasons, before, after, download, mail, look, screen } = step;
  const troubles = [
    ...step.console.filter(({ level }) => level === 'error' || level === 'warning').map(({ text }) => text),
    ...step.network
      .filter(({ status, failure }) => failure || status >= 400)
      .map(({ method, url, status, failure }) => `${method} ${url} → ${failure ?? status}`),
  ];
  const ofLook = (screenshot?: string): typeof after => look && { url: `${look.name}, ${look.variant}`, screenshot };
  const pages = Object.entries(
    look
      ? { Old: ofLook(look.old), New: ofLook(look.new), Difference: ofLook(look.difference) }
      : before?.screenshot === after?.screenshot
        ? { Page: after }
        : { Before: before, After: after },
  );
  return (
    <div className="stack evidence">
      {keyed(healings).map(([key, { oldLocator, newLocator, reason }]) => (
        <Note key={key} tone="info">
          <strong>Healed.</strong> {reason}
          <pre>{`- ${oldLocator}\n+ ${newLocator}`}</pre>
        </Note>
      ))}
      <Warnings warnings={warnings} />
      <Part title="Unexpected change">
        {step.unexpected && keyed(step.unexpected.changes).map(([key, change]) => <Change key={key} {...change} />)}
      </Part>
      <Part title="Action">{program && <Code>{program}</Code>}</Part>
      <Part title="Checks">
        {checks.length > 0 && keyed(checks).map(([key, check]) => <Check key={key} {...check} />)}
      </Part>
      <Part title="Email">{mail && <Mail {...mail} />}</Part>
      <Part title="The model's reasons">
        {reasons.length > 0 &&
          keyed(reasons).map(([key, { role, text }]) => (
            <p key={key}>
              <Badge>{role}</Badge> {text}
            </p>
          ))}
      </Part>
      <Part title="Errors in the page">{troubles.length > 0 && <pre className="code">{troubles.join('\n')}</pre>}</Part>
      {download && <DownloadedFile {...download} />}
      {screen && <h3 className="eyebrow">The screen of {screen}</h3>}
      <div className="pages">
        {pages.map(
          ([name, page]) =>
            page?.screenshot && (
              <Screenshot key={name} name={name} page={{ url: page.url, screenshot: page.screenshot }} />
            ),
        )}
      </div>
    </div>
  );
}

/** Renders nothing when it has no content. */
export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <div className="stack tight">
      <h3 className="eyebrow">{title}</h3>
      {children}
    </div>
  );
}

function Mail({ from, to, subject, text, attachments }: NonNullable<StepRecord['mail']>): ReactNode {
  return (
    <div className="claim">
      <div className="stack tight grow">
        <Findings
          findings={{ From: from, To: to.join(', '), Subject: subject, Attached: attachments.join(', ') || undefined }}
        />
        <pre className="code">{text}</pre>
      </div>
    </div>
  );
}

function Change({ sentence, was, now }: UnexpectedChange): ReactNode {
  return (
    <div className="claim">
      <VerdictIcon verdict="failed" />
      <div className="stack tight grow">
        <p>{sentence}</p>
        <Findings findings={{ 'First pass': was, Now: now }} />
      </div>
    </div>
  );
}

function Findings({ findings }: { findings: Record<string, unknown> }): ReactNode {
  const shown = (value: unknown): string => (typeof value === 'string' ? value || '(empty)' : JSON.stringify(value));
  return (
    <dl>
      {Object.entries(findings).map(
        ([name, value]) =>
          value !== undefined && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{shown(value)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Check({ claim, code, outcome, expected, actual, message, byEye, unproven }: CheckRecord): ReactNode {
  const findings = outcome !== 'failed' ? {} : { Expected: expected, Actual: actual === undefined ? message : actual };
  return (
    <div className="claim">
      <VerdictIcon verdict={checkVerdicts[outcome]} />
      <div className="stack tight grow">
        <p>
          {claim} {byEye && <Badge>Judged by eye</Badge>} {unproven && <Badge tone="warn">Unproven</Badge>}
        </p>
        {code && <Code>{code}</Code>}
        <Findings findings={findings} />
      </div>
    </div>
  );
}

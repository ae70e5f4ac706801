import type { ConsoleMessage, NetworkRequest } from '../../../sdk/protocol.ts';
import { counted, duration } from '../../../util/format.ts';
import type { CheckRecord, Healing, LookRecord, PageEvidence, StepRecord, UnexpectedChange } from '../record.ts';
import { icon, pairs, tags, tones, warnings } from './html-parts.ts';
import type { ShowPicture } from './html-pictures.ts';
import { type Markup, markup } from './markup.ts';
import { checkFindings, facts, type LabelledStep, marks, rungOf, stepVerdicts } from './summary.ts';

const checkOutcomes = { held: 'Held', failed: 'Did not hold', not_run: 'Not run' };
const healingTitles = { action: 'Element found anew', check: 'Check found anew', popup: 'Popup closed' };

function section(title: string, content: Markup[]): Markup {
  return markup`${content.length > 0 && markup`<section><h3>${title}</h3>${content}</section>`}`;
}

function checkRow(check: CheckRecord): Markup {
  const { byEye, unproven, heldBefore } = check;
  return markup`<div class="check ${tones[check.outcome]}">${icon(tones[check.outcome], checkOutcomes[check.outcome])}<div>
    <p>${check.claim}${tags(marks({ 'judged by eye': byEye, unproven, 'held before the action': heldBefore }))}</p>
    ${check.code && markup`<code>${check.code}</code>`}
    ${pairs(checkFindings(check), 'pairs')}
  </div></div>`;
}

function changeRow({ sentence, was, now }: UnexpectedChange): Markup {
  return markup`<div class="check ${tones.failed}">${icon(tones.failed, 'Changed')}<div>
    <p>${sentence}</p>${pairs(facts({ 'First pass': was, Now: now }), 'pairs')}
  </div></div>`;
}

function healingRow({ kind, oldLocator, newLocator, reason }: Healing): Markup {
  const locators =
    kind === 'popup' ? { Covered: oldLocator, Clicked: newLocator } : { Was: oldLocator, Now: newLocator };
  return markup`<div class="check healed">${icon('healed', 'Healed')}<div>
    <p>${healingTitles[kind]}: ${reason}</p>${pairs(facts(locators), 'pairs')}
  </div></div>`;
}

function mailRow({ from, to, subject, text, attachments }: NonNullable<StepRecord['mail']>): Markup {
  const head = facts({ From: from, To: to.join(', '), Subject: subject, Attached: attachments.join(', ') });
  return markup`<div class="check mail"><div>${pairs(head, 'pairs')}<pre>${text}</pre></div></div>`;
}

function lookRow(look: LookRecord, show: ShowPicture): Markup {
  const figures = facts({ Old: look.old, New: look.new, Difference: look.difference }).map(
    ([name, file]) =>
      markup`<figure><figcaption><b>${name}</b><span>${look.name}, ${look.variant}</span></figcaption>${show(file, `${name}: ${look.name}`)}</figure>`,
  );
  return markup`<div class="pictures looks">${figures}</div>`;
}

function figure(moment: string, page: PageEvidence | undefined, show: ShowPicture): Markup {
  const picture = page?.screenshot
    ? show(page.screenshot, `The page ${moment.toLowerCase()} the step`)
    : markup`<span class="blank">No picture</span>`;
  return markup`<figure><figcaption><b>${moment}</b><span title="${page?.url}">${page?.url}</span></figcaption>${picture}</figure>`;
}

type LogLine = { cells: string[]; isError: boolean };

/** Folded, unless a line of it is an error. */
function log(title: string, lines: LogLine[]): Markup | false {
  if (lines.length === 0) return false;
  const errors = lines.filter(({ isError }) => isError).length;
  const rows = lines.map(
    ({ cells, isError }) =>
      markup`<tr class="${isError && 'bad'}">${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`,
  );
  const count = `${lines.length}${errors > 0 ? `, with ${counted(errors, 'error')}` : ''}`;
  return markup`<details class="log" ${errors > 0 && 'open'}><summary>${title} <span class="quiet">${count}</span></summary><table>${rows}</table></details>`;
}

function consoleLine({ level, text }: ConsoleMessage): LogLine {
  return { cells: [level, text], isError: level === 'error' };
}

function networkLine({ method, url, status, failure }: NetworkRequest): LogLine {
  return { cells: [failure ?? String(status || 'pending'), method, url], isError: status >= 400 || !!failure };
}

function evidence(step: StepRecord, show: ShowPicture): Markup {
  const { before, after, download } = step;
  const reasons = step.reasons.map(
    ({ role, text }) => markup`<p class="reason"><b>${role}</b><span>${text}</span></p>`,
  );
  const tokens = counted(step.promptTokens + step.completionTokens, 'token');
  return markup`
    ${step.reason && markup`<p class="callout ${tones[step.verdict]}"><b>${stepVerdicts[step.verdict]}</b> ${step.reason}</p>`}
    ${warnings(step.warnings)}
    ${section('Unexpected change', step.unexpected?.changes.map(changeRow) ?? [])}
    ${section('Checks', step.checks.map(checkRow))}
    ${section('Healing', step.healings.map(healingRow))}
    ${section('Email', step.mail ? [mailRow(step.mail)] : [])}
    ${step.screen && markup`<h3>The screen of ${step.screen}</h3>`}
    ${step.look && lookRow(step.look, show)}
    ${!step.look && (before || after) && markup`<div class="pictures">${figure('Before', before, show)}${figure('After', after, show)}</div>`}
    ${section('Program', step.program ? [markup`<pre>${step.program}</pre>`] : [])}
    ${section(`The model's reasons (${counted(step.modelCalls, 'call')}, ${tokens})`, reasons)}
    ${section('Download', download ? [show.download(download.file, download.name)] : [])}
    ${log('Console', step.console.map(consoleLine))}${log('Network', step.network.map(networkLine))}`;
}

export function stepRow({ label, step }: LabelledStep, show: ShowPicture): Markup {
  const healed = step.verdict === 'success' && step.healings.length > 0;
  const sign = healed ? icon('healed', 'Healed') : icon(tones[step.verdict], stepVerdicts[step.verdict]);
  const isObjective = label === 'Objective';
  const byEye = step.checks.some((check) => check.byEye);
  const flags = marks({ objective: isObjective, 'judged by eye': byEye, warning: step.warnings.length > 0 });
  return markup`<details class="step" ${(step.verdict !== 'success' || healed) && 'open'}>
    <summary class="row">${sign}<span class="number">${!isObjective && label}</span>
      <span class="title">${step.text}${tags(step.procedure ? [step.procedure, ...flags] : flags)}</span>
      <span class="quiet detail">${step.checks.length > 0 && `${counted(step.checks.length, 'check')} · `}${rungOf(step)}</span>
      <span class="quiet time">${duration(step.durationMs)}</span>
    </summary>
    <div class="evidence">${evidence(step, show)}</div>
  </details>`;
}

export function notRunRow(number: number | '', text: string, label: string): Markup {
  return markup`<div class="step"><div class="row quiet">${icon('idle', label)}<span class="number">${number}</span>
    <span class="title">${text}</span><span class="time">${label}</span></div></div>`;
}

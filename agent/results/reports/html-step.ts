import type { ConsoleMessage, NetworkRequest } from '../../../sdk/protocol.ts';
import type { CheckRecord, Healing, PageEvidence, StepRecord } from '../record.ts';
import { icon, pairs, tags, tones, warnings } from './html-parts.ts';
import { fileLink, type Pictures } from './html-pictures.ts';
import { type Markup, markup } from './markup.ts';
import { checkFindings, checkTags, type LabelledStep, rungs, stepVerdicts } from './summary.ts';
import { counted, duration } from './text.ts';

const checkOutcomes = { held: 'Held', failed: 'Did not hold', not_run: 'Not run' };
const healingTitles = { action: 'Element found anew', check: 'Check found anew', popup: 'Popup closed' };

function section(title: string, content: Markup[]): Markup {
  return markup`${content.length > 0 && markup`<section><h3>${title}</h3>${content}</section>`}`;
}

function checkRow(check: CheckRecord): Markup {
  const findings = checkFindings(check);
  return markup`<div class="check ${tones[check.outcome]}">${icon(tones[check.outcome], checkOutcomes[check.outcome])}<div>
    <p>${check.claim}${tags(checkTags(check))}</p>
    ${check.code && markup`<code>${check.code}</code>`}
    ${pairs(findings, 'pairs')}
  </div></div>`;
}

function healingRow({ kind, oldLocator, newLocator, reason }: Healing): Markup {
  const [oldName, newName] = kind === 'popup' ? ['Covered', 'Clicked'] : ['Was', 'Now'];
  return markup`<div class="check mended">${icon('mended', 'Healed')}<div>
    <p>${healingTitles[kind]}: ${reason}</p>${pairs(
      [
        [oldName, oldLocator],
        [newName, newLocator],
      ],
      'pairs',
    )}
  </div></div>`;
}

function figure(moment: string, page: PageEvidence | undefined, pictures: Pictures): Markup {
  const picture = page?.screenshot
    ? pictures.show(page.screenshot, `The page ${moment.toLowerCase()} the step`)
    : markup`<span class="blank">No picture</span>`;
  return markup`<figure><figcaption><b>${moment}</b><span title="${page?.url}">${page?.url}</span></figcaption>${picture}</figure>`;
}

/** Folded, unless a line of it shows trouble. */
function log(title: string, lines: { cells: string[]; trouble: boolean }[]): Markup {
  const troubles = lines.filter(({ trouble }) => trouble).length;
  const rows = lines.map(
    ({ cells, trouble }) =>
      markup`<tr class="${trouble && 'bad'}">${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`,
  );
  const count = `${lines.length}${troubles > 0 ? `, with ${counted(troubles, 'error')}` : ''}`;
  return markup`${
    lines.length > 0 &&
    markup`<details class="log" ${troubles > 0 && 'open'}><summary>${title} <span class="quiet">${count}</span></summary><table>${rows}</table></details>`
  }`;
}

function consoleLog(messages: ConsoleMessage[]): Markup {
  return log(
    'Console',
    messages.map(({ level, text }) => ({ cells: [level, text], trouble: level === 'error' })),
  );
}

function networkLog(requests: NetworkRequest[]): Markup {
  return log(
    'Network',
    requests.map(({ method, url, status, failure }) => ({
      cells: [failure ?? String(status || 'pending'), method, url],
      trouble: status >= 400 || failure !== undefined,
    })),
  );
}

function evidence(step: StepRecord, pictures: Pictures): Markup {
  const { before, after, download } = step;
  const reasons = step.reasons.map(
    ({ role, text }) => markup`<p class="reason"><b>${role}</b><span>${text}</span></p>`,
  );
  const tokens = counted(step.promptTokens + step.completionTokens, 'token');
  return markup`
    ${step.reason && markup`<p class="callout ${tones[step.verdict]}"><b>${stepVerdicts[step.verdict]}</b> ${step.reason}</p>`}
    ${warnings(step.warnings)}
    ${section('Checks', step.checks.map(checkRow))}
    ${section('Healing', step.healings.map(healingRow))}
    ${(before || after) && markup`<div class="pictures">${figure('Before', before, pictures)}${figure('After', after, pictures)}</div>`}
    ${section('Program', step.program ? [markup`<pre>${step.program}</pre>`] : [])}
    ${section(`The model's reasons (${counted(step.modelCalls, 'call')}, ${tokens})`, reasons)}
    ${section('Download', download ? [markup`<a href="${fileLink(download.file)}" download="${download.name}">${download.name}</a>`] : [])}
    ${consoleLog(step.console)}${networkLog(step.network)}`;
}

export function stepRow({ label, step }: LabelledStep, pictures: Pictures): Markup {
  const healed = step.verdict === 'success' && step.healings.length > 0;
  const sign = healed ? icon('mended', 'Healed') : icon(tones[step.verdict], stepVerdicts[step.verdict]);
  const isObjective = label === 'Objective';
  const marks = [
    isObjective && 'objective',
    step.procedure,
    step.checks.some(({ byEye }) => byEye) && 'judged by eye',
    step.warnings.length > 0 && 'warning',
  ];
  return markup`<details class="step" ${(step.verdict !== 'success' || healed) && 'open'}>
    <summary class="row">${sign}<span class="number">${!isObjective && label}</span>
      <span class="title">${step.text}${tags(marks.filter((mark) => typeof mark === 'string'))}</span>
      <span class="quiet detail">${step.checks.length > 0 && `${counted(step.checks.length, 'check')} · `}${rungs[step.rung]}</span>
      <span class="quiet time">${duration(step.durationMs)}</span>
    </summary>
    <div class="evidence">${evidence(step, pictures)}</div>
  </details>`;
}

export function stepNotRunRow(number: number, text: string): Markup {
  return markup`<div class="step"><div class="row quiet">${icon('idle', 'Not run')}<span class="number">${number}</span>
    <span class="title">${text}</span><span class="time">Not run</span></div></div>`;
}

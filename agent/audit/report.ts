import { counted } from '../../util/format.ts';
import { htmlPage } from '../results/reports/html-page.ts';
import { icon, pairs, warnings } from '../results/reports/html-parts.ts';
import { type Markup, markup } from '../results/reports/markup.ts';
import { facts } from '../results/reports/summary.ts';
import { moment } from '../results/reports/text.ts';
import type { Audit, FaultResult, TestAudit } from './types.ts';

function caughtOf(faults: FaultResult[]): string {
  return `${faults.filter(({ caught }) => caught).length} of ${counted(faults.length, 'fault')}`;
}

function signOf(tests: TestAudit[]): Markup {
  if (tests.some(({ score }) => score !== null && score < 1)) return icon('bad', 'Misses a fault');
  return tests.some(({ problem }) => problem) ? icon('unsure', 'Not audited') : icon('good', 'Catches every fault');
}

function faultRow({ kind, step, description, caught, reason, advice }: FaultResult): Markup {
  return markup`<details class="step" ${!caught && 'open'}>
    <summary class="row">${caught ? icon('good', 'Caught') : icon('bad', 'Missed')}<span class="number">${step}</span>
      <span class="title">${description}</span><span class="quiet detail">${kind}</span>
    </summary>
    <div class="evidence">${pairs(facts({ 'Caught at': reason, 'To catch it': advice }), 'diagnosis')}</div>
  </details>`;
}

function testCard(test: TestAudit): Markup {
  const { name, location, faults, problem, added, score } = test;
  return markup`<details class="test" ${score !== 1 && 'open'}>
    <summary class="row">${signOf([test])}<div class="title"><h2>${name}</h2></div>
      <span class="quiet detail">${problem ? 'Not audited' : `Catches ${caughtOf(faults)}`}</span>
    </summary>
    <div class="about">${pairs(facts({ Source: location, Added: added }), 'facts')}${warnings(problem ? [problem] : [])}</div>
    ${faults.map(faultRow)}
  </details>`;
}

export function auditReport({ id, startedAt, tests }: Audit): string {
  const headline = `The tests catch ${caughtOf(tests.flatMap(({ faults }) => faults))}`;
  const body = markup`<header>
  <p class="masthead"><span><b>BaaS</b> audit</span><code>${id}</code></p>
  <h1>${signOf(tests)}${headline}</h1>
  <p class="quiet">${moment(startedAt)} · Each fault was injected alone, during the step with that number</p>
</header>
<main>${tests.toSorted((a, b) => (a.score ?? 0.999) - (b.score ?? 0.999)).map(testCard)}</main>`;
  return htmlPage(`${headline} · ${id}`, body);
}

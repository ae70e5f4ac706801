import { counted } from '../../../util/format.ts';
import { htmlPage } from '../../results/reports/html-page.ts';
import { icon, pairs, type Tone, warnings } from '../../results/reports/html-parts.ts';
import { type Markup, markup } from '../../results/reports/markup.ts';
import { facts } from '../../results/reports/summary.ts';
import type { Exploration, Finding } from './types.ts';

const findingTitles: Record<Finding['kind'], string> = {
  error: 'Errors',
  'suspected-bug': 'What the model took for bugs',
  'failed-request': 'Failed requests',
  'dead-link': 'Dead links',
  'dead-control': 'Dead controls',
  accessibility: 'Accessibility violations',
};

type Row = [title: string, details: Record<string, string | string[]>];

function card(title: string, tone: Tone, rows: Row[]): Markup | false {
  const items = rows.map(
    ([text, details]) => markup`<details class="step">
      <summary class="row"><span class="title">${text}</span></summary>
      <div class="evidence">${pairs(facts(details), 'diagnosis')}</div>
    </details>`,
  );
  return (
    rows.length > 0 &&
    markup`<details class="test" open>
      <summary class="row">${icon(tone, title)}<div class="title"><h2>${title}</h2></div><span class="quiet detail">${rows.length}</span></summary>
      ${items}
    </details>`
  );
}

export function explorationReport(exploration: Exploration): string {
  const { id, url, pages, findings, tests, dropped, modelCalls } = exploration;
  const headline = `${counted(tests.length, 'test')} proposed, ${counted(findings.length, 'finding')}`;
  const met = Object.entries(findingTitles).map(([kind, title]) =>
    card(
      title,
      'bad',
      findings.filter((one) => one.kind === kind).map(({ text, pages }): Row => [text, { 'Met on': pages }]),
    ),
  );
  const body = markup`<header>
  <p class="masthead"><span><b>BaaS</b> exploration</span><code>${id}</code></p>
  <h1>${headline}</h1>
  <p class="quiet">${url} · ${counted(pages.length, 'page')} · ${counted(modelCalls, 'model call')}</p>
  ${warnings(exploration.warnings)}
</header>
<main>${met}
  ${card(
    'Proposed tests',
    'good',
    tests.map(({ name, file }): Row => [name, { File: file }]),
  )}
  ${card(
    'Dropped tests',
    'idle',
    dropped.map(({ name, reason }): Row => [name, { Why: reason }]),
  )}
</main>`;
  return htmlPage(`${headline} · ${id}`, body);
}

// The text of charts and SmartArt lies in parts of its own, which mammoth does not open.
import { attribute, child, children, create, descendants, type Element, parseXml } from '../xml.ts';

/** Puts the title and data of each chart, and the text of each diagram, after the paragraph that holds it. */
export function addGraphics(paragraph: Element, related: (id: string | undefined) => Uint8Array | undefined): void {
  const text = (value: string): Element =>
    create(paragraph, 'p', [create(paragraph, 'r', [create(paragraph, 't', [value])])]);
  const row = (cells: string[]): Element =>
    create(
      paragraph,
      'tr',
      cells.map((cell) => create(paragraph, 'tc', [text(cell)])),
    );
  const drawings = children(paragraph, 'r').flatMap((run) => children(run, 'drawing'));
  const added = drawings
    .flatMap((drawing) => descendants(drawing, 'graphicData'))
    .flatMap((graphic) => {
      const diagram = parseXml(related(attribute(child(graphic, 'relIds'), 'dm')));
      const chart = child(parseXml(related(attribute(child(graphic, 'chart'), 'id'))), 'chart');
      const lines = [...descendants(diagram, 'p'), ...descendants(child(chart, 'title', 'tx'), 'p')].map(
        (line) => line.textContent?.trim() ?? '',
      );
      const data = chartData(chart);
      return [
        ...lines.filter(Boolean).map(text),
        ...(data.length > 1 ? [create(paragraph, 'tbl', data.map(row))] : []),
      ];
    });
  const following = paragraph.nextSibling;
  for (const node of added) paragraph.parentNode?.insertBefore(node, following);
}

/** A column for each series, and a row for each category. */
function chartData(chart: Element | undefined): string[][] {
  const points = (series: Element | undefined, ...names: string[]): Map<string | undefined, string> =>
    new Map(
      names
        .flatMap((name) => descendants(child(series, name), 'pt'))
        .reverse()
        .map((point) => [attribute(point, 'idx'), child(point, 'v')?.textContent ?? '']),
    );
  const series = descendants(chart, 'ser');
  const categories = points(series[0], 'cat', 'xVal');
  const columns = series.map((entry) => points(entry, 'val', 'yVal'));
  const indexes = [...new Set(columns.flatMap((column) => [...column.keys()]))].sort((a, b) => Number(a) - Number(b));
  const names = series.map((entry) =>
    descendants(child(entry, 'tx'), 'v')
      .map(({ textContent }) => textContent)
      .join(' '),
  );
  return [['', ...names], ...indexes.map((index) => [categories, ...columns].map((column) => column.get(index) ?? ''))];
}

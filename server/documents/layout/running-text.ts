// What is taken out of the flow of the pages is given once, at the end, so that a wrong guess loses nothing.
import { groupBy } from '../../../util/collections.ts';
import { withoutPageLabel } from '../page-labels.ts';
import { charactersOf, plainText } from './lines.ts';
import { pageNumber, type RunningLine } from './margins.ts';
import type { Line, Page } from './model.ts';
import { namePages } from './page-warnings.ts';

interface Entry {
  label: string;
  text: string;
  page: Page;
}

/** `body` are the lines that stay in place. A number that counts up and is not clearly the page's gets a warning. */
export function describeRunningText(
  running: RunningLine[],
  pages: Page[],
  body: Line[],
): { remarks: string[]; warnings: string[] } {
  const inBody = new Set(body.map((line) => charactersOf(line).toLowerCase()));
  const constant: Entry[] = pages.flatMap((page) =>
    page.watermarks.map((text) => ({ label: 'Watermark', text, page })),
  );
  const counting: Entry[] = [];
  for (const one of running.toSorted((a, b) => a.page.number - b.page.number)) {
    const { line, page, edge, counts } = one;
    const whole = plainText(line, page.mirrored);
    const text = withoutPageLabel(whole);
    const repeatsTitle = edge === 'header' && inBody.has(text.replaceAll(' ', '').toLowerCase());
    if (!text || repeatsTitle || isPageNumber(one)) continue;
    (counts && text === whole ? counting : constant).push({
      label: edge === 'header' ? 'Header' : 'Footer',
      text,
      page,
    });
  }
  const place = (group: Entry[]): string => `${group[0]?.label} of ${namePages(group.map(({ page }) => page.number))}`;
  const repeated = groupBy(constant, ({ label, text }) => `${label} ${text}`);
  const series = groupBy(counting, ({ label, text }) => `${label} ${text.replace(/\d+/g, '0')}`);
  return {
    remarks: [...repeated.values()].map((group) => `${place(group)}: ${group[0]?.text}`),
    warnings: [...series.values()].map(
      (group) =>
        `${place(group)} left out, as it counts up like a page number: "${group[0]?.text}" to "${group.at(-1)?.text}".`,
    ),
  };
}

/** A printed number may lag behind its place in the file, by the front matter. One that is ahead may count anything. */
function isPageNumber({ line, page, counts }: RunningLine): boolean {
  const number = pageNumber.exec(charactersOf(line))?.[1];
  if (number === undefined) return false;
  return /^[ivx]/i.test(number) || Number(number) === page.number || (counts && Number(number) < page.number);
}

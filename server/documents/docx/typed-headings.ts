import { children, type Element, property } from '../xml.ts';

/** In half points. Word's body text has 22. */
const defaultSize = 22;
const longestHeading = 100;

/** Many people make a heading by enlarging its text. This gives such paragraphs a level, the largest first. */
export function findTypedHeadings(body: Element | undefined): Map<Element, number> {
  const lengthBySize = new Map<number, number>();
  const paragraphs = children(body, 'p').map((paragraph) => {
    const runs = children(paragraph, 'r')
      .map((run) => ({ text: run.textContent?.trim() ?? '', size: Number(property(run, 'rPr', 'sz') ?? defaultSize) }))
      .filter(({ text }) => text);
    for (const { text, size } of runs) lengthBySize.set(size, (lengthBySize.get(size) ?? 0) + text.length);
    return {
      paragraph,
      text: runs.map(({ text }) => text).join(''),
      size: runs.reduce((least, { size }) => Math.min(least, size), Infinity),
    };
  });
  const bodySize = [...lengthBySize].sort(([, a], [, b]) => b - a)[0]?.[0] ?? defaultSize;
  const headings = paragraphs.filter(
    ({ text, size }) => size >= bodySize * 1.25 && text.length <= longestHeading && /\p{L}.*[^.,;]$/u.test(text),
  );
  const sizes = [...new Set(headings.map(({ size }) => size))].sort((a, b) => b - a);
  return new Map(headings.map(({ paragraph, size }) => [paragraph, sizes.indexOf(size) + 1]));
}

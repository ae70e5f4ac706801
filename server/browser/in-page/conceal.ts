import { contentOf } from './text.ts';
import { descendantsOf, renderedParentOf } from './tree.ts';

const BLANK = { color: 'transparent', backgroundColor: '#888', textShadow: 'none', filter: 'contrast(0)' };

let covers: Animation[] = [];

/** An animation restyles an element without a change to the DOM that the page could notice or react to. */
export function conceal(texts: string[]): void {
  for (const cover of covers) cover.cancel();
  const secrets = texts.map((text) => text.toLowerCase());
  const shows = (text: string): boolean => secrets.some((secret) => text.toLowerCase().includes(secret));
  const elements = secrets.length > 0 ? descendantsOf(document) : [];
  const holders = elements.filter((element) => shows(contentOf(element)));
  const outer = new Set(holders.map(renderedParentOf));
  const showsItself = (element: Element): boolean =>
    !outer.has(element) || [...element.childNodes].some((node) => node instanceof Text && shows(node.data));
  const fields = elements.filter((element) => 'value' in element && shows(String(element.value)));
  covers = [...holders.filter(showsItself), ...fields].map((element) =>
    element.animate([BLANK, BLANK], { fill: 'both' }),
  );
}

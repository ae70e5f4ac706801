import { fold, wholePart } from '../base/text.ts';
import type { Site } from '../project/site.ts';
import { ancestors, descendants, openDialog, type PageNode, textOf } from './snapshot.ts';

/** What stays the same about a page when its data changes. */
export interface PageKind {
  /** Such as `/orders/:id`. */
  route: string;
  /** The open dialog, or else the main heading. Empty on the page of one record, whose heading is its name. */
  screen: string;
}

const screenParameters = /^(do|action|view|page|tab|mode|step|screen|route|controller)$/i;
const notCollections = /^(settings|preferences|options|tools|docs|reports|analytics|status|access|address|process)$/;
const notRecords =
  /^(new|edit|create|add|search|import|export|settings|list|all|login|log_?in|sign_?(in|up)|register)$/;
const dates =
  /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?,? (?=\d)|(?<=\d )(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|\b(mon|tues|wednes|thurs|fri|satur|sun)day\b/g;

/** `names` are the values of the test so far: a heading that shows one is naming a record. */
export function kindOf(url: string, page: PageNode, site: Site, names: string[]): PageKind {
  const dialog = openDialog(page);
  const heading = mainHeading(page);
  const route = routeOf(url, site, heading);
  const records = names
    .map(fold)
    .filter((name) => name.length > 2)
    .sort((a, b) => b.length - a.length);
  if (dialog) return { route, screen: `dialog ${withoutData(dialog.name || mainHeading(dialog), records)}`.trim() };
  return { route, screen: route.includes(':id') ? '' : withoutData(heading, records) };
}

export function describeKind({ route, screen }: PageKind): string {
  return screen ? `${route} (${screen})` : route;
}

function mainHeading(within: PageNode): string {
  const isChrome = ({ role }: PageNode): boolean => /^(banner|navigation|contentinfo|complementary)$/.test(role);
  const headings = descendants(within).filter((node) => node.role === 'heading' && !ancestors(node).some(isChrome));
  const inMain = headings.filter((node) => ancestors(node).some(({ role }) => role === 'main'));
  const level = ({ states }: PageNode): number => Number(states.level ?? 2);
  const [main] = (inMain.length > 0 ? inMain : headings).toSorted((a, b) => level(a) - level(b));
  return main ? main.name || textOf(main) : '';
}

function routeOf(url: string, site: Site, heading: string): string {
  const parsed = URL.parse(site.pathOf(url), site.url);
  if (!parsed?.protocol.startsWith('http')) return 'blank';
  const [, fragmentPath] = /^#!?(\/[^?]*)/.exec(parsed.hash) ?? [];
  const screens = [...parsed.searchParams].filter(
    ([key, value]) => screenParameters.test(key) && /^[a-z_/-]+$/i.test(value),
  );
  const query = screens
    .map((pair) => pair.join('='))
    .sort()
    .join('&');
  const fragment = fragmentPath && fragmentPath !== '/' ? `#${withoutIds(fragmentPath, heading)}` : '';
  const elsewhere = parsed.origin === site.origins[0] ? '' : 'elsewhere:';
  return elsewhere + withoutIds(parsed.pathname, heading) + (query && `?${query}`) + fragment;
}

function withoutIds(path: string, heading: string): string {
  const segments = path.toLowerCase().split('/').filter(Boolean);
  const letters = (text: string): string => text.toLowerCase().replace(/%..|[^a-z]/g, '');
  let afterRecord = false;
  const kinds = segments.map((segment, index) => {
    const parent = segments[index - 1] ?? '';
    const inCollection = !afterRecord && /[a-z]{2}s$/.test(parent) && !notCollections.test(parent);
    const isTitle = index > 0 && !afterRecord && /[-_%]/.test(segment) && letters(segment) === letters(heading);
    const isInRecordsPlace = inCollection || isTitle || /^(product|item|user|profile|post|article|p|u)$/.test(parent);
    afterRecord = /\d/.test(segment.replace(/%../g, '')) || (isInRecordsPlace && !notRecords.test(segment));
    return afterRecord ? ':id' : segment;
  });
  return `/${kinds.join('/')}`;
}

function withoutData(title: string, records: string[]): string {
  let text = fold(title);
  // A title that is nothing but a value, like "Cart" after `Click "Cart"`, names a screen.
  for (const record of records)
    if (record !== text && text.endsWith(record)) text = text.replace(wholePart(record, 'g'), ' ');
  return fold(
    text
      .replace(/["“].*?["”]|^((?:edit|delete|remove|rename|welcome(?: back)?|hello|hi|results for)\b).*/g, '$1')
      .replace(dates, ' ')
      .replace(/\S*\d\S*( (items?|results?)\b)?/g, ' ')
      .replace(/[^\p{L} ]/gu, ' '),
  );
}

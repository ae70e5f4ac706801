import { digitsOf, fold, lettersOf, wordsOf } from '../base/text.ts';
import type { Site } from '../project/site.ts';
import { ancestors, descendants, frameRoles, openDialog, type PageNode, textOf } from './snapshot.ts';

/** What stays the same about a page when its data changes. */
export interface PageKind {
  /** Such as `/orders/:id`. */
  route: string;
  /** The open dialog, or else the main heading. Empty on the page of one record, whose heading is its name. */
  screen: string;
}

/** `names` are the values that this run made or captured. An address or a heading that has one is naming a record. */
export function kindOf(url: string, page: PageNode, site: Site, names: string[]): PageKind {
  const records = names.filter((name) => lettersOf(name).length > 2);
  const route = routeOf(url, site, records);
  const dialog = openDialog(page);
  if (dialog) return { route, screen: `dialog ${withoutData(dialog.name || mainHeading(dialog), records)}`.trim() };
  return { route, screen: route.includes(':id') ? '' : withoutData(mainHeading(page), records) };
}

export function describeKind({ route, screen }: PageKind): string {
  return screen ? `${route} (${screen})` : route;
}

/** Whether a remembered route stands for this one: `:id` for any part, and a query for any that has its pairs. */
export function fitsRoute(remembered: string, route: string): boolean {
  const [wanted, actual] = [partsOf(remembered), partsOf(route)];
  return (
    wanted.path.length === actual.path.length &&
    wanted.path.every((segment, index) => segment === ':id' || segment === actual.path[index]) &&
    wanted.query.every((pair) => actual.query.includes(pair))
  );
}

/** Whether a remembered kind could be this page, whose heading may have more words, such as the name of a record. */
export function fitsKind(remembered: PageKind, { route, screen }: PageKind): boolean {
  const [wanted, actual] = [wordsOf(remembered.screen), wordsOf(screen)];
  const isDialog = ([first]: string[]): boolean => first === 'dialog';
  return (
    fitsRoute(remembered.route, route) &&
    isDialog(wanted) === isDialog(actual) &&
    (screen === '' || wanted.every((word) => actual.includes(word)))
  );
}

function partsOf(route: string): { path: string[]; query: string[] } {
  const [address = '', fragment] = route.split('#');
  const [path = '', query] = address.split('?');
  return {
    path: [...path.split('/'), ...(fragment === undefined ? [] : ['#', ...fragment.split('/')])],
    query: query?.split('&') ?? [],
  };
}

function mainHeading(within: PageNode): string {
  const isIn = (node: PageNode, test: (role: string) => boolean): boolean =>
    ancestors(node).some(({ role }) => test(role));
  const headings = descendants(within).filter(
    (node) => node.role === 'heading' && !isIn(node, (role) => frameRoles.has(role)),
  );
  const inMain = headings.filter((node) => isIn(node, (role) => role === 'main'));
  const level = ({ states }: PageNode): number => Number(states.level ?? 2);
  const [main] = (inMain.length > 0 ? inMain : headings).toSorted((a, b) => level(a) - level(b));
  return main ? main.name || textOf(main) : '';
}

function routeOf(url: string, site: Site, records: string[]): string {
  const parsed = URL.parse(site.pathOf(url), site.url);
  if (!parsed?.protocol.startsWith('http')) return 'blank';
  const namesRecord = (part: string): boolean => records.some((name) => lettersOf(part).includes(lettersOf(name)));
  const withoutIds = (path: string): string =>
    `/${path
      .toLowerCase()
      .split('/')
      .filter(Boolean)
      .map((segment) => (namesRecord(segment) ? ':id' : kindOfSegment(segment)))
      .join('/')}`;
  // A parameter whose value is one plain word usually chooses the screen, as in ?do=edit.
  const query = [...parsed.searchParams]
    .filter(([, value]) => /^[a-z_/-]+$/i.test(value) && !namesRecord(value))
    .map((pair) => pair.join('='))
    .sort()
    .join('&');
  const [inFragment = ''] = parsed.hash.replace('#!', '#').slice(1).split('?');
  const fragment = inFragment.startsWith('/') && inFragment !== '/' ? `#${withoutIds(inFragment)}` : '';
  const elsewhere = parsed.origin === site.origins[0] ? '' : 'elsewhere:';
  return elsewhere + withoutIds(parsed.pathname) + (query && `?${query}`) + fragment;
}

/** A file's name only loses its counter, so that `untitled1.txt` is what `untitled.txt` was. */
function kindOfSegment(segment: string): string {
  const uncounted = segment.replace(/(?<=[a-z])[-_]?\d{1,3}(?=\.[a-z]+$)/, '');
  const withoutEscapes = uncounted.split('%').map((part, index) => (index > 0 ? part.slice(2) : part));
  return digitsOf(withoutEscapes.join('')).length > 0 ? ':id' : uncounted;
}

function withoutData(title: string, records: string[]): string {
  const withoutRecords = records.reduce((text, name) => text.replaceAll(fold(name), ' '), fold(title));
  const plain = withoutRecords.replace(/["“„«「].*?["”“»」]/g, ' ').split(' ');
  return plain
    .filter((token) => digitsOf(token).length === 0)
    .flatMap(wordsOf)
    .join(' ');
}

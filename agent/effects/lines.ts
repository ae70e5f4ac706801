import { descendants, dialogRoles, isControl, liesIn, type PageNode, recordRoles } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';

/** What comes and goes by itself. */
export const fleetingRoles = [
  'alert',
  'status',
  'log',
  'marquee',
  'timer',
  'tooltip',
  'menu',
  'progressbar',
  ...dialogRoles,
];

/** Several kinds of effect read the same views. */
export function oncePerView<Result>(read: (view: View) => Result): (view: View) => Result {
  const results = new WeakMap<View, Result>();
  return (view) => {
    const result = results.get(view) ?? read(view);
    results.set(view, result);
    return result;
  };
}

export function isIgnored(text: string, { ignored }: View): boolean {
  return ignored.some((region) => region.includes(text));
}

/** The elements that hold a page's text, but for those in the regions that the target ignores. */
export const linesOf = oncePerView((view): PageNode[] =>
  descendants(view.page).filter(
    (node) =>
      node.name !== '' &&
      node.children.length === 0 &&
      (node.role === 'link' || !isControl(node)) &&
      !isIgnored(node.name, view),
  ),
);

export const stableLinesOf = oncePerView((view): PageNode[] =>
  linesOf(view).filter((node) => !liesIn(node, fleetingRoles)),
);

export const contentOf = ({ name, value }: PageNode): string => value || name;

/** With the names of controls, which stand for the cells of a grid that has no roles. */
export const leavesOf = oncePerView((view): PageNode[] =>
  descendants(view.page).filter(
    (node) =>
      node.children.length === 0 &&
      contentOf(node) !== '' &&
      !liesIn(node, fleetingRoles) &&
      !isIgnored(contentOf(node), view),
  ),
);

const recordCountsOf = oncePerView(({ page }) =>
  countsOf(descendants(page).flatMap(({ role }) => (recordRoles.has(role) ? role : []))),
);

/** Rows, list items and cards. */
export function countRecords(view: View, role: string): number {
  return recordCountsOf(view).get(role) ?? 0;
}

export function countsOf(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

// A conditional step may do nothing. But a program that finds nothing to do may also have missed a redesigned control,
// so it is believed only on a page whose every control is known to be beside the point.
import { selectorsOf } from '../code/outline.ts';
import { select } from '../driver/select.ts';
import { descendants, inventory, isControl, type PageNode } from '../driver/snapshot.ts';
import type { StepEntry } from '../learning/memory/entry.ts';

function controlsOf(page: PageNode, exceptRoles: string[] = []): string[] {
  return inventory(page, (node) => isControl(node) && !['link', 'option', ...exceptRoles].includes(node.role));
}

/** The controls of a page that a program, rightly written for that page, has nothing to do with. */
export function controlsBesideThePoint(page: PageNode, program: string, hasActed: boolean): string[] {
  if (!hasActed) return controlsOf(page);
  const matches = selectorsOf(program).map((selector) => select(page, selector));
  const used = matches.flatMap((nodes = []) => nodes.flatMap((node) => [node, ...descendants(node)])).filter(isControl);
  if (used.length === 0 || matches.includes(undefined)) return [];
  // One radio button was chosen, but the others are just as much what the step is about.
  const roles = used.map(({ role }) => role);
  return controlsOf(page, roles);
}

export function mayIdleOn(page: PageNode, { idleWith }: StepEntry): boolean {
  return idleWith !== undefined && controlsOf(page).every((control) => idleWith.includes(control));
}

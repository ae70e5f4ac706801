// A conditional step may do nothing. But a program that finds nothing to do may also have missed a redesigned control,
// so it is believed only on a page whose every control is known to be unrelated to the step.
import { inventory, isControl, type PageNode } from '../driver/snapshot.ts';
import type { StepEntry } from '../learning/memory/entry.ts';
import type { Step } from './step.ts';

function controlsOf(page: PageNode, exceptRoles: string[] = []): string[] {
  return inventory(page, (node) => isControl(node) && !['link', 'option', ...exceptRoles].includes(node.role));
}

/**
 * The controls on the step's page that are unrelated to its program. The program is known to be right for that page.
 */
export function unrelatedControls({ before, action }: Step): string[] {
  // One radio button was chosen, but the others are just as much what the step is about.
  const roles = (action?.acts ?? []).map(({ node }) => (node && isControl(node) ? node.role : undefined));
  return roles.every((role) => role !== undefined) ? controlsOf(before.page, roles) : [];
}

export function canSkipOn(page: PageNode, { idleWith }: StepEntry): boolean {
  return idleWith !== undefined && controlsOf(page).every((control) => idleWith.includes(control));
}

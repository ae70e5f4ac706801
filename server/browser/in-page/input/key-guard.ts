// A field can lose the focus in the middle of a text. The rest must not press buttons or set off shortcuts.
import { describe } from '../dom/text.ts';

/** Ends a guard whose command was cancelled. Each key starts it afresh. */
const guardLifetimeMs = 2000;

let expires = 0;
let strayedTo: string | undefined;

function inspect(event: KeyboardEvent): void {
  if (performance.now() > expires || !event.isTrusted || event.key.length !== 1) return;
  expires = performance.now() + guardLifetimeMs;
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return;
  // The boxes of a code or a date hand the focus along.
  if (target.matches(':read-write, select, [role=spinbutton], [role=textbox]')) return;
  if (event.type === 'keyup' && strayedTo === undefined) return;
  strayedTo ??= target === document.body ? 'the page' : describe(target);
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function listenForKeys(): void {
  for (const type of ['keydown', 'keyup'] as const) addEventListener(type, inspect, { capture: true });
}

export function guardKeys(): void {
  expires = performance.now() + guardLifetimeMs;
  strayedTo = undefined;
}

/** Names what keys would have reached, if any were swallowed. */
export function stopGuardingKeys(): string | undefined {
  const result = strayedTo;
  expires = 0;
  strayedTo = undefined;
  return result;
}

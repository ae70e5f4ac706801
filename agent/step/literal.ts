// Finds the one element that a literal step names, or says why there is none.
import { StepFailure } from '../base/failure.ts';
import { fold } from '../base/text.ts';
import type { Check } from '../code/assemble.ts';
import { callSource } from '../code/outline.ts';
import {
  ancestors,
  descendants,
  dialogRoles,
  fieldRoles,
  nodeByRef,
  openDialog,
  type PageNode,
  pressableRoles,
  textOf,
  toggleRoles,
} from '../driver/snapshot.ts';
import { type LiteralAction, type LiteralCheck, literalAction, literalCheck } from '../tests/words/literal.ts';
import type { WordingOptions } from '../tests/words/wording.ts';
import type { Action } from './context.ts';
import type { Step } from './step.ts';

export interface LiteralParts {
  action?: LiteralAction;
  checks: Check[];
}

/** Why a literal action has no program. */
export interface NoFit {
  name: string;
  why: 'none' | 'several' | 'elsewhere' | 'behind';
  /** The menu or dialog that the element is behind, or the element that the step may mean instead. */
  other?: PageNode;
}

type NamedAction = Extract<LiteralAction, { name: string }>;

const assertions: Record<LiteralCheck['kind'], string> = {
  shown: 'assertShown',
  notShown: 'assertNotShown',
  url: 'assertURL',
};

export function literalCheckOf(claim: string, options?: WordingOptions): Check | undefined {
  const check = literalCheck(claim, options);
  return check && { claim, code: callSource(assertions[check.kind], check.text) };
}

/** The step, if it says nothing that is not literal. */
export function literalParts({ source, wordingOptions, isObjective }: Step): LiteralParts | undefined {
  const action = source.action === undefined ? undefined : literalAction(source.action, wordingOptions);
  const claims = [action ? undefined : source.action, source.expected].filter((claim) => claim !== undefined);
  const checks = claims.map((claim) => literalCheckOf(claim, wordingOptions));
  return !isObjective && checks.every((check) => check !== undefined) ? { action, checks } : undefined;
}

/** Waits, as a command would, for exactly one element that fits. */
export async function literalProgram(step: Step, action: LiteralAction): Promise<string | NoFit> {
  const deadline = Date.now() + step.context.limits.commandTimeout;
  for (let looks = 0; ; looks++) {
    const program = programOn(step, action);
    if (typeof program === 'string' || (looks > 0 && (program.why !== 'none' || Date.now() > deadline))) return program;
    await step.lookAgain(looks === 0 ? 0 : 250);
  }
}

export function programOn(step: Step, action: LiteralAction): string | NoFit {
  const { values, driver, history } = step.context;
  if (action.verb === 'visit') {
    const { address } = action;
    if (!address.startsWith('/') && !driver.site.owns(address))
      throw new StepFailure('ORIGIN_BLOCKED', `${address} is not on the app's origins.`);
    return callSource('navigate', address.includes('{{') ? address : driver.site.pathOf(address));
  }
  if (action.verb === 'press') {
    const mayBeButton = action.orButton && !['Enter', 'Escape', 'Tab'].includes(action.key);
    const click = mayBeButton && programOn(step, { verb: 'click', name: action.orButton ?? '' });
    return typeof click === 'string' && click ? click : callSource('press', action.key);
  }
  if (!('name' in action)) return callSource(action.verb);

  const only = chooseElement(step.view.page, { ...action, name: values.resolve(action.name) }, history.actions);
  if ('why' in only) return only;
  const selector = only.ref ? `ref=${only.ref}` : `text=${action.name}`;
  if (!('value' in action)) return callSource(action.verb, selector);
  const noFit: NoFit = { name: values.resolve(action.name), why: 'none' };
  // What is not a list of options may be a group of radio buttons.
  if (action.verb === 'selectOption' && !fieldRoles.has(only.role)) {
    const [option, another] = named(
      descendants(only).filter(({ role }) => role === 'radio'),
      values.resolve(action.value),
    );
    return option && !another ? callSource('check', `ref=${option.ref}`) : noFit;
  }
  // The options of a real list have no refs. Any other takes several clicks, which a model must work out.
  const isCustomList =
    action.verb === 'selectOption' && !only.children.some(({ role, ref }) => role === 'option' && !ref);
  return isCustomList ? noFit : callSource(action.verb, selector, action.value);
}

/** `actions` are those of the test so far, which tell a menu that was opened from one that is always there. */
export function chooseElement(page: PageNode, action: NamedAction, actions: Action[]): PageNode | NoFit {
  const { name } = action;
  const resembles = (node: PageNode): boolean => fold(node.name).includes(fold(name));
  const overlay = openOverlay(page, actions, resembles);
  const isInFront = (node: PageNode): boolean =>
    !overlay ||
    Boolean(node.states.expanded) ||
    ancestors(node).includes(overlay.node) ||
    (!!node.ref && !nodeByRef(overlay.openedOn, node.ref));
  const dialog = openDialog(page);
  const all = descendants(page);
  const scopes = [...(dialog && !overlay ? [descendants(dialog)] : []), all.filter(isInFront)];
  const [only, another] = scopes.map((nodes) => fitting(nodes, action)).find((found) => found.length > 0) ?? [];
  if (another) return { name, why: 'several' };
  if (!only)
    return overlay && fitting(all, action).length > 0
      ? { name, why: 'behind', other: overlay.node }
      : { name, why: 'none' };

  const role = 'role' in action ? action.role : undefined;
  if (role === undefined || only.role.startsWith(role)) return only;
  // Testers call a link a button, but not an option or a checkbox.
  const other = all.find((node) => node.role.startsWith(role) && node.ref && resembles(node));
  const isOtherKind = only.role === 'link' && (role === 'option' || toggleRoles.has(role));
  return other || isOtherKind ? { name, why: 'elsewhere', other: other ?? only } : only;
}

/** The menu or dialog that an action of the test has opened, with the page as it was before. */
function openOverlay(
  page: PageNode,
  actions: Action[],
  resembles: (node: PageNode) => boolean,
): { node: PageNode; openedOn: PageNode } | undefined {
  const focused = descendants(page).find(({ states }) => states.focused);
  for (const node of descendants(page).filter(({ role }) => role === 'menu' || dialogRoles.has(role))) {
    const opener = actions.find(
      ({ before, after }) => !nodeByRef(before.page, node.ref) && nodeByRef(after.page, node.ref),
    );
    if (!opener || opener.loadedPage) continue;
    const hasFocus = focused !== undefined && [focused, ...ancestors(focused)].includes(node);
    // Suggestions and date pickers go when their field is left, and a banner that came late is in nobody's way.
    const belongsToField = !hasFocus && fieldRoles.has(focused?.role ?? '');
    const isInUse =
      node.role === 'menu' ? opener.before.url === opener.after.url : hasFocus || Boolean(node.states.modal);
    if ((isInUse && !belongsToField) || descendants(node).some(resembles))
      return { node, openedOn: opener.before.page };
  }
  return undefined;
}

function fitting(nodes: PageNode[], action: NamedAction): PageNode[] {
  const ofRole =
    (...roles: (string | undefined)[]) =>
    (node: PageNode) =>
      roles.includes(node.role);
  const anyControl = [
    ofRole('role' in action ? action.role : undefined),
    ofRole(...pressableRoles, ...toggleRoles),
    ofRole(...fieldRoles),
  ];
  const isLeaf = ({ children }: PageNode): boolean => children.length === 0;
  const clickable = [...anyControl, (node: PageNode) => isLeaf(node) && node.role !== 'heading'];
  const kinds: ((node: PageNode) => boolean)[] = {
    click: clickable,
    doubleClick: clickable,
    hover: [...anyControl, isLeaf],
    check: [ofRole(...toggleRoles)],
    uncheck: [ofRole(...toggleRoles)],
    fill: [ofRole(...fieldRoles)],
    selectOption: [ofRole('combobox', 'listbox'), ofRole('radiogroup', 'group')],
    upload: [({ states }: PageNode) => states.type === 'file', ofRole('clickable', 'text')],
  }[action.verb];
  // The options of a closed list are in a snapshot, but not on the screen.
  const onScreen = nodes.filter((node) => node.role !== 'option' || !ancestors(node).some(ofRole('combobox')));
  return kinds.map((kind) => named(onScreen.filter(kind), action.name)).find((found) => found.length > 0) ?? [];
}

/** By the whole name, or else by the name without its marks and counts: "Email" is `Email *`, and "Cart" is `Cart (2)`. */
function named(nodes: PageNode[], name: string): PageNode[] {
  const labelOf = (node: PageNode): string => node.name || textOf(node);
  const bare = (label: string): string =>
    fold(label)
      .replace(/\(\s*(\d+|required|optional)\s*\)| \d+$/g, '')
      .replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, '');
  const tests = [
    (node: PageNode): boolean => labelOf(node) === name,
    (node: PageNode): boolean => fold(labelOf(node)) === fold(name),
    (node: PageNode): boolean => bare(labelOf(node)) !== '' && bare(labelOf(node)) === fold(name),
    (node: PageNode): boolean => fieldRoles.has(node.role) && bare(withoutLinks(node)) === fold(name),
  ];
  return tests.map((test) => nodes.filter(test)).find((found) => found.length > 0) ?? [];
}

/** A link inside a label, such as "Forgot it?", joins the field's name, though no person reads it so. */
function withoutLinks({ name, parent }: PageNode): string {
  const links = (parent ? descendants(parent) : []).filter((node) => pressableRoles.has(node.role) && node.name !== '');
  const link = links.find((node) => name.endsWith(` ${node.name}`));
  return link ? name.slice(0, -link.name.length) : name;
}

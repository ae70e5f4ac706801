import { StepEnd } from '../base/errors.ts';
import { fold } from '../base/text.ts';
import { stringLiteral } from '../code/outline.ts';
import {
  ancestors,
  descendants,
  fieldRoles,
  openDialog,
  type PageNode,
  pressableRoles,
  textOf,
  toggleRoles,
} from '../driver/snapshot.ts';
import type { Check } from '../learning/memory/entry.ts';
import { type LiteralAction, type LiteralCheck, literalAction, literalCheck } from '../tests/words/literal.ts';
import type { Step } from './step.ts';

export interface LiteralParts {
  action?: LiteralAction;
  checks: Check[];
}

/** Why a literal action has no program. */
export interface NoFit {
  name: string;
  fits: number;
}

const assertions: Record<LiteralCheck['kind'], string> = {
  shown: 'assertShown',
  notShown: 'assertNotShown',
  url: 'assertURL',
};

export function literalCheckOf(step: Step, claim: string): Check | undefined {
  const check = literalCheck(claim, step.wordingOptions);
  return check && { claim, code: `${assertions[check.kind]}(${stringLiteral(check.text)});` };
}

/** The step, if it says nothing that is not literal. */
export function literalParts(step: Step): LiteralParts | undefined {
  const { action: actionText, expected } = step.source;
  const action = actionText === undefined ? undefined : literalAction(actionText, step.wordingOptions);
  const checks = [action ? undefined : actionText, expected].flatMap((claim) =>
    claim === undefined ? [] : [literalCheckOf(step, claim)],
  );
  return checks.every((check) => check !== undefined) ? { action, checks } : undefined;
}

/** Waits, as a command would, for exactly one element that fits. */
export async function literalProgram(step: Step, action: LiteralAction): Promise<string | NoFit> {
  const deadline = Date.now() + step.stage.config.commandTimeout;
  for (let looks = 0; ; looks++) {
    const program = programOn(step, action);
    if (typeof program === 'string' || (looks > 0 && (program.fits > 1 || Date.now() > deadline))) return program;
    await step.lookAgain(looks === 0 ? 0 : 250);
  }
}

function programOn(step: Step, action: LiteralAction): string | NoFit {
  const { values, site } = step.stage;
  const call = (command: string, ...args: string[]): string => `${command}(${args.map(stringLiteral).join(', ')});`;
  if (action.verb === 'visit') {
    if (!action.address.startsWith('/') && !site.owns(action.address)) {
      throw new StepEnd(
        'test_broken',
        `${action.address} is not on the app's origins. Add it to the target's "origins" in qa/config.yaml.`,
      );
    }
    return call('navigate', action.address.includes('{{') ? action.address : site.pathOf(action.address));
  }
  if (action.verb === 'press') {
    const button =
      action.orButton &&
      !/^(Enter|Escape|Tab)$/.test(action.key) &&
      programOn(step, { verb: 'click', name: action.orButton });
    return typeof button === 'string' && button ? button : call('press', action.key);
  }
  if (!('name' in action)) return call(action.verb);

  const name = values.resolve(action.name);
  const fits = fitting(step.view.page, action, name);
  const [only] = fits;
  if (!only || fits.length > 1) return { name, fits: fits.length };
  const selector = only.ref ? `ref=${only.ref}` : `text=${action.name}`;
  if (!('value' in action)) return call(action.verb, selector);
  // What is not a list of options may be a group of radio buttons.
  if (action.verb === 'selectOption' && !fieldRoles.has(only.role)) {
    const options = named(
      descendants(only).filter(({ role }) => role === 'radio'),
      values.resolve(action.value),
    );
    return options.length === 1 ? call('check', `ref=${options[0]?.ref}`) : { name, fits: 0 };
  }
  // The options of a real list have no refs. Any other takes several clicks, which a model must work out.
  const isBuiltByHand =
    action.verb === 'selectOption' && !only.children.some(({ role, ref }) => role === 'option' && !ref);
  return isBuiltByHand ? { name, fits: 0 } : call(action.verb, selector, action.value);
}

function fitting(page: PageNode, action: Extract<LiteralAction, { name: string }>, name: string): PageNode[] {
  const dialog = openDialog(page);
  const hasRole = (roles: (role: string) => boolean) => (node: PageNode) => roles(node.role);
  const clickable = (role: string): boolean => pressableRoles.has(role) || toggleRoles.has(role);
  // The options of a closed list are in a snapshot, but not on the screen.
  const isOnScreen = (node: PageNode): boolean =>
    node.role !== 'option' || !ancestors(node).some(({ role }) => role === 'combobox');
  const anyControl = [
    hasRole((role) => 'role' in action && role === action.role),
    hasRole(clickable),
    hasRole((role) => fieldRoles.has(role)),
  ];
  const isBareText = ({ role, children }: PageNode): boolean =>
    children.length === 0 && role !== 'heading' && !fieldRoles.has(role);
  const kinds: ((node: PageNode) => boolean)[] = {
    click: [...anyControl, isBareText],
    doubleClick: [...anyControl, isBareText],
    hover: [...anyControl, ({ children }: PageNode) => children.length === 0],
    check: [hasRole((role) => toggleRoles.has(role))],
    uncheck: [hasRole((role) => toggleRoles.has(role))],
    fill: [hasRole((role) => fieldRoles.has(role))],
    selectOption: [
      hasRole((role) => role === 'combobox' || role === 'listbox'),
      hasRole((role) => role === 'radiogroup' || role === 'group'),
    ],
    upload: [
      ({ states }: PageNode) => states.type === 'file',
      hasRole((role) => role === 'clickable' || role === 'text'),
    ],
  }[action.verb];
  for (const scope of dialog ? [dialog, page] : [page]) {
    for (const kind of kinds) {
      const found = named(descendants(scope).filter(isOnScreen).filter(kind), name);
      if (found.length > 0) return found;
    }
  }
  return [];
}

/** By the whole name, or else by the name without its marks and counts: "Email" is `Email *`, and "Cart" is `Cart (2)`. */
function named(nodes: PageNode[], name: string): PageNode[] {
  const labelOf = (node: PageNode): string => node.name || textOf(node);
  const bare = (label: string): string =>
    fold(label)
      .replace(/\(\s*(\d+|required|optional)\s*\)| \d+$/g, '')
      .replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, '');
  const tests = [
    (label: string): boolean => label === name,
    (label: string): boolean => fold(label) === fold(name),
    (label: string): boolean => bare(label) !== '' && bare(label) === fold(name),
  ];
  return tests.map((test) => nodes.filter((node) => test(labelOf(node)))).find((found) => found.length > 0) ?? [];
}

// Turns what a person points at into a step. The step is then run, so what is recorded is what will be replayed.

import { SetupError } from '../../base/errors.ts';
import { digitsOf, squash } from '../../base/text.ts';
import { callSource } from '../../code/outline.ts';
import type { Driver } from '../../driver/driver.ts';
import { withStableLocators } from '../../driver/locators.ts';
import {
  ancestors,
  descendants,
  fieldRoles,
  isControl,
  type PageNode,
  recordOf,
  toggleRoles,
} from '../../driver/snapshot.ts';
import type { Learned } from '../../step/learn.ts';
import { chooseElement } from '../../step/literal.ts';
import { literalAction } from '../../tests/words/literal.ts';
import { quoted } from '../draft.ts';
import type { Point, Question } from './types.ts';

interface Pointed {
  /** Of the element and of those around it, nearest first. */
  selectors: string[];
  text: string;
  type: string;
}

/** Runs in the page. It goes down through shadow roots and frames of the same origin. */
const findPointed = `(x, y) => {
  const pathOf = (element) => {
    const parent = element.parentElement;
    const own = element.localName + ':nth-child(' + ([...element.parentNode.children].indexOf(element) + 1) + ')';
    const host = element.getRootNode().host ?? element.ownerDocument.defaultView.frameElement;
    return parent ? pathOf(parent) + ' > ' + own : (host ? pathOf(host) + ' >> ' : '') + own;
  };
  let element = document.elementFromPoint(x, y);
  while (element) {
    if (element.contentDocument) {
      const box = element.getBoundingClientRect();
      [x, y] = [x - box.left - element.clientLeft, y - box.top - element.clientTop];
    }
    const inner = (element.shadowRoot ?? element.contentDocument)?.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  if (!element || element.matches('html, body')) return null;
  const target = element.closest('label')?.control ?? element;
  const around = [target, element];
  while (around.length < 8 && around.at(-1).parentElement) around.push(around.at(-1).parentElement);
  const holder = /\\p{L}/u.test(element.innerText ?? '') || !element.parentElement ? element : element.parentElement;
  const text = [holder, element].map((one) => one.innerText ?? '').find((words) => words.length <= 200) ?? '';
  // A field that shows its password has the type "text".
  const isPassword = /(current|new)-password/i.test(target.getAttribute('autocomplete'));
  return { selectors: around.map(pathOf), text, type: isPassword ? 'password' : (target.type ?? '') };
}`;

async function pointedAt(driver: Driver, { x, y }: Point): Promise<Pointed> {
  await driver.look();
  const pointed = await driver.read<Pointed | null>(callSource('evaluateJS', `(${findPointed})(${x}, ${y})`));
  if (!pointed) throw new SetupError('There is nothing at that point.');
  return pointed;
}

/** In a step, braces would name a value or a secret. */
function fromPage(text: string): string {
  if (text.includes('{{') || text.includes('<secret>'))
    throw new SetupError('A step cannot quote this text.', 'It has a secret or "{{" in it.');
  return quoted(text);
}

/** A figure alone says little, so it is checked with the words beside it. */
export async function checkAt(driver: Driver, point: Point): Promise<string> {
  const { text } = await pointedAt(driver, point);
  if (squash(text) === '') throw new SetupError('There is no short text at that point.', 'Point at a line of text.');
  return `Verify ${fromPage(text)} is shown`;
}

export interface Control {
  node: PageNode;
  question?: Question;
}

/** The control at a point, or else the text there, with what must be asked before it can be used. */
export async function controlAt(driver: Driver, point: Point): Promise<Control> {
  const { selectors, type } = await pointedAt(driver, point);
  const nodes = (await driver.find(selectors)).flatMap(([match]) => (match && !match.isRoot ? match.node : []));
  const node = nodes.find((one) => one.ref && isControl(one)) ?? nodes.find(({ ref, name }) => ref && name);
  if (!node) throw new SetupError('There is no control at that point.', 'Write the step in words.');
  if (type === 'file')
    throw new SetupError('A file comes from qa/files.', `Write: Upload "NAME" to ${quoted(node.name)}`);
  const options = node.children.filter(({ role, ref }) => role === 'option' && !ref).map(({ name }) => name);
  // A list that a page has built itself is opened with a click.
  const takesValue =
    fieldRoles.has(node.role) &&
    (options.length > 0 || !['', 'button', 'submit'].includes(type) || node.role === 'textbox');
  return {
    node,
    question: takesValue
      ? { field: node.name, type, options: options[0] === undefined ? undefined : options }
      : undefined,
  };
}

/** A literal step where the element's name is enough. Any other comes with its program, and so needs no model either. */
export async function stepFor(
  driver: Driver,
  { node, question }: Control,
  value = '',
): Promise<{ text: string; lesson?: Learned }> {
  const toggle = node.states.checked && node.role !== 'radio' ? 'uncheck' : 'check';
  const verb = question ? (question.options ? 'selectOption' : 'fill') : toggleRoles.has(node.role) ? toggle : 'click';
  const given = question?.options ? fromPage(value) : quoted(value);
  const opening = {
    fill: value === '' ? 'Clear' : `Type ${given} into`,
    selectOption: `Select ${given} in`,
    check: 'Check',
    uncheck: 'Uncheck',
    click: 'Click',
  }[verb];
  const { page } = driver.view;
  // "Cart" is still the name of "Cart (2)" when the count has changed.
  const names = node.name ? [node.name.replace(/\s*\(\d+\)$| \d+$/, ''), node.name] : [];
  for (const text of names.flatMap((name) => [
    `${opening} ${fromPage(name)}`,
    `${opening} the ${fromPage(name)} ${node.role}`,
  ])) {
    const action = literalAction(text);
    if (action && 'name' in action && chooseElement(page, action, []) === node) return { text };
  }

  const alike = descendants(page).filter(({ role, name }) => role === node.role && name === node.name);
  const label = labelBeside(node, alike);
  const what = node.name ? fromPage(node.name) : `the ${node.role}`;
  const text = `${opening} ${what} ${label ? `next to ${fromPage(label)}` : `number ${alike.indexOf(node) + 1}`}`;
  const values = question ? [value] : [];
  const hints = { values: label ? [label] : [], words: text, digits: [] };
  const [program = ''] = await withStableLocators(driver, [callSource(verb, `ref=${node.ref}`, ...values)], hints);
  return { text, lesson: { routine: { program, checks: [], expectsChange: false }, actionValues: values } };
}

/** A text of the element's row or card that the rows of similar elements do not have. */
function labelBeside(node: PageNode, alike: PageNode[]): string | undefined {
  const scopeOf = (one: PageNode): PageNode | undefined =>
    recordOf(one) ?? ancestors(one).find((scope) => descendants(scope).some(({ name }) => name && name !== one.name));
  const namesIn = (one: PageNode): string[] => descendants(scopeOf(one) ?? one).map(({ name }) => name);
  const others = new Set(alike.filter((one) => one !== node).flatMap(namesIn));
  const own = namesIn(node).filter((name) => name && name !== node.name && !others.has(name) && name.length <= 80);
  return own.find((name) => digitsOf(name).length === 0) ?? own[0];
}

// Runs checks without a browser: on a page as it was recorded, or on pages of nonsense.

import { CommandError, type Json } from '../../grammar/host.ts';
import { Interpreter } from '../../grammar/index.ts';
import { quote } from '../../sdk/index.ts';
import { squash, wholePart } from '../base/text.ts';
import type { Commands } from '../code/commands.ts';
import { helpersFor } from '../code/helpers.ts';
import { describeDownload, type View } from './browser.ts';
import { select } from './select.ts';
import { type PageNode, textOf } from './snapshot.ts';

/** Answers a command, or gives `undefined` for one that it does not know. */
export interface World {
  answer(command: string, args: string[]): Json | undefined;
  download?: Json;
}

/** `unknown`: the code asks something that the world cannot tell. */
export type Result = { outcome: 'held'; value?: Json } | { outcome: 'failed' | 'unknown' };

class CannotTell extends Error {}

export async function runIn(
  world: World,
  source: string,
  commands: Commands,
  values: ReadonlyMap<string, string>,
): Promise<Result> {
  const program = `qa.values = ${quote(Object.fromEntries(values))}; qa.download = ${quote(world.download)};\n(() => {\n${source}\n})();`;
  const call = async (command: string, args: (Json | undefined)[]): Promise<Json> => {
    if (command === 'assertThat') return must(Boolean(args[0]));
    const given = args.map(String).filter((arg) => !arg.startsWith('timeout:'));
    const answer = command === 'sleep' ? null : world.answer(command, given);
    if (answer === undefined) throw new CannotTell();
    return answer;
  };
  const host = { signatures: commands.signatures, call };
  const outcome = await new Interpreter().run(`${helpersFor(program)}\n${program}`, {
    host,
    signal: AbortSignal.timeout(10_000),
  });
  if (outcome.ok) return { outcome: 'held', value: outcome.value };
  return { outcome: outcome.error.cause instanceof CannotTell ? 'unknown' : 'failed' };
}

function must(holds: boolean): null {
  if (!holds) throw new CommandError('ASSERTION_FAILED', 'It does not hold.');
  return null;
}

function contains(text: string, part: string): boolean {
  return wholePart(squash(part)).test(text);
}

/** A page as it was. Refs are those of `latest`, and only `latest` has had text appear or a file download. */
export function recordedWorld(view: View, latest: View): World {
  const all = (selector: string): PageNode[] => {
    // Frames are part of a snapshot already.
    const matches = selector === 'iframe' ? [] : select(view.page, selector, latest.page);
    if (!matches) throw new CannotTell();
    return matches;
  };
  const nth = (selector: string, index = 0): PageNode => {
    const node = all(selector)[index];
    if (!node) throw new CommandError('ELEMENT_NOT_FOUND', 'Nothing matches.');
    return node;
  };
  const fieldValue = (node: PageNode): string =>
    node.value || (node.children.find(({ states }) => states.selected)?.name ?? '');
  const answers: Record<string, (first: string, second?: string) => Json> = {
    getURL: () => view.url,
    getAppearedText: () => (view === latest ? view.appeared : []),
    text: (selector) => textOf(nth(selector)),
    getInnerText: (selector) => textOf(nth(selector)),
    getElementInnerTextN: (selector, index) => textOf(nth(selector, Number(index))),
    getElementValueN: (selector, index) => fieldValue(nth(selector, Number(index))),
    getTexts: (selector) => all(selector).map(textOf),
    countElements: (selector) => all(selector).length,
    isElementPresent: (selector) => all(selector).length > 0,
    isTextPresent: (part) => textOf(view.page).toLowerCase().includes(part.toLowerCase()),
    assertURL: (part) => must(view.url.includes(part)),
    assertText: (selector, part = '') => must(all(selector).some((node) => contains(node.value || textOf(node), part))),
    assertNoText: (selector, part = '') =>
      must(![nth(selector), ...all(selector)].some((node) => contains(textOf(node), part))),
    assertVisible: (selector) => must(all(selector).length > 0),
    assertHidden: (selector) => must(all(selector).length === 0),
    assertCount: (selector, count) => must(all(selector).length === Number(count)),
    assertValue: (selector, value = '') => must(fieldValue(nth(selector)) === squash(value)),
    assertChecked: (selector, wanted = 'true') => must(String(nth(selector).states.checked === 'true') === wanted),
    assertEnabled: (selector, wanted = 'true') => must(String(!nth(selector).states.disabled) === wanted),
  };
  return {
    answer: (command, [first = '', second]) =>
      Object.hasOwn(answers, command) ? answers[command]?.(first, second) : undefined,
    download: view === latest ? describeDownload(view) : undefined,
  };
}

/** Selectors that match on any page at all. */
export function matchesAnyPage(selector: string): boolean {
  return /^(html|body|main|div|span|\*|:root|text=.?|role=(main|document|generic|banner|navigation|contentinfo))( >> nth=\d+)?$/.test(
    selector.trim(),
  );
}

/**
 * Pages on which every element exists and holds rubbish: nothing, falling numbers or rising numbers.
 * A check that holds on all of them holds on any page.
 */
export function nonsenseWorlds(latest: View, commands: Commands): World[] {
  const isWholePage = (selector: string): boolean => {
    const [node] = select(latest.page, selector) ?? [];
    return (
      matchesAnyPage(selector) ||
      (node !== undefined &&
        (/^(main|document)$/.test(node.role) || latest.page.children.every((only) => only === node)))
    );
  };
  return [0, -1, 1].map((direction) => {
    const seen: string[] = [];
    const rubbish = (source: string, index = 0): string => {
      if (!seen.includes(source)) seen.push(source);
      const number = 7919 + direction * (seen.indexOf(source) * 1013 + index * 37);
      return direction === 0 && !isWholePage(source) ? '' : `${'zqx'.charAt(1 + direction * (index - 1))}jq ${number}`;
    };
    const answer = (command: string, [first = '', second = '']: string[]): Json | undefined => {
      if (command === 'getURL') return `${new URL('/', latest.url).href}${rubbish('url')}`;
      if (command === 'assertURL') return must(new URL('/', latest.url).href.includes(first));
      if (command === 'assertText') return must(contains(rubbish(first), second));
      if (command === 'assertValue') return must(rubbish(first) === second);
      if (command === 'assertVisible' || command === 'assertEnabled') return must(isWholePage(first));
      if (command === 'assertCount') return must(Number(second) === (isWholePage(first) ? 1 : 3));
      if (command === 'countElements') return isWholePage(first) ? 1 : direction === 0 ? 0 : 5 + direction * 2;
      if (command === 'getTexts' && direction === 0 && !isWholePage(first)) return [];
      if (command === 'getTexts' || command === 'getAppearedText')
        return [0, 1, 2].map((index) => rubbish(first, index));
      if (/^is[A-Z]/.test(command)) return direction !== 0 || isWholePage(first);
      return commands.kindOf(command) === 'assert' ? must(false) : rubbish(first);
    };
    return { answer };
  });
}

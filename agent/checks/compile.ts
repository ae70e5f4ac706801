// Typed checks become the assertions that memory holds and the server runs.
import { InvalidAnswer } from '../base/errors.ts';
import { fold } from '../base/text.ts';
import { stringLiteral } from '../code/outline.ts';
import { typedByForm, type Value } from '../tests/words/reading.ts';
import { type Operand, type Predicate, readsPage, type TypedCheck, traitsOf, wholePage } from './check.ts';

/** What the browser has found for a check's target. */
export interface Found {
  count: number;
  isField: boolean;
  /** It holds all that the page shows. */
  isRoot: boolean;
}

/** The typed value that words of the test stand for. */
export function valueFor({ value: words }: Operand, values: Value[]): Value {
  const typed = values.filter(({ value }) => value !== undefined);
  return typed.find((value) => fold(value.words) === fold(words) || value.value === words) ?? typedByForm(words);
}

/** `values` are those that the reader has typed, the claim's own first. */
export function compileCheck(check: TypedCheck, values: Value[], found: Found): { code: string; before?: string } {
  const { is, target = '', not = false, name = '', expected = [], op } = check;
  if (is === 'code') return { code: target };
  if (not && !traitsOf(is).isNegatable) throw new InvalidAnswer(`"${is}" cannot be negated.`);
  const earlier = expected.filter(({ before }) => before);
  if (earlier.length > 1) throw new InvalidAnswer('Only one expected value can be from before the action.');

  const typeOf = (operand: Operand): Value['type'] =>
    readsPage(operand) ? (operand.from === 'text' ? 'text' : 'number') : valueFor(operand, values).type;
  const isNumeric = ['count', 'greater', 'less'].includes(is) || op !== undefined;
  const as = check.as ?? (isNumeric ? 'number' : undefined);
  const read = ({ from, value }: Operand): string => {
    const selector = stringLiteral(value);
    if (from === 'count') return `getTexts(${selector}).length`;
    if (from === 'sum') return `getNumbers(${selector}).reduce((sum, number) => sum + number, 0)`;
    return `${as === 'duration' ? 'getDuration' : as === 'number' ? 'getNumber' : 'text'}(${selector})`;
  };
  const wordsOf = (operand: Operand): string =>
    operand.before ? 'before' : readsPage(operand) ? read(operand) : stringLiteral(operand.value);
  const numberOf = (operand: Operand): string => {
    if (readsPage(operand)) return wordsOf(operand);
    const { type, value } = valueFor(operand, values);
    if (type === 'number' || type === 'duration') return String(Number(value));
    throw new InvalidAnswer(`"${operand.value}" is no number that the test gives.`);
  };
  const total = (): string =>
    required(expected)
      .map(numberOf)
      .join({ minus: ' - ', times: ' * ', plus: ' + ' }[op ?? 'plus']);

  const selector = stringLiteral(target === wholePage ? 'body' : target);
  const anyMatch = found.count > 1 ? ["'anyMatch'"] : [];
  const call = (command: string, ...args: string[]): string => `${command}(${args.join(', ')});`;
  const onTarget = (command: string, ...args: string[]): string => call(command, selector, ...args);
  const forEach = (assertion: (words: string) => string): string =>
    required(expected).map(wordsOf).map(assertion).join('\n');
  const contains = (actual: string): string =>
    forEach((words) =>
      call('assertThat', `${not ? '!' : ''}${actual}.includes(${words})`, `'It is ' + ${actual}.slice(0, 200)`),
    );
  const flag = not ? ['false'] : [];

  const showsNumber = (amount: string): string =>
    onTarget('assertNumber', amount, ...(not ? ["'different'"] : []), ...anyMatch);
  const showsOne = (operand: Operand): string => {
    const type = as === 'text' ? 'text' : typeOf(operand);
    const { words, value = '' } = valueFor(operand, values);
    if (type === 'date') return onTarget('assertDate', stringLiteral(value), ...flag, ...anyMatch);
    if (type === 'duration' && !not) return onTarget('assertDuration', numberOf(operand), ...anyMatch);
    if (readsPage(operand) ? type === 'number' || as === 'number' : type === 'number' && !not) {
      // With its currency sign, if it is written plainly enough for the server to read it as the reader did.
      const isPlain = !readsPage(operand) && Number(typedByForm(words).value) === Number(value);
      return showsNumber(isPlain ? stringLiteral(words) : numberOf(operand));
    }
    if (as === 'number' && type === 'text') return showsNumber(wordsOf(operand));
    const text = wordsOf(operand);
    if (target === wholePage) return not ? call('assertNotShown', text, "'ignoreCase'") : call('assertShown', text);
    return not ? onTarget('assertNoText', text, "'ignoreCase'") : onTarget('assertText', text, ...anyMatch);
  };
  const shows = (): string => {
    if (expected.length === 0 && as !== undefined && as !== 'text')
      return call('assertThat', `${not ? '!' : ''}/\\d/.test(text(${selector}))`, `'It shows ' + text(${selector})`);
    const isComputed = op !== undefined || (expected.some(readsPage) && (as ?? 'text') !== 'text');
    const isSum = expected.length > 1 && expected.some((operand) => readsPage(operand) && typeOf(operand) === 'number');
    if (!isComputed && !isSum) return required(expected).map(showsOne).join('\n');
    return as === 'duration' ? onTarget('assertDuration', total()) : showsNumber(total());
  };

  const state = (): string => onTarget('assertState', stringLiteral(is), ...flag);

  const bodies: Record<Exclude<Predicate, 'code'>, () => string> = {
    visible: () => (not ? onTarget('assertHidden') : onTarget('assertVisible', ...anyMatch)),
    focused: () => onTarget('assertFocused', ...flag),
    checked: () => onTarget('assertChecked', ...flag),
    enabled: () => onTarget('assertEnabled', ...flag),
    selected: state,
    expanded: state,
    pressed: state,
    current: state,
    invalid: state,
    required: state,
    readonly: state,
    shows,
    value: () =>
      not || !found.isField || expected.some((operand) => typeOf(operand) === 'date' || typeOf(operand) === 'duration')
        ? shows()
        : forEach((words) => onTarget('assertValue', words)),
    empty: () => {
      if (!found.isField) return onTarget(not ? 'assertNoText' : 'assertText', "''");
      return not
        ? call('assertThat', `getElementValueN(${selector}, 0) !== ''`, "'The field is empty'")
        : onTarget('assertValue', "''");
    },
    attribute: () =>
      not
        ? expected.length > 0
          ? contains(`String(getAttribute(${selector}, ${stringLiteral(name)}))`)
          : call('assertThat', `getAttribute(${selector}, ${stringLiteral(name)}) === null`, "'It has that attribute'")
        : onTarget('assertAttribute', stringLiteral(name), ...expected.slice(0, 1).map(wordsOf)),
    style: () => forEach((words) => onTarget('assertStyle', stringLiteral(name), words)),
    count: () => onTarget('assertCount', total()),
    only: () =>
      `${onTarget('assertCount', String(expected.length))}\n${forEach((words) => onTarget('assertText', words, ...anyMatch))}`,
    each: () => forEach((words) => onTarget('assertEach', words)),
    order: () => onTarget('assertOrder', `[${required(expected).map(wordsOf).join(', ')}]`),
    ascending: () => onTarget('assertSorted', "'ascending'", stringLiteral(as ?? 'text')),
    descending: () => onTarget('assertSorted', "'descending'", stringLiteral(as ?? 'text')),
    greater: () => onTarget('assertNumber', total(), "'greater'"),
    less: () => onTarget('assertNumber', total(), "'less'"),
    url: () => (not ? contains('getURL()') : forEach((words) => call('assertURL', words))),
    title: () => forEach((words) => call('assertTitle', words)),
    appeared: () => forEach((words) => call('assertAppeared', words)),
    fileName: () => (expected.length > 0 ? contains('getDownload().name') : 'getDownload();'),
    fileText: () => contains('getDownload().text'),
  };
  return { code: bodies[is](), before: earlier[0] && read(earlier[0]) };
}

function required(expected: Operand[]): Operand[] {
  if (expected.length === 0) throw new InvalidAnswer('A check lacks its expected value.');
  return expected;
}

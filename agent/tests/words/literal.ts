// The grammar of the steps that need no model. docs/guides/running-tests.md lists its forms.
import { type Slot, type WordingOptions, wordingOf } from './wording.ts';

/** A step so plain that it needs no model. Texts may hold placeholders. */
export type LiteralAction =
  | { verb: 'visit'; address: string }
  | { verb: 'reload' | 'goBack' }
  | { verb: 'press'; key: string; orButton?: string }
  | { verb: 'click' | 'doubleClick' | 'hover' | 'check' | 'uncheck'; name: string; role?: string }
  | { verb: 'fill' | 'selectOption' | 'upload'; name: string; value: string };

export interface LiteralCheck {
  kind: 'shown' | 'notShown' | 'url';
  text: string;
  /** Its words allow that it was so before the action. */
  mayHaveHeld: boolean;
}

export type Parts = Record<string, string | undefined>;

/** In these patterns, `<name>` is a value of the step, and words in [brackets] may be left out. */
export function form(pattern: string): RegExp {
  const source = pattern
    .replaceAll('[', '(?:')
    .replaceAll(']', ')?')
    .replace(/(?<!\(\?)<(\w+)>/g, '\\{\\{(?<$1>\\d+)\\}\\}');
  return new RegExp(`^(?:(?:given|when|then|and|but|now|i) )*(?:${source})$`);
}

const control =
  '[the ][(?<kind>button|link|tab) ]<name>[ (?<role>button|link|tab|menu item|checkbox|radio button|radio|option)]';
export const field =
  '[the ][field ]<name>[ (?:field|box|input|text ?box|text field|text area|dropdown|drop-down|list|menu|select)]';
const box = '[the ][checkbox ]<name>[ (?:checkbox|check box|box|option|radio button|radio)]';

const keys =
  /^((control|ctrl|shift|alt|meta|cmd)\+)+\w+$|^(enter|return|tab|escape|esc|space|backspace|delete|home|end|page ?(up|down)|arrow ?(up|down|left|right)|f\d\d?)$/i;
const keyNames: Parts = { return: 'Enter', esc: 'Escape', ctrl: 'Control', cmd: 'Meta' };

function chord(key: string): string {
  const named = (part: string): string =>
    keyNames[part] ??
    (part.length === 1 ? part : part.replace(/^.|(?<=^arrow|^page)./g, (letter) => letter.toUpperCase()));
  return key.toLowerCase().replaceAll(' ', '').split('+').map(named).join('+');
}

const onControl =
  (verb: 'click' | 'doubleClick' | 'hover' | 'check' | 'uncheck') =>
  ({ name = '', kind, role = kind }: Parts): LiteralAction => ({
    verb,
    name,
    role: role?.replace(' button', '').replace(' ', ''),
  });

const onField =
  (verb: 'fill' | 'selectOption' | 'upload') =>
  ({ name = '', value = '' }: Parts): LiteralAction => ({ verb, name, value });

const actions: [RegExp, (parts: Parts) => LiteralAction | undefined][] = [
  [
    form('(?:visit|open|go to|navigate to|browse to|load|am on) [the ][(?:page|url) ]<address>[ page]'),
    ({ address = '' }) => (/^(\/|https?:\/\/)/i.test(address) ? { verb: 'visit', address } : undefined),
  ],
  [form('(?:reload|refresh)[ the page]'), () => ({ verb: 'reload' })],
  [form('go back'), () => ({ verb: 'goBack' })],
  [
    form('(?:press|hit) [the ](?:<key>|(?<word>(?:\\w|\\+| (?!key))+))(?<isKey> key)?'),
    ({ key, word = key ?? '', isKey }) =>
      keys.test(word) || (isKey && word.length === 1)
        ? { verb: 'press', key: chord(word), orButton: isKey ? undefined : key }
        : undefined,
  ],
  [form(`(?:click|tap|press|hit|follow)[ on] ${control}`), onControl('click')],
  [form(`double(?:-| )?click[ on] ${control}`), onControl('doubleClick')],
  [form(`hover[ over| on] ${control}`), onControl('hover')],
  [form(`(?:check|tick) ${box}`), onControl('check')],
  [form(`(?:uncheck|untick) ${box}`), onControl('uncheck')],
  [form(`(?:type|enter|input|write|put|fill[ in]) <value> (?:into|in|in to|as|for) ${field}`), onField('fill')],
  [form(`(?:fill[ in| out]) ${field} with <value>`), onField('fill')],
  [form(`(?:clear|empty) ${field}`), onField('fill')],
  [form(`(?:select|choose|pick) [the ][option ]<value>[ option] (?:in|from|for|as) ${field}`), onField('selectOption')],
  [form(`(?:upload|attach) [the ][file ]<value> (?:to|in|into|as) ${field}`), onField('upload')],
];

export const verify = '[(?:verify|check|assert|ensure|confirm|validate|expect|make sure|see)[ that] ]';
const subject = '[the ][(?:text|message) ]<text>[ text| message]';
const shown = '(?:shown|visible|displayed|present)';
export const onPage = '[ on[ the] (?:page|screen)]';

const checks: [RegExp, LiteralCheck['kind'], mayHaveHeld?: boolean][] = [
  [form(`${verify}${subject} (?:is|are|should be|to be) still ${shown}${onPage}`), 'shown', true],
  [form(`${verify}[the ]page still (?:shows|contains|displays) ${subject}`), 'shown', true],
  [form(`${verify}${subject} (?:(?:is|are|should be|to be)[ now] ${shown}|[should ]appears?|shows)${onPage}`), 'shown'],
  [
    form(
      `${verify}(?:[the ]page (?:shows|contains|displays|should (?:show|contain))|[i |you ][should ]see) ${subject}`,
    ),
    'shown',
  ],
  [
    form(
      `${verify}${subject} (?:(?:is no longer|should no longer be) ${shown}|is (?:gone|hidden|absent)|disappears)${onPage}`,
    ),
    'notShown',
  ],
  [
    form(
      `${verify}${subject} (?:(?:is[ still] not|are not|isn't|should not be) ${shown}|(?:does not|doesn't|should not) appear)${onPage}`,
    ),
    'notShown',
    true,
  ],
  [
    form(
      `${verify}(?:[the ]page (?:does not|doesn't|should not) (?:show|contain|display)|[i |you ](?:should|do) not see) ${subject}`,
    ),
    'notShown',
    true,
  ],
  [form(`${verify}[the ]url (?:contains|includes|should contain) <text>`), 'url'],
];

export function literalAction(text: string, options?: WordingOptions): LiteralAction | undefined {
  const { pattern, slots } = wordingOf(text, options);
  for (const [shape, build] of actions) {
    const parts = partsOf(shape, pattern, slots);
    const action = parts && parts.name !== '' && build(parts);
    if (action) return action;
  }
  return undefined;
}

export function literalCheck(text: string, options?: WordingOptions): LiteralCheck | undefined {
  const { pattern, slots } = wordingOf(text, options);
  for (const [shape, kind, mayHaveHeld = false] of checks) {
    const value = partsOf(shape, pattern, slots)?.text;
    if (value?.trim()) return { kind, text: value, mayHaveHeld };
  }
  return undefined;
}

export function partsOf(shape: RegExp, pattern: string, slots: Slot[]): Parts | undefined {
  const match = shape.exec(pattern);
  if (!match) return undefined;
  const parts = Object.entries(match.groups ?? {});
  return Object.fromEntries(
    parts.map(([name, part]) => [name, Number(part) > 0 ? slots[Number(part) - 1]?.text : part]),
  );
}

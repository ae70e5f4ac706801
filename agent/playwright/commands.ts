// What each of our commands is in Playwright. The names that are not Playwright's are those of template/support.ts.
import { millisecondsOf } from '../../sdk/duration.ts';
import { Untranslatable, valueSource } from './text.ts';

/** A call of a command, with its arguments translated. */
export interface Call {
  page: string;
  /** The source of each argument that is not an option. */
  args: string[];
  /** The value of each that is a constant. */
  constants: unknown[];
  has(option: string): boolean;
  /** The first argument as a locator of all visible matches, of the one that is meant, and of hidden ones too. */
  all(): string;
  one(index?: number): string;
  every(): string;
  /** The first argument as an address. */
  address(): string;
  /** The test's variable of this name. */
  variable(name: string): string | undefined;
}

type Translation = (call: Call) => string;

const innerText = '{ useInnerText: true }';

const onElement =
  (method: string, options?: string): Translation =>
  ({ one, args }) =>
    `await ${one()}.${method}(${options ?? args.slice(1).join(', ')})`;

/** `flag` is the position of the argument that negates the assertion. */
const holds =
  (matcher: (call: Call) => string, flag?: number): Translation =>
  (call) =>
    `await expect(${call.one()})${flag !== undefined && call.constants[flag] === false ? '.not' : ''}.${matcher(call)}`;

const wordsOf = ({ args, has }: Call, at: number): string => `words(${args[at]}${has('ignoreCase') ? ", 'i'" : ''})`;
const pageShows =
  (not: string): Translation =>
  (call) =>
    `await expect(${call.page}.locator('body'))${not}.toContainText(${wordsOf(call, 0)}, ${innerText})`;
const hasAddress: Translation = ({ page, args }) => `await expect(${page}).toHaveURL(containing(${args[0]}))`;
const isVisible: Translation = ({ all }) => `await expect(${all()}.first()).toBeVisible()`;
const isHidden: Translation = ({ all }) => `await expect(${all()}).toHaveCount(0)`;
const waits: Translation = ({ page }) => `await settled(${page})`;
const reads: Translation = ({ all }) => `await textOf(${all()})`;

function nameIn({ constants: [name] }: Call): string {
  if (typeof name === 'string') return name;
  throw new Untranslatable('it works out the name of a value while it runs');
}

function showsNumber({ all, args, constants }: Call): string {
  const [, given, comparison = 'equal'] = constants;
  const isPlain = typeof given === 'number' || (typeof given === 'string' && /^-?\d+(\.\d\d?)?$/.test(given));
  const number = isPlain
    ? String(Number(given))
    : `numberIn(${typeof given === 'string' ? args[1] : `String(${args[1]})`})`;
  if (comparison === 'greater' || comparison === 'less')
    return `await expect.poll(async () => numberIn(await textOf(${all()}))).toBe${comparison === 'less' ? 'Less' : 'Greater'}Than(${number})`;
  const numbers = `await expect.poll(() => numbersOf(${all()}))`;
  if (comparison === 'different') return `${numbers}.not.toEqual([]);\n${numbers}.not.toContain(${number})`;
  return isPlain || typeof given === 'string'
    ? `${numbers}.toContain(${number})`
    : `${numbers}.toContainEqual(expect.closeTo(${number}))`;
}

function hasState({ one, constants: [, state, wanted] }: Call): string {
  const native = {
    expanded: '[open] > summary',
    selected: ':checked',
    invalid: ':user-invalid',
    required: ':required',
    readonly: '[readonly]',
  }[String(state)];
  const selector = [`[aria-${state}]:not([aria-${state}=false])`, native].filter(Boolean).join(', ');
  return `await expect.poll(() => ${one()}.evaluate((element) => element.matches('${selector}'))).toBe(${wanted !== false})`;
}

function hasStyle({ one, args, constants: [, property, value] }: Call): string {
  if (String(property).endsWith('color') && /^[a-z]+$/.test(String(value)))
    throw new Untranslatable(`"${value}" stands for any shade of it, and toHaveCSS takes one`);
  return `await expect(${one()}).toHaveCSS(${args[1]}, ${value === 'bold' ? '/^[6-9]00$/' : `containing(${args[2]})`})`;
}

export const translations: Record<string, Translation> = {
  navigate: ({ page, address }) => `await ${page}.goto(${address()})`,
  reload: ({ page }) => `await ${page}.reload()`,
  goBack: ({ page }) => `await ${page}.goBack()`,
  goForward: ({ page }) => `await ${page}.goForward()`,
  getURL: ({ page }) => `${page}.url()`,
  getTitle: ({ page }) => `await ${page}.title()`,
  switchTab: ({ page, args }) => `${page} = ${page}.context().pages()[${args[0]}]`,

  click: onElement('click'),
  clickN: ({ every, args }) => `await ${every()}.nth(${args[1]}).click()`,
  doubleClick: onElement('dblclick'),
  rightClick: onElement('click', "{ button: 'right' }"),
  hover: onElement('hover'),
  focus: onElement('focus'),
  check: onElement('check'),
  uncheck: onElement('uncheck'),
  fill: onElement('fill'),
  selectOption: onElement('selectOption'),
  sendKeysToElement: onElement('pressSequentially'),
  scrollIntoView: onElement('scrollIntoViewIfNeeded'),
  scrollToBottom: ({ page }) => `await ${page}.mouse.wheel(0, 1_000_000)`,
  sendKeys: ({ page, args }) => `await ${page}.keyboard.type(${args[0]})`,
  press: ({ page, args }) => `await ${page}.keyboard.press(${args[0]})`,
  dragAndDropBySelectors: ({ one }) => `await ${one()}.dragTo(${one(1)})`,
  upload: ({ every, args }) => `await ${every()}.setInputFiles(fileNamed(${args[1]}))`,

  waitForSettled: waits,
  waitForNetworkIdle: waits,
  waitVisible: isVisible,
  waitHidden: isHidden,
  waitReady: ({ every }) => `await expect(${every()}.first()).toBeAttached()`,
  waitForText: ({ page, args }) =>
    `await expect(${page}.locator('body')).toContainText(${args[0]}, { ignoreCase: true })`,
  waitForURL: hasAddress,
  sleep: ({ page, constants: [time] }) => `await ${page}.waitForTimeout(${millisecondsOf(time as string | number)})`,

  text: reads,
  getInnerText: reads,
  getTexts: ({ all }) => `await textsOf(${all()})`,
  getElementInnerTextN: ({ every, args }) => `await textOf(${every()}.nth(${args[1]}))`,
  getElementValueN: ({ every, args }) => `await ${every()}.nth(${args[1]}).inputValue()`,
  getAttribute: onElement('getAttribute'),
  getNumber: ({ all }) => `numberIn(await textOf(${all()}))`,
  getNumbers: ({ all }) => `(await textsOf(${all()})).map(numberIn)`,
  getDuration: ({ all }) => `durationIn(await textOf(${all()}))`,
  isShown: ({ all }) => `await ${all()}.first().isVisible()`,
  isElementPresent: ({ every }) => `await ${every()}.count() > 0`,
  countElements: ({ every }) => `await ${every()}.count()`,
  getDownload: ({ page }) => `await lastDownload(${page})`,
  evaluateJS: ({ page, args }) => `await ${page}.evaluate(${args[0]})`,
  request: ({ page, args }) => `await request(${[page, ...args].join(', ')})`,

  remember: (call) => `${valueSource(nameIn(call))} = String(${call.args[1]})`,
  getValue: (call) => call.variable(nameIn(call)) ?? valueSource(nameIn(call)),
  getSecret: ({ args }) => `secret(${args[0]})`,
  totp: ({ args }) => `totp(${args[0]})`,
  log: ({ args }) => `console.log(${args.join(', ')})`,

  assertShown: pageShows(''),
  assertAppeared: pageShows(''),
  assertNotShown: pageShows('.not'),
  assertText: (call) =>
    call.constants[1] === ''
      ? `await expect(${call.one()}).toHaveText('')`
      : call.has('anyMatch')
        ? `await expect(${call.all()}).toContainText([${wordsOf(call, 1)}], ${innerText})`
        : `await expect(${call.one()}).toContainText(${wordsOf(call, 1)}, ${innerText})`,
  assertNoText: (call) =>
    `${isVisible(call)};\nawait expect(${call.all()}).not.${call.constants[1] === '' ? "toHaveText([''])" : `toContainText([${wordsOf(call, 1)}], ${innerText})`}`,
  assertEach: (call) =>
    `${isVisible(call)};\nawait expect(${call.all()}.filter({ hasNotText: ${call.args[1]} })).toHaveCount(0)`,
  assertOrder: ({ all, args }) =>
    `await expect(${all()}).toContainText(${args[1]}.map((text) => words(text)), ${innerText})`,
  assertSorted: ({ all, args }) => `await expectSorted(${[all(), ...args.slice(1)].join(', ')})`,
  assertVisible: (call) => (call.has('anyMatch') ? isVisible(call) : `await expect(${call.one()}).toBeVisible()`),
  assertHidden: isHidden,
  assertCount: ({ all, args }) => `await expect(${all()}).toHaveCount(${args[1]})`,
  assertValue: ({ one, args, constants: [selector] }) =>
    /role=(combobox|listbox)|^select\b/.test(String(selector))
      ? `await expect.poll(() => textOf(${one()})).toBe(${args[1]})`
      : `await expect(${one()}).toHaveValue(${args[1]})`,
  assertChecked: holds(() => 'toBeChecked()', 1),
  assertEnabled: holds(() => 'toBeEnabled()', 1),
  assertFocused: holds(() => 'toBeFocused()', 1),
  assertAttribute: holds(
    ({ args: [, name, part] }) => `toHaveAttribute(${name}${part ? `, containing(${part})` : ''})`,
  ),
  assertState: hasState,
  assertStyle: hasStyle,
  assertNumber: showsNumber,
  assertDate: ({ all, args, constants }) =>
    `await expect.poll(async () => (await textsOf(${all()})).join('\\n'))${constants[2] === false ? '.not' : ''}.toMatch(date(${args[1]}))`,
  assertDuration: ({ all, args }) =>
    `await expect.poll(async () => (await textsOf(${all()})).map(durationIn)).toContain(${args[1]})`,
  assertURL: hasAddress,
  assertTitle: ({ page, args }) => `await expect(${page}).toHaveTitle(containing(${args[0]}))`,
  assertThat: ({ args }) => `expect(${args.join(', ')}).toBeTruthy()`,
};

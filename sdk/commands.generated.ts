// Written by `npm run generate` from the server's command definitions. Do not edit.

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Every command takes these, and ignores those that do not concern it. */
export interface CommandOptions {
  /** The `timeout:` option. */
  timeout?: string | number;
  /** The `withoutTimeout` option. */
  withoutTimeout?: boolean;
  /** The `iframe:` option. */
  iframe?: string | string[];
  /** The `strict` option. */
  strict?: boolean;
  /** The `waitForNetworkIdle?` option. */
  waitForNetworkIdle?: boolean | string | number;
  /** The `ignoreNavigationErrors` option. */
  ignoreNavigationErrors?: boolean;
  /** The `secretArgs` option. */
  secretArgs?: boolean;
  /** The `selector:` option. */
  selector?: string;
  /** The `includeInvisible` option. */
  includeInvisible?: boolean;
  /** The `allowTags:` option. */
  allowTags?: string | string[];
  /** The `allowAttributes:` option. */
  allowAttributes?: string | string[];
  /** The `maxChars:` option. */
  maxChars?: number;
  /** The `format:` option. */
  format?: 'jpeg' | 'png';
  /** The `viewport` option. */
  viewport?: boolean;
  /** The `maskSecrets` option. */
  maskSecrets?: boolean;
}

export interface Commands<Options> {
  /**
   * Calls `navigate`.
   * @param url
   */
  navigate(url: string, options?: Options): Promise<void>;
  /**
   * Calls `navigateStatus`.
   * @param url
   */
  navigateStatus(url: string, options?: Options): Promise<number>;
  /**
   * Calls `navigateResponse`.
   * @param url
   */
  navigateResponse(url: string, options?: Options): Promise<Json>;
  /** Calls `reload`. */
  reload(options?: Options): Promise<void>;
  /** Calls `getURL`. */
  getURL(options?: Options): Promise<string>;
  /** Calls `logURL`. */
  logURL(options?: Options): Promise<string>;
  /**
   * Calls `sleep`.
   * @param duration
   */
  sleep(duration: string | number, options?: Options): Promise<void>;
  /**
   * Calls `waitReady`.
   * @param selector
   */
  waitReady(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `waitVisible`.
   * @param selector
   */
  waitVisible(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `waitForText`.
   * @param text
   */
  waitForText(text: string, options?: Options): Promise<void>;
  /**
   * Calls `waitForHtml`.
   * @param text
   */
  waitForHtml(text: string, options?: Options): Promise<void>;
  /** Calls `waitForNetworkIdle`. */
  waitForNetworkIdle(options?: Options): Promise<void>;
  /**
   * Calls `waitForNetworkIdle`.
   * @param duration
   */
  waitForNetworkIdle(duration?: string | number, options?: Options): Promise<void>;
  /**
   * Calls `isTextPresent`.
   * @param text
   */
  isTextPresent(text: string, options?: Options): Promise<boolean>;
  /**
   * Calls `isElementPresent`.
   * @param selector
   */
  isElementPresent(selector: string, options?: Options): Promise<boolean>;
  /**
   * Calls `countElements`.
   * @param selector
   */
  countElements(selector: string, options?: Options): Promise<number>;
  /**
   * Calls `text`.
   * @param selector
   */
  text(selector: string, options?: Options): Promise<string>;
  /**
   * Calls `getInnerText`.
   * @param selector
   */
  getInnerText(selector: string, options?: Options): Promise<string>;
  /**
   * Calls `getElementInnerTextN`.
   * @param selector
   * @param index
   */
  getElementInnerTextN(selector: string, index: number, options?: Options): Promise<string>;
  /**
   * Calls `getElementValueN`.
   * @param selector
   * @param index
   */
  getElementValueN(selector: string, index: number, options?: Options): Promise<string>;
  /**
   * Calls `getInnerHtml`.
   * @param selector
   */
  getInnerHtml(selector: string, options?: Options): Promise<string>;
  /**
   * Calls `getOuterHtml`.
   * @param selector
   */
  getOuterHtml(selector: string, options?: Options): Promise<string>;
  /**
   * Calls `getElementCoords`.
   * @param selector
   */
  getElementCoords(selector: string, options?: Options): Promise<Json>;
  /**
   * Calls `click`.
   * @param selector
   */
  click(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `clickN`.
   * @param selector
   * @param index
   */
  clickN(selector: string, index: number, options?: Options): Promise<void>;
  /**
   * Calls `sendKeys`.
   * @param keys
   */
  sendKeys(keys: string, options?: Options): Promise<void>;
  /**
   * Calls `sendKeysToElement`.
   * @param selector
   * @param keys
   */
  sendKeysToElement(selector: string, keys: string, options?: Options): Promise<void>;
  /**
   * Calls `setValueN`.
   * @param selector
   * @param index
   * @param value
   */
  setValueN(selector: string, index: number, value: string, options?: Options): Promise<void>;
  /**
   * Calls `submit`.
   * @param selector
   */
  submit(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `dragAndDropBySelectors`.
   * @param from
   * @param to
   */
  dragAndDropBySelectors(from: string, to: string, options?: Options): Promise<void>;
  /**
   * Calls `scrollIntoView`.
   * @param selector
   */
  scrollIntoView(selector: string, options?: Options): Promise<void>;
  /** Calls `scrollToBottom`. */
  scrollToBottom(options?: Options): Promise<void>;
  /**
   * Calls `evaluateJS`.
   * @param source
   */
  evaluateJS(source: string, options?: Options): Promise<Json>;
  /** Calls `readability`. */
  readability(options?: Options): Promise<string>;
  /**
   * Calls `fill`.
   * @param selector
   * @param text
   */
  fill(selector: string, text: string, options?: Options): Promise<void>;
  /**
   * Calls `press`.
   * @param chord
   */
  press(chord: string, options?: Options): Promise<void>;
  /**
   * Calls `selectOption`.
   * @param selector
   * @param option
   */
  selectOption(selector: string, option: string, options?: Options): Promise<void>;
  /**
   * Calls `check`.
   * @param selector
   */
  check(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `uncheck`.
   * @param selector
   */
  uncheck(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `hover`.
   * @param selector
   */
  hover(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `doubleClick`.
   * @param selector
   */
  doubleClick(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `rightClick`.
   * @param selector
   */
  rightClick(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `uploadFile`.
   * @param selector
   * @param name
   * @param base64
   */
  uploadFile(selector: string, name: string, base64: string, options?: Options): Promise<void>;
  /** Calls `goBack`. */
  goBack(options?: Options): Promise<void>;
  /** Calls `goForward`. */
  goForward(options?: Options): Promise<void>;
  /** Calls `getTitle`. */
  getTitle(options?: Options): Promise<string>;
  /**
   * Calls `getAttribute`.
   * @param selector
   * @param name
   */
  getAttribute(selector: string, name: string, options?: Options): Promise<string | null>;
  /**
   * Calls `waitHidden`.
   * @param selector
   */
  waitHidden(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `waitForURL`.
   * @param part
   */
  waitForURL(part: string, options?: Options): Promise<void>;
  /** Calls `waitForSettled`. */
  waitForSettled(options?: Options): Promise<void>;
  /** Calls `listTabs`. */
  listTabs(options?: Options): Promise<Json>;
  /**
   * Calls `switchTab`.
   * @param index
   */
  switchTab(index: number, options?: Options): Promise<void>;
  /** Calls `closeTab`. */
  closeTab(options?: Options): Promise<void>;
  /**
   * Calls `onDialog`.
   * @param answer
   */
  onDialog(answer: string, options?: Options): Promise<void>;
  /**
   * Calls `onDialog`.
   * @param answer
   * @param promptText
   */
  onDialog(answer: string, promptText?: string, options?: Options): Promise<void>;
  /** Calls `snapshot`. */
  snapshot(options?: Options): Promise<string>;
  /** Calls `getConsoleMessages`. */
  getConsoleMessages(
    options?: Options,
  ): Promise<{ level: 'debug' | 'log' | 'info' | 'warning' | 'error'; text: string }[]>;
  /** Calls `getNetworkRequests`. */
  getNetworkRequests(
    options?: Options,
  ): Promise<{ method: string; url: string; status: number; failure?: string; type: string; sequence: number }[]>;
  /**
   * Calls `getTexts`.
   * @param selector
   */
  getTexts(selector: string, options?: Options): Promise<string[]>;
  /** Calls `watchText`. */
  watchText(options?: Options): Promise<void>;
  /** Calls `getAppearedText`. */
  getAppearedText(options?: Options): Promise<string[]>;
  /**
   * Calls `assertText`.
   * @param selector
   * @param text
   */
  assertText(selector: string, text: string, options?: Options): Promise<void>;
  /**
   * Calls `assertNoText`.
   * @param selector
   * @param text
   */
  assertNoText(selector: string, text: string, options?: Options): Promise<void>;
  /**
   * Calls `assertVisible`.
   * @param selector
   */
  assertVisible(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `assertHidden`.
   * @param selector
   */
  assertHidden(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `assertValue`.
   * @param selector
   * @param value
   */
  assertValue(selector: string, value: string, options?: Options): Promise<void>;
  /**
   * Calls `assertChecked`.
   * @param selector
   */
  assertChecked(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `assertChecked`.
   * @param selector
   * @param expected
   */
  assertChecked(selector: string, expected?: boolean, options?: Options): Promise<void>;
  /**
   * Calls `assertEnabled`.
   * @param selector
   */
  assertEnabled(selector: string, options?: Options): Promise<void>;
  /**
   * Calls `assertEnabled`.
   * @param selector
   * @param expected
   */
  assertEnabled(selector: string, expected?: boolean, options?: Options): Promise<void>;
  /**
   * Calls `assertCount`.
   * @param selector
   * @param count
   */
  assertCount(selector: string, count: number, options?: Options): Promise<void>;
  /**
   * Calls `assertURL`.
   * @param part
   */
  assertURL(part: string, options?: Options): Promise<void>;
  /** Calls `markdown`. */
  markdown(options?: Options): Promise<string>;
  /** Calls `getStorageState`. */
  getStorageState(options?: Options): Promise<{
    cookies: {
      name: string;
      value: string;
      domain: string;
      path?: string;
      httpOnly?: boolean;
      secure?: boolean;
      sameSite?: 'Strict' | 'Lax' | 'None';
      expires?: number;
    }[];
    origins: {
      origin: string;
      localStorage: { name: string; value: string }[];
      sessionStorage?: { name: string; value: string }[];
    }[];
  }>;
  /**
   * Calls `totp`.
   * @param secret
   */
  totp(secret: string, options?: Options): Promise<string>;
}

/** An object at `optionsFrom` or later among a method's arguments is its options. */
export const commandShapes: Record<string, { optionsFrom: number; returnsValue: boolean }> = {
  navigate: { optionsFrom: 1, returnsValue: false },
  navigateStatus: { optionsFrom: 1, returnsValue: true },
  navigateResponse: { optionsFrom: 1, returnsValue: true },
  reload: { optionsFrom: 0, returnsValue: false },
  getURL: { optionsFrom: 0, returnsValue: true },
  logURL: { optionsFrom: 0, returnsValue: true },
  sleep: { optionsFrom: 1, returnsValue: false },
  waitReady: { optionsFrom: 1, returnsValue: false },
  waitVisible: { optionsFrom: 1, returnsValue: false },
  waitForText: { optionsFrom: 1, returnsValue: false },
  waitForHtml: { optionsFrom: 1, returnsValue: false },
  waitForNetworkIdle: { optionsFrom: 0, returnsValue: false },
  isTextPresent: { optionsFrom: 1, returnsValue: true },
  isElementPresent: { optionsFrom: 1, returnsValue: true },
  countElements: { optionsFrom: 1, returnsValue: true },
  text: { optionsFrom: 1, returnsValue: true },
  getInnerText: { optionsFrom: 1, returnsValue: true },
  getElementInnerTextN: { optionsFrom: 2, returnsValue: true },
  getElementValueN: { optionsFrom: 2, returnsValue: true },
  getInnerHtml: { optionsFrom: 1, returnsValue: true },
  getOuterHtml: { optionsFrom: 1, returnsValue: true },
  getElementCoords: { optionsFrom: 1, returnsValue: true },
  click: { optionsFrom: 1, returnsValue: false },
  clickN: { optionsFrom: 2, returnsValue: false },
  sendKeys: { optionsFrom: 1, returnsValue: false },
  sendKeysToElement: { optionsFrom: 2, returnsValue: false },
  setValueN: { optionsFrom: 3, returnsValue: false },
  submit: { optionsFrom: 1, returnsValue: false },
  dragAndDropBySelectors: { optionsFrom: 2, returnsValue: false },
  scrollIntoView: { optionsFrom: 1, returnsValue: false },
  scrollToBottom: { optionsFrom: 0, returnsValue: false },
  evaluateJS: { optionsFrom: 1, returnsValue: true },
  readability: { optionsFrom: 0, returnsValue: true },
  fill: { optionsFrom: 2, returnsValue: false },
  press: { optionsFrom: 1, returnsValue: false },
  selectOption: { optionsFrom: 2, returnsValue: false },
  check: { optionsFrom: 1, returnsValue: false },
  uncheck: { optionsFrom: 1, returnsValue: false },
  hover: { optionsFrom: 1, returnsValue: false },
  doubleClick: { optionsFrom: 1, returnsValue: false },
  rightClick: { optionsFrom: 1, returnsValue: false },
  uploadFile: { optionsFrom: 3, returnsValue: false },
  goBack: { optionsFrom: 0, returnsValue: false },
  goForward: { optionsFrom: 0, returnsValue: false },
  getTitle: { optionsFrom: 0, returnsValue: true },
  getAttribute: { optionsFrom: 2, returnsValue: true },
  waitHidden: { optionsFrom: 1, returnsValue: false },
  waitForURL: { optionsFrom: 1, returnsValue: false },
  waitForSettled: { optionsFrom: 0, returnsValue: false },
  listTabs: { optionsFrom: 0, returnsValue: true },
  switchTab: { optionsFrom: 1, returnsValue: false },
  closeTab: { optionsFrom: 0, returnsValue: false },
  onDialog: { optionsFrom: 1, returnsValue: false },
  snapshot: { optionsFrom: 0, returnsValue: true },
  getConsoleMessages: { optionsFrom: 0, returnsValue: true },
  getNetworkRequests: { optionsFrom: 0, returnsValue: true },
  getTexts: { optionsFrom: 1, returnsValue: true },
  watchText: { optionsFrom: 0, returnsValue: false },
  getAppearedText: { optionsFrom: 0, returnsValue: true },
  assertText: { optionsFrom: 2, returnsValue: false },
  assertNoText: { optionsFrom: 2, returnsValue: false },
  assertVisible: { optionsFrom: 1, returnsValue: false },
  assertHidden: { optionsFrom: 1, returnsValue: false },
  assertValue: { optionsFrom: 2, returnsValue: false },
  assertChecked: { optionsFrom: 1, returnsValue: false },
  assertEnabled: { optionsFrom: 1, returnsValue: false },
  assertCount: { optionsFrom: 2, returnsValue: false },
  assertURL: { optionsFrom: 1, returnsValue: false },
  markdown: { optionsFrom: 0, returnsValue: true },
  getStorageState: { optionsFrom: 0, returnsValue: true },
  totp: { optionsFrom: 1, returnsValue: true },
};

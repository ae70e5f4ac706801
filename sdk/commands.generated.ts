// Written by `npm run generate`. Edit the definitions in the source, not this file.

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Every command takes these. */
export interface CommandOptions {
  /** The time limit of this call. `0` tries once. */
  timeout?: string | number;
  /** Leaves only the program's own time limit. */
  withoutTimeout?: boolean;
  /** Runs the command in that frame. For a frame in a frame, list both, outermost first. */
  iframe?: string[] | string;
  /** Makes several visible matches an error. */
  strict?: boolean;
  /** Allows several visible matches in a program that is strict. */
  anyMatch?: boolean;
  /** Afterwards, waits for that much network silence (500ms by default). Not getting it is only logged. */
  waitForNetworkIdle?: boolean | string | number;
  /** Masks the arguments in errors and in the trace. */
  secretArgs?: boolean;
}

/** The options that only some commands take. */
export interface OwnOptions {
  navigate: {
    /** How far the page must get: its first bytes, its HTML, `load` (the default), or that and 500ms of silence. */
    waitUntil?: 'commit' | 'domcontentloaded' | 'load' | 'networkidle';
    /** Sent as the address that the visitor comes from. */
    referer?: string;
    /** Succeeds although the navigation was aborted, and the page was not opened. */
    ignoreNavigationErrors?: boolean;
  };
  navigateStatus: {
    /** How far the page must get: its first bytes, its HTML, `load` (the default), or that and 500ms of silence. */
    waitUntil?: 'commit' | 'domcontentloaded' | 'load' | 'networkidle';
    /** Sent as the address that the visitor comes from. */
    referer?: string;
    /** Succeeds although the navigation was aborted, and the page was not opened. */
    ignoreNavigationErrors?: boolean;
  };
  navigateResponse: {
    /** How far the page must get: its first bytes, its HTML, `load` (the default), or that and 500ms of silence. */
    waitUntil?: 'commit' | 'domcontentloaded' | 'load' | 'networkidle';
    /** Sent as the address that the visitor comes from. */
    referer?: string;
    /** Succeeds although the navigation was aborted, and the page was not opened. */
    ignoreNavigationErrors?: boolean;
  };
  reload: {
    /** How far the page must get: its first bytes, its HTML, `load` (the default), or that and 500ms of silence. */
    waitUntil?: 'commit' | 'domcontentloaded' | 'load' | 'networkidle';
  };
  goBack: {
    /** How far the page must get: its first bytes, its HTML, `load` (the default), or that and 500ms of silence. */
    waitUntil?: 'commit' | 'domcontentloaded' | 'load' | 'networkidle';
  };
  goForward: {
    /** How far the page must get: its first bytes, its HTML, `load` (the default), or that and 500ms of silence. */
    waitUntil?: 'commit' | 'domcontentloaded' | 'load' | 'networkidle';
  };
  click: {
    /** The point of the element, in pixels from its top left corner inside the border. By default its middle. */
    position?: { x: number; y: number };
    /** Does not wait for it to be enabled, at rest and uncovered. Whatever is on top gets the input. */
    force?: boolean;
    /** Only waits until it could act, and sends no input. */
    trial?: boolean;
    /** Keys to hold down meanwhile. */
    modifiers?:
      | ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
      | 'Alt'
      | 'Control'
      | 'ControlOrMeta'
      | 'Meta'
      | 'Shift';
    /** How long the button is held down. By default not at all. */
    delay?: string | number;
    /**
     * Holds the button for up to this long, so that the page can take in a field that lost the focus. With
     * `trackTimers`, it lets go once the page is idle.
     */
    holdWhileBusy?: string | number;
    /** `left` if left out. */
    button?: 'left' | 'right' | 'middle';
    /** 2 makes a double click, and 3 a triple one. */
    clickCount?: number;
  };
  clickN: {
    /** The point of the element, in pixels from its top left corner inside the border. By default its middle. */
    position?: { x: number; y: number };
    /** Does not wait for it to be enabled, at rest and uncovered. Whatever is on top gets the input. */
    force?: boolean;
    /** Only waits until it could act, and sends no input. */
    trial?: boolean;
    /** Keys to hold down meanwhile. */
    modifiers?:
      | ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
      | 'Alt'
      | 'Control'
      | 'ControlOrMeta'
      | 'Meta'
      | 'Shift';
    /** How long the button is held down. By default not at all. */
    delay?: string | number;
    /**
     * Holds the button for up to this long, so that the page can take in a field that lost the focus. With
     * `trackTimers`, it lets go once the page is idle.
     */
    holdWhileBusy?: string | number;
    /** `left` if left out. */
    button?: 'left' | 'right' | 'middle';
    /** 2 makes a double click, and 3 a triple one. */
    clickCount?: number;
  };
  doubleClick: {
    /** The point of the element, in pixels from its top left corner inside the border. By default its middle. */
    position?: { x: number; y: number };
    /** Does not wait for it to be enabled, at rest and uncovered. Whatever is on top gets the input. */
    force?: boolean;
    /** Only waits until it could act, and sends no input. */
    trial?: boolean;
    /** Keys to hold down meanwhile. */
    modifiers?:
      | ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
      | 'Alt'
      | 'Control'
      | 'ControlOrMeta'
      | 'Meta'
      | 'Shift';
    /** How long the button is held down. By default not at all. */
    delay?: string | number;
    /**
     * Holds the button for up to this long, so that the page can take in a field that lost the focus. With
     * `trackTimers`, it lets go once the page is idle.
     */
    holdWhileBusy?: string | number;
    /** `left` if left out. */
    button?: 'left' | 'right' | 'middle';
  };
  rightClick: {
    /** The point of the element, in pixels from its top left corner inside the border. By default its middle. */
    position?: { x: number; y: number };
    /** Does not wait for it to be enabled, at rest and uncovered. Whatever is on top gets the input. */
    force?: boolean;
    /** Only waits until it could act, and sends no input. */
    trial?: boolean;
    /** Keys to hold down meanwhile. */
    modifiers?:
      | ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
      | 'Alt'
      | 'Control'
      | 'ControlOrMeta'
      | 'Meta'
      | 'Shift';
    /** How long the button is held down. By default not at all. */
    delay?: string | number;
    /**
     * Holds the button for up to this long, so that the page can take in a field that lost the focus. With
     * `trackTimers`, it lets go once the page is idle.
     */
    holdWhileBusy?: string | number;
  };
  hover: {
    /** The point of the element, in pixels from its top left corner inside the border. By default its middle. */
    position?: { x: number; y: number };
    /** Does not wait for it to be enabled, at rest and uncovered. Whatever is on top gets the input. */
    force?: boolean;
    /** Only waits until it could act, and sends no input. */
    trial?: boolean;
    /** Keys to hold down meanwhile. */
    modifiers?:
      | ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
      | 'Alt'
      | 'Control'
      | 'ControlOrMeta'
      | 'Meta'
      | 'Shift';
  };
  dragAndDropBySelectors: {
    /** How long to hold still after the press, for what lifts only then. */
    hold?: string | number;
    /** In how many moves the pointer gets there. */
    steps?: number;
    /** Keys to hold down meanwhile. */
    modifiers?:
      | ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
      | 'Alt'
      | 'Control'
      | 'ControlOrMeta'
      | 'Meta'
      | 'Shift';
    /** The point of the dragged element, in pixels from its top left corner inside the border. By default its middle. */
    sourcePosition?: { x: number; y: number };
    /**
     * The point of the element to drop on, in pixels from its top left corner inside the border. By default its
     * middle.
     */
    targetPosition?: { x: number; y: number };
  };
  dragBy: {
    /** How long to hold still after the press, for what lifts only then. */
    hold?: string | number;
    /** In how many moves the pointer gets there. */
    steps?: number;
    /** Keys to hold down meanwhile. */
    modifiers?:
      | ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
      | 'Alt'
      | 'Control'
      | 'ControlOrMeta'
      | 'Meta'
      | 'Shift';
    /** The point of the dragged element, in pixels from its top left corner inside the border. By default its middle. */
    sourcePosition?: { x: number; y: number };
  };
  scrollToBottom: {
    /** The same as the argument. */
    selector?: string;
  };
  scrollToTop: {
    /** The same as the argument. */
    selector?: string;
  };
  scrollBy: {
    /** The panel to scroll. By default the page, or its largest panel if the page stays still. */
    selector?: string;
  };
  sendKeys: {
    /** Gives this element the focus first. */
    selector?: string;
  };
  press: {
    /** Gives this element the focus first. */
    selector?: string;
  };
  check: {
    /** The point of the element, in pixels from its top left corner inside the border. By default its middle. */
    position?: { x: number; y: number };
    /** Does not wait for it to be enabled, at rest and uncovered. Whatever is on top gets the input. */
    force?: boolean;
    /** Only waits until it could act, and sends no input. */
    trial?: boolean;
  };
  uncheck: {
    /** The point of the element, in pixels from its top left corner inside the border. By default its middle. */
    position?: { x: number; y: number };
    /** Does not wait for it to be enabled, at rest and uncovered. Whatever is on top gets the input. */
    force?: boolean;
    /** Only waits until it could act, and sends no input. */
    trial?: boolean;
  };
  mouseMove: {
    /** In how many moves the pointer gets there. */
    steps?: number;
  };
  mouseDown: {
    /** `left` if left out. */
    button?: 'left' | 'right' | 'middle';
    /** 2 makes a double click, and 3 a triple one. */
    clickCount?: number;
  };
  mouseUp: {
    /** Fails unless this is the one that is held. */
    button?: 'left' | 'right' | 'middle';
  };
  waitForSettled: {
    /** Also puts a JPEG of the settled window into the reply, under this key. */
    screenshot?: string;
  };
  findVisibleElements: {
    /** Looks only at these elements. */
    selector?: string;
    /** Keeps hidden elements. */
    includeInvisible?: boolean;
    /** More tags to keep. */
    allowTags?: string[] | string;
    /** More attributes to keep. */
    allowAttributes?: string[] | string;
  };
  getTable: {
    /** Stops after this many rows. */
    maxRows?: number;
  };
  getAccessibilityViolations: {
    /** Audits only these elements. */
    selector?: string;
    /** Leaves out these elements. */
    exclude?: string[] | string;
    /** Runs only the rules with one of these tags, such as `wcag2aa`. By default axe's own choice. */
    tags?: string[] | string;
    /** Skips these rules, such as `color-contrast`. */
    disableRules?: string[] | string;
  };
  assertText: {
    /** Lets upper and lower case count as the same. */
    ignoreCase?: boolean;
  };
  assertNoText: {
    /** Lets upper and lower case count as the same. */
    ignoreCase?: boolean;
  };
  assertTitle: {
    /** Lets upper and lower case count as the same. */
    ignoreCase?: boolean;
  };
  snapshot: {
    /** Looks only at these elements. */
    selector?: string;
    /** Keeps hidden elements. */
    includeInvisible?: boolean;
    /** `false` leaves out the addresses of links. */
    urls?: boolean;
    /** Cuts the outline to this length. */
    maxChars?: number;
  };
  takeScreenshot: {
    /** `jpeg` if left out. */
    format?: 'jpeg' | 'png';
    /** Takes the window, not the whole page. */
    viewport?: boolean;
    /** Takes only this element. */
    selector?: string;
    /** Changes nothing: every screenshot covers the elements that show a secret. */
    maskSecrets?: boolean;
  };
  newTab: {
    /** How far the page must get: its first bytes, its HTML, `load` (the default), or that and 500ms of silence. */
    waitUntil?: 'commit' | 'domcontentloaded' | 'load' | 'networkidle';
  };
  onDialog: {
    /** Answers every dialog that way from now on. */
    always?: boolean;
  };
  setClock: {
    /** Makes the clock stand still. Timers run, but code that waits by the date never ends. */
    frozen?: boolean;
  };
  grantPermissions: {
    /** Only this origin. */
    origin?: string;
  };
  getClipboard: {
    /** The media type to give: text/plain by default, text/html, or image/png in base64. */
    type?: string;
  };
  clearCookies: {
    /** Only those of this name. */
    name?: string;
    /** Only those of this domain. */
    domain?: string;
    /** Only those of this path. */
    path?: string;
  };
  getStorageState: {
    /** With false, leaves IndexedDB out. */
    indexedDB?: boolean;
  };
  request: {
    /** GET by default, or POST if there is a body. */
    method?: string;
    /** Its headers, by name. */
    headers?: { [key: string]: string | number | boolean };
    /** Its body, as JSON. */
    json?: Json;
    /** Its body, as text. */
    body?: string;
    /** Its body, as bytes in base64. */
    base64?: string;
    /** Its body, as the fields of a form. */
    form?: { [key: string]: string | number | boolean };
    /** How many to follow: 20 by default. With 0, a redirect is given. */
    maxRedirects?: number;
  };
  waitForResponse: {
    /** Only one to this method. */
    method?: string;
    /** Only one with this status. */
    status?: number;
  };
  route: {
    /** The status of the answer: 200 by default. */
    status?: number;
    /** Its headers, by name. */
    headers?: { [key: string]: string | number | boolean };
    /** Its body, as JSON. */
    json?: Json;
    /** Its body, as text. */
    body?: string;
    /** Its body, as bytes in base64. */
    base64?: string;
    /** Makes the request fail, as a network error does. */
    abort?: boolean;
    /** Holds the request back for this long. Alone, it then lets it through. */
    delay?: string | number;
    /** Only requests with this method. */
    method?: string;
    /** Only this many requests. */
    times?: number;
  };
  markdown: {
    /** Gives only these elements. */
    selector?: string;
  };
  llmClick: {
    /** Looks only at these elements. */
    selector?: string;
    /** Keeps hidden elements. */
    includeInvisible?: boolean;
  };
  llmClickElement: {
    /** Looks only at these elements. */
    selector?: string;
    /** Keeps hidden elements. */
    includeInvisible?: boolean;
  };
  llmSetValue: {
    /** Looks only at these elements. */
    selector?: string;
    /** Keeps hidden elements. */
    includeInvisible?: boolean;
  };
  llmSetValueSkipVerify: {
    /** Looks only at these elements. */
    selector?: string;
    /** Keeps hidden elements. */
    includeInvisible?: boolean;
  };
  llmSendKeys: {
    /** Looks only at these elements. */
    selector?: string;
    /** Keeps hidden elements. */
    includeInvisible?: boolean;
  };
  llmText: {
    /** Looks only at these elements. */
    selector?: string;
    /** Keeps hidden elements. */
    includeInvisible?: boolean;
  };
  llmLogin: {
    /** Looks only at these elements. */
    selector?: string;
    /** Keeps hidden elements. */
    includeInvisible?: boolean;
  };
  llmAssert: {
    /** Looks only at these elements. */
    selector?: string;
    /** Keeps hidden elements. */
    includeInvisible?: boolean;
  };
  llmExtract: {
    /** Looks only at these elements. */
    selector?: string;
    /** Keeps hidden elements. */
    includeInvisible?: boolean;
  };
}

export interface Commands<Options> {
  /**
   * Opens a URL and waits until it has loaded. A network error is a failure; a 4xx or 5xx status is not.
   * @param url A full URL: http, https or data.
   */
  navigate(url: string, options?: Options & OwnOptions['navigate']): Promise<void>;
  /**
   * Opens a URL and gives the HTTP status of the final document, or 0 for a download.
   * @param url A full URL: http, https or data.
   */
  navigateStatus(url: string, options?: Options & OwnOptions['navigateStatus']): Promise<number>;
  /**
   * Opens a URL and gives its status, its media type, and whether that type is text, PDF or Word.
   * @param url A full URL: http, https or data.
   */
  navigateResponse(
    url: string,
    options?: Options & OwnOptions['navigateResponse'],
  ): Promise<{ Status: number; MimeType: string; MimeTypeReadability: boolean }>;
  /** Reloads the page and waits until it has loaded. */
  reload(options?: Options & OwnOptions['reload']): Promise<void>;
  /** Goes to the previous page in the tab's history. Fails if there is none. */
  goBack(options?: Options & OwnOptions['goBack']): Promise<void>;
  /** Goes to the next page in the tab's history. Fails if there is none. */
  goForward(options?: Options & OwnOptions['goForward']): Promise<void>;
  /** Gives the current address. */
  getURL(options?: Options): Promise<string>;
  /** Gives the current address, and writes it to the log. */
  logURL(options?: Options): Promise<string>;
  /** Gives the page's title. */
  getTitle(options?: Options): Promise<string>;
  /**
   * Clicks an element once it is enabled, at rest and uncovered, and waits for any navigation that this starts.
   * @param selector The element.
   */
  click(selector: string, options?: Options & OwnOptions['click']): Promise<void>;
  /**
   * Clicks one of several matches, as click does.
   * @param selector The elements.
   * @param index Which of all the matches, counted from 0 in document order.
   */
  clickN(selector: string, index: number, options?: Options & OwnOptions['clickN']): Promise<void>;
  /**
   * Double-clicks an element.
   * @param selector The element.
   */
  doubleClick(selector: string, options?: Options & OwnOptions['doubleClick']): Promise<void>;
  /**
   * Clicks an element with the right button.
   * @param selector The element.
   */
  rightClick(selector: string, options?: Options & OwnOptions['rightClick']): Promise<void>;
  /**
   * Moves the pointer onto an element and leaves it there.
   * @param selector The element.
   */
  hover(selector: string, options?: Options & OwnOptions['hover']): Promise<void>;
  /**
   * Drags one element onto another, whether the page uses HTML drag and drop or pointer events.
   * @param from The element to drag.
   * @param to Where to drop it.
   */
  dragAndDropBySelectors(
    from: string,
    to: string,
    options?: Options & OwnOptions['dragAndDropBySelectors'],
  ): Promise<void>;
  /**
   * Drags an element, such as a divider or the thumb of a slider, by a distance. Fails if nothing changes.
   * @param selector The element to drag.
   * @param x Pixels to the right, or to the left if negative.
   * @param y Pixels down, or up if negative.
   */
  dragBy(selector: string, x: number, y: number, options?: Options & OwnOptions['dragBy']): Promise<void>;
  /**
   * Scrolls until an element is in view. Other actions do this by themselves.
   * @param selector The element.
   */
  scrollIntoView(selector: string, options?: Options): Promise<void>;
  /**
   * Scrolls until one of several matches is in view.
   * @param selector The elements.
   * @param index Which of all the matches, counted from 0 in document order.
   */
  scrollIntoViewN(selector: string, index: number, options?: Options): Promise<void>;
  /** Jumps to the end of the page, or of a panel that scrolls. */
  scrollToBottom(options?: Options & OwnOptions['scrollToBottom']): Promise<void>;
  /**
   * Jumps to the end of the page, or of a panel that scrolls.
   * @param panel The panel to scroll. By default the page, or its largest panel if the page stays still.
   */
  scrollToBottom(panel?: string, options?: Options & OwnOptions['scrollToBottom']): Promise<void>;
  /** Jumps to the start of the page, or of a panel that scrolls. */
  scrollToTop(options?: Options & OwnOptions['scrollToTop']): Promise<void>;
  /**
   * Jumps to the start of the page, or of a panel that scrolls.
   * @param panel The panel to scroll. By default the page, or its largest panel if the page stays still.
   */
  scrollToTop(panel?: string, options?: Options & OwnOptions['scrollToTop']): Promise<void>;
  /**
   * Scrolls the page or a panel by a distance. Gives how far it went, which at the end is 0.
   * @param x Pixels to the right, or to the left if negative.
   * @param y Pixels down, or up if negative.
   */
  scrollBy(x: number, y: number, options?: Options & OwnOptions['scrollBy']): Promise<{ x: number; y: number }>;
  /**
   * Replaces the content of a field or rich-text editor, and checks that it stayed. Dates read 2030-01-31, times
   * 14:30.
   * @param selector The field.
   * @param text The new content.
   */
  fill(selector: string, text: string, options?: Options): Promise<void>;
  /**
   * Clicks a field and types at the end of its text, key by key. The focus stays there.
   * @param selector The field.
   * @param keys The text. \n is Enter, \t Tab, \b Backspace, \u001b Escape and \u007f Delete.
   */
  sendKeysToElement(selector: string, keys: string, options?: Options): Promise<void>;
  /**
   * Types, key by key, into whatever has the focus.
   * @param keys The text. \n is Enter, \t Tab, \b Backspace, \u001b Escape and \u007f Delete.
   */
  sendKeys(keys: string, options?: Options & OwnOptions['sendKeys']): Promise<void>;
  /**
   * Presses a key or a chord on whatever has the focus, or on the element in the option selector.
   * @param chord Such as Enter, Escape, ArrowDown, Control+a or Shift+Tab.
   */
  press(chord: string, options?: Options & OwnOptions['press']): Promise<void>;
  /**
   * Gives an element the focus without clicking it.
   * @param selector The control, or its label.
   */
  focus(selector: string, options?: Options): Promise<void>;
  /**
   * Chooses an option of a <select>. For any other kind of list, click it and then click the option.
   * @param selector The list.
   * @param option Its label or value, or { index }; several for a multiple list, and [] for none.
   */
  selectOption(
    selector: string,
    option:
      | string
      | { label: string }
      | { value: string }
      | { index: number }
      | (string | { label: string } | { value: string } | { index: number })[],
    options?: Options,
  ): Promise<void>;
  /**
   * Ticks a checkbox, radio button or switch unless it is ticked, and checks that it is afterwards.
   * @param selector The control or its label.
   */
  check(selector: string, options?: Options & OwnOptions['check']): Promise<void>;
  /**
   * Clears a checkbox or switch unless it is clear, and checks that it is afterwards.
   * @param selector The control or its label.
   */
  uncheck(selector: string, options?: Options & OwnOptions['uncheck']): Promise<void>;
  /**
   * Submits a form through its validation and the page's handlers. Fails, naming the field, if the form is
   * invalid.
   * @param selector The form, or an element in it.
   */
  submit(selector: string, options?: Options): Promise<void>;
  /**
   * Assigns the value of one of several fields, even a hidden or read-only one, and fires input and change events.
   * @param selector The fields.
   * @param index Which of all the matches, counted from 0 in document order.
   * @param value The new value.
   */
  setValueN(selector: string, index: number, value: string, options?: Options): Promise<void>;
  /**
   * Moves the pointer to a point of the window, as getElementCoords gives them. With a button held, it drags.
   * @param x Pixels from the left of the window.
   * @param y Pixels from its top.
   */
  mouseMove(x: number, y: number, options?: Options & OwnOptions['mouseMove']): Promise<void>;
  /** Presses a mouse button where hover or mouseMove left the pointer, and holds it until mouseUp. */
  mouseDown(options?: Options & OwnOptions['mouseDown']): Promise<void>;
  /** Lets go of the mouse button that is held, and drops what it drags. */
  mouseUp(options?: Options & OwnOptions['mouseUp']): Promise<void>;
  /**
   * Turns the wheel where hover or mouseMove left the pointer, and waits for the scrolling to end.
   * @param deltaX Pixels to the right, or to the left if negative.
   * @param deltaY Pixels down, or up if negative.
   */
  mouseWheel(deltaX: number, deltaY: number, options?: Options): Promise<void>;
  /**
   * Presses a key and holds it until keyUp. A held Shift, Control, Alt or Meta applies to clicks and keys.
   * @param key One key, named as for press.
   */
  keyDown(key: string, options?: Options): Promise<void>;
  /**
   * Lets go of a key.
   * @param key One key, named as for press.
   */
  keyUp(key: string, options?: Options): Promise<void>;
  /**
   * Waits until an element exists, visible or not.
   * @param selector The element.
   */
  waitReady(selector: string, options?: Options): Promise<void>;
  /**
   * Waits until a match is visible.
   * @param selector The element.
   */
  waitVisible(selector: string, options?: Options): Promise<void>;
  /**
   * Waits until no match is visible.
   * @param selector The element.
   */
  waitHidden(selector: string, options?: Options): Promise<void>;
  /**
   * Waits until the page's visible text contains a text, ignoring case.
   * @param text What to wait for.
   */
  waitForText(text: string, options?: Options): Promise<void>;
  /**
   * Waits until the page's HTML contains a text, ignoring case.
   * @param text What to wait for.
   */
  waitForHtml(text: string, options?: Options): Promise<void>;
  /**
   * Waits until the address contains a text.
   * @param part Any part of the address. A * in it stands for anything.
   */
  waitForURL(part: string, options?: Options): Promise<void>;
  /** Waits until the current page has got this far. It does not wait for a navigation to begin. */
  waitForLoadState(options?: Options): Promise<void>;
  /**
   * Waits until the current page has got this far. It does not wait for a navigation to begin.
   * @param state How far the page must get: its first bytes, its HTML, `load` (the default), or that and 500ms of
   * silence.
   */
  waitForLoadState(state?: 'commit' | 'domcontentloaded' | 'load' | 'networkidle', options?: Options): Promise<void>;
  /**
   * Runs JavaScript in the page, as evaluateJS does, until its value is truthy, and gives that value. An exception
   * counts as false.
   * @param source The condition.
   */
  waitForFunction(source: string, options?: Options): Promise<Json>;
  /** Waits until no request, streams apart, has been open for a while. */
  waitForNetworkIdle(options?: Options): Promise<void>;
  /**
   * Waits until no request, streams apart, has been open for a while.
   * @param quiet How long: 500ms if left out.
   */
  waitForNetworkIdle(quiet?: string | number, options?: Options): Promise<void>;
  /**
   * Waits, 10s at most, until no request is open and the page has stopped changing. Streams, polling and endless
   * animations are ignored. Gives whether it settled.
   */
  waitForSettled(options?: Options & OwnOptions['waitForSettled']): Promise<boolean>;
  /**
   * Waits, 10s at most, until no request is open and the page has stopped changing. Streams, polling and endless
   * animations are ignored. Gives whether it settled.
   * @param quiet How long it must stay still: 350ms if left out.
   */
  waitForSettled(quiet?: string | number, options?: Options & OwnOptions['waitForSettled']): Promise<boolean>;
  /**
   * Pauses. Commands wait for their elements by themselves, so this is rarely needed.
   * @param duration Such as '500ms' or '2s'.
   */
  sleep(duration: string | number, options?: Options): Promise<void>;
  /**
   * Gives the text of an element, once there is one. A hidden element has none.
   * @param selector The element.
   */
  text(selector: string, options?: Options): Promise<string>;
  /**
   * The same as text.
   * @param selector The element.
   */
  getInnerText(selector: string, options?: Options): Promise<string>;
  /**
   * Gives the text of every visible match, without waiting for one.
   * @param selector The elements.
   */
  getTexts(selector: string, options?: Options): Promise<string[]>;
  /**
   * Describes the first 50 visible matches, without waiting for one. isRoot marks html, body, main, and whatever
   * holds all of the page's text.
   * @param selector The elements.
   */
  getElements(
    selector: string,
    options?: Options,
  ): Promise<{ ref?: string; role: string; name: string; text: string; isRoot: boolean }[]>;
  /**
   * Gives the text of one of several matches.
   * @param selector The elements.
   * @param index Which of all the matches, counted from 0 in document order.
   */
  getElementInnerTextN(selector: string, index: number, options?: Options): Promise<string>;
  /**
   * Gives the value of one of several fields.
   * @param selector The fields.
   * @param index Which of all the matches, counted from 0 in document order.
   */
  getElementValueN(selector: string, index: number, options?: Options): Promise<string>;
  /**
   * Gives an attribute of an element, or null if it has none of that name.
   * @param selector The element.
   * @param name The attribute's name.
   */
  getAttribute(selector: string, name: string, options?: Options): Promise<string | null>;
  /**
   * Gives an attribute of every match, without waiting for one. Hidden elements count, and one without it gives
   * null.
   * @param selector The elements.
   * @param name The attribute's name.
   */
  getAttributes(selector: string, name: string, options?: Options): Promise<(string | null)[]>;
  /**
   * Gives the HTML inside an element.
   * @param selector The element.
   */
  getInnerHtml(selector: string, options?: Options): Promise<string>;
  /**
   * Gives the HTML of an element, with its own tag.
   * @param selector The element.
   */
  getOuterHtml(selector: string, options?: Options): Promise<string>;
  /**
   * Tells, without waiting, whether the page's visible text contains a text, ignoring case.
   * @param text What to look for.
   */
  isTextPresent(text: string, options?: Options): Promise<boolean>;
  /**
   * Tells, without waiting, whether anything matches. Hidden elements count.
   * @param selector The element.
   */
  isElementPresent(selector: string, options?: Options): Promise<boolean>;
  /**
   * Counts the matches, without waiting. Hidden elements count.
   * @param selector The elements.
   */
  countElements(selector: string, options?: Options): Promise<number>;
  /**
   * Gives the corners of an element in the window, in pixels, once it is visible.
   * @param selector The element.
   */
  getElementCoords(
    selector: string,
    options?: Options,
  ): Promise<{
    topLeft: { x: number; y: number };
    topRight: { x: number; y: number };
    bottomRight: { x: number; y: number };
    bottomLeft: { x: number; y: number };
  }>;
  /**
   * Marks the visible elements of some tags with a random attribute value, and gives their reduced HTML. snapshot
   * does this better.
   * @param tags Tag names, with commas between.
   * @param attribute The attribute to set.
   */
  findVisibleElements(
    tags: string,
    attribute: string,
    options?: Options & OwnOptions['findVisibleElements'],
  ): Promise<string>;
  /**
   * Gives the rows of a table or an ARIA grid as objects, with the headers as keys. A grid that draws only the
   * rows in view is scrolled through.
   * @param selector The table, or an element around it.
   */
  getTable(selector: string, options?: Options & OwnOptions['getTable']): Promise<{ [key: string]: string }[]>;
  /**
   * Gives the messages that the page shows as errors. Each has two or more signs: the role of an alert, the markup
   * of an error, a red colour, and a word such as "error".
   */
  getErrorMessages(options?: Options): Promise<{ text: string; signs: ('alert' | 'markup' | 'red' | 'words')[] }[]>;
  /**
   * Gives texts in the window that have the colour of their background or are printed over another, the addresses
   * of large pictures that did not load, and whether the page has no styles.
   */
  getVisualFlaws(
    options?: Options,
  ): Promise<{ unreadable: string[]; overprinted: string[]; brokenPictures: string[]; isUnstyled: boolean }>;
  /** Starts watching whether the page reacts to the clicks that follow. */
  watchReaction(options?: Options): Promise<void>;
  /**
   * False only if there was a click since watchReaction, and the page has not changed, scrolled, moved the focus,
   * stored or copied anything. Requests do not count. It is true on a page with a canvas or a frame.
   */
  hasReacted(options?: Options): Promise<boolean>;
  /**
   * Audits the page and its frames with axe-core. Gives each rule that is broken, with how many elements break it
   * and the first 100 of them.
   */
  getAccessibilityViolations(options?: Options & OwnOptions['getAccessibilityViolations']): Promise<
    {
      id: string;
      impact: 'minor' | 'moderate' | 'serious' | 'critical';
      help: string;
      helpUrl: string;
      tags: string[];
      count: number;
      nodes: { selector: string; summary: string }[];
    }[]
  >;
  /**
   * Waits until a visible match shows a text. Case counts unless the option ignoreCase is given, runs of space do
   * not, and part of a longer word or number is no match.
   * @param selector The element.
   * @param text What it must show. An empty text means that it shows none.
   */
  assertText(selector: string, text: string, options?: Options & OwnOptions['assertText']): Promise<void>;
  /**
   * Waits until something visible matches and no visible match shows a text.
   * @param selector Where to look. It must be there.
   * @param text What it must not show.
   */
  assertNoText(selector: string, text: string, options?: Options & OwnOptions['assertNoText']): Promise<void>;
  /**
   * Waits until a match is visible.
   * @param selector The element.
   */
  assertVisible(selector: string, options?: Options): Promise<void>;
  /**
   * Waits until no match is visible.
   * @param selector The element.
   */
  assertHidden(selector: string, options?: Options): Promise<void>;
  /**
   * Waits until a field has this whole value. For a list, the label of the chosen option counts too.
   * @param selector The field.
   * @param value What it must hold.
   */
  assertValue(selector: string, value: string, options?: Options): Promise<void>;
  /**
   * Waits until a checkbox, radio button or switch is ticked, or is not.
   * @param selector The control.
   */
  assertChecked(selector: string, options?: Options): Promise<void>;
  /**
   * Waits until a checkbox, radio button or switch is ticked, or is not.
   * @param selector The control.
   * @param checked Whether it must be ticked.
   */
  assertChecked(selector: string, checked?: boolean, options?: Options): Promise<void>;
  /**
   * Waits until a control is enabled, or is disabled.
   * @param selector The control.
   */
  assertEnabled(selector: string, options?: Options): Promise<void>;
  /**
   * Waits until a control is enabled, or is disabled.
   * @param selector The control.
   * @param enabled Whether it must be enabled.
   */
  assertEnabled(selector: string, enabled?: boolean, options?: Options): Promise<void>;
  /**
   * Waits until exactly this many matches are visible.
   * @param selector The elements.
   * @param count How many.
   */
  assertCount(selector: string, count: number, options?: Options): Promise<void>;
  /**
   * Waits until the address contains a text.
   * @param part Any part of the address.
   */
  assertURL(part: string, options?: Options): Promise<void>;
  /**
   * Fails at once unless a condition that the program has worked out is true.
   * @param condition What must be true.
   */
  assertThat(condition: Json, options?: Options): Promise<void>;
  /**
   * Fails at once unless a condition that the program has worked out is true.
   * @param condition What must be true.
   * @param message What to report if it is not.
   */
  assertThat(condition: Json, message?: string, options?: Options): Promise<void>;
  /**
   * Waits until an element, or something inside it, has the focus, or has not.
   * @param selector The element.
   */
  assertFocused(selector: string, options?: Options): Promise<void>;
  /**
   * Waits until an element, or something inside it, has the focus, or has not.
   * @param selector The element.
   * @param focused Whether it must have the focus.
   */
  assertFocused(selector: string, focused?: boolean, options?: Options): Promise<void>;
  /**
   * Waits until an element has a state that a snapshot shows, or has not: selected, expanded, pressed, current,
   * invalid, required, readonly.
   * @param selector The element.
   * @param state The state.
   */
  assertState(
    selector: string,
    state: 'selected' | 'expanded' | 'pressed' | 'current' | 'invalid' | 'required' | 'readonly',
    options?: Options,
  ): Promise<void>;
  /**
   * Waits until an element has a state that a snapshot shows, or has not: selected, expanded, pressed, current,
   * invalid, required, readonly.
   * @param selector The element.
   * @param state The state.
   * @param wanted Whether it must have it.
   */
  assertState(
    selector: string,
    state: 'selected' | 'expanded' | 'pressed' | 'current' | 'invalid' | 'required' | 'readonly',
    wanted?: boolean,
    options?: Options,
  ): Promise<void>;
  /**
   * Waits until an element has an attribute, whose value contains a text if one is given. For href and src, the
   * full address counts too.
   * @param selector The element.
   * @param name The attribute's name.
   */
  assertAttribute(selector: string, name: string, options?: Options): Promise<void>;
  /**
   * Waits until an element has an attribute, whose value contains a text if one is given. For href and src, the
   * full address counts too.
   * @param selector The element.
   * @param name The attribute's name.
   * @param part A part of its value, in whole words: active is not in inactive.
   */
  assertAttribute(selector: string, name: string, part?: string, options?: Options): Promise<void>;
  /**
   * Waits until an element's computed style has a value, as a person means it: bold, line-through, or a colour. A
   * basic colour name such as red matches all its shades.
   * @param selector The element.
   * @param property A CSS property.
   * @param value Its value, or one keyword of it.
   */
  assertStyle(selector: string, property: string, value: string, options?: Options): Promise<void>;
  /**
   * Waits until the page's title contains a text.
   * @param part Any part of the title.
   */
  assertTitle(part: string, options?: Options & OwnOptions['assertTitle']): Promise<void>;
  /**
   * Waits until a text is neither covered nor of the colour of its background. It holds when there is no such
   * text, so assert that first.
   * @param selector Where the text is.
   */
  assertReadable(selector: string, options?: Options): Promise<void>;
  /**
   * Waits until a text is neither covered nor of the colour of its background. It holds when there is no such
   * text, so assert that first.
   * @param selector Where the text is.
   * @param text The text. By default any of the element's.
   */
  assertReadable(selector: string, text?: string, options?: Options): Promise<void>;
  /**
   * Gives the one number that an element shows, in the page's locale. Among several, it gives the only amount of
   * money.
   * @param selector The element.
   */
  getNumber(selector: string, options?: Options): Promise<number>;
  /**
   * Gives the number of every visible match, as getNumber does, once there is a match.
   * @param selector The elements.
   */
  getNumbers(selector: string, options?: Options): Promise<number[]>;
  /**
   * Gives the one duration that an element shows, in seconds. A bare 3:30 or 3.5 is read as hours.
   * @param selector The element.
   */
  getDuration(selector: string, options?: Options): Promise<number>;
  /**
   * Waits until an element shows a number, however it is written, or one that is greater, less or different.
   * @param selector The element.
   * @param expected A number, or a text such as '$42.00' or '15%', whose sign must not differ from the page's.
   */
  assertNumber(selector: string, expected: number | string, options?: Options): Promise<void>;
  /**
   * Waits until an element shows a number, however it is written, or one that is greater, less or different.
   * @param selector The element.
   * @param expected A number, or a text such as '$42.00' or '15%', whose sign must not differ from the page's.
   * @param comparison How the page's number must compare with it.
   */
  assertNumber(
    selector: string,
    expected: number | string,
    comparison?: 'equal' | 'greater' | 'less' | 'different',
    options?: Options,
  ): Promise<void>;
  /**
   * Waits until an element shows a date, however it is written, or does not. One without a year matches by day and
   * month.
   * @param selector The element.
   * @param date As YYYY-MM-DD.
   */
  assertDate(selector: string, date: string, options?: Options): Promise<void>;
  /**
   * Waits until an element shows a date, however it is written, or does not. One without a year matches by day and
   * month.
   * @param selector The element.
   * @param date As YYYY-MM-DD.
   * @param shown Whether it must be shown.
   */
  assertDate(selector: string, date: string, shown?: boolean, options?: Options): Promise<void>;
  /**
   * Waits until an element shows a duration, however it is written: 3:30, 3.5 hours, 3h 30m or 210 min.
   * @param selector The element.
   * @param seconds Its length in seconds.
   */
  assertDuration(selector: string, seconds: number, options?: Options): Promise<void>;
  /**
   * Waits until the visible matches are in order. There must be at least two that differ.
   * @param selector The elements, such as the cells of a column.
   * @param order Which way.
   */
  assertSorted(selector: string, order: 'ascending' | 'descending', options?: Options): Promise<void>;
  /**
   * Waits until the visible matches are in order. There must be at least two that differ.
   * @param selector The elements, such as the cells of a column.
   * @param order Which way.
   * @param as What to read them as.
   */
  assertSorted(
    selector: string,
    order: 'ascending' | 'descending',
    as?: 'text' | 'number' | 'date' | 'duration',
    options?: Options,
  ): Promise<void>;
  /**
   * Gives the page as an outline of roles, names and states, across frames and shadow roots. Each [ref=e12] in it
   * can be used as the selector ref=e12.
   */
  snapshot(options?: Options & OwnOptions['snapshot']): Promise<string>;
  /**
   * Puts a JPEG of the whole page, with its lazy pictures and all of its main panel, into the reply's screenshots,
   * with secrets covered.
   * @param name Its key in the reply.
   */
  takeScreenshot(name: string, options?: Options & OwnOptions['takeScreenshot']): Promise<void>;
  /**
   * Puts the HTML inside an element into the reply's outHtml.
   * @param selector The element.
   */
  innerHtml(selector: string, options?: Options): Promise<void>;
  /**
   * Puts the HTML of an element, with its own tag, into the reply's outHtml.
   * @param selector The element.
   */
  outerHtml(selector: string, options?: Options): Promise<void>;
  /** Starts a new record of text that becomes visible, however briefly, in this tab and the pages that follow. */
  watchText(options?: Options): Promise<void>;
  /** Gives the last 500 texts that have appeared since watchText, oldest first. */
  getAppearedText(options?: Options): Promise<string[]>;
  /**
   * Gives the texts that have appeared since watchText and then gave way to another text in the same place, or
   * went with their row. A message that just went away is not among them.
   */
  getWithdrawnText(options?: Options): Promise<string[]>;
  /** Gives the session's last 500 console messages, uncaught errors included. */
  getConsoleMessages(
    options?: Options,
  ): Promise<{ level: 'debug' | 'log' | 'info' | 'warning' | 'error'; text: string }[]>;
  /** Gives the session's last 1000 requests. The status is 0 until an answer has come. */
  getNetworkRequests(options?: Options): Promise<
    {
      method: string;
      url: string;
      status: number;
      failure?: string;
      type: string;
      sequence: number;
      fingerprint?: string;
      hasErrorReply?: boolean;
    }[]
  >;
  /**
   * Puts a video of the session so far into the reply's downloadedFile, as WebM, with secrets covered. Needs
   * browser.recordVideo.
   */
  saveVideo(options?: Options): Promise<void>;
  /**
   * Puts the session's requests and responses so far into the reply's downloadedFile, as HAR, with secrets masked.
   * Needs browser.recordHar.
   */
  saveHar(options?: Options): Promise<void>;
  /**
   * Keeps a still copy of the page in the session, in place of any of that name. Gives false, and keeps none, if
   * the page is too large.
   * @param name The copy's name.
   */
  copyPage(name: string, options?: Options): Promise<boolean>;
  /**
   * Makes later commands work on a fresh rebuild of a copy, until closeCopy or the end of the program. No script
   * runs there.
   * @param name The copy's name.
   */
  openCopy(name: string, options?: Options): Promise<void>;
  /**
   * Changes all matches in the open copy, without waiting for one, and gives their number.
   * @param selector The elements.
   * @param change Takes them out, or replaces each letter and digit of their texts and values.
   */
  alterCopy(selector: string, change: 'remove' | 'garble', options?: Options): Promise<number>;
  /** Makes later commands work on the real page again. */
  closeCopy(options?: Options): Promise<void>;
  /** Lists the open tabs and popups, in the order in which they opened. */
  listTabs(options?: Options): Promise<{ index: number; url: string; title: string; active: boolean }[]>;
  /**
   * Makes later commands act on another tab, waiting for it to open if need be.
   * @param index Its place in listTabs(), counted from 0.
   */
  switchTab(index: number, options?: Options): Promise<void>;
  /** Opens a tab with the session's cookies, makes it the current one, and gives its place in listTabs(). */
  newTab(options?: Options & OwnOptions['newTab']): Promise<number>;
  /**
   * Opens a tab with the session's cookies, makes it the current one, and gives its place in listTabs().
   * @param url A full URL to open in it. Without one, it is blank.
   */
  newTab(url?: string, options?: Options & OwnOptions['newTab']): Promise<number>;
  /** Closes the current tab and goes back to the one that opened it. The last tab is replaced by a blank one. */
  closeTab(options?: Options): Promise<void>;
  /**
   * Says how to answer the next alert, confirm or prompt; call it once for each. Without it, dialogs are accepted.
   * All are logged.
   * @param answer Which button to press.
   */
  onDialog(answer: 'accept' | 'dismiss', options?: Options & OwnOptions['onDialog']): Promise<void>;
  /**
   * Says how to answer the next alert, confirm or prompt; call it once for each. Without it, dialogs are accepted.
   * All are logged.
   * @param answer Which button to press.
   * @param promptText What to enter into a prompt.
   */
  onDialog(
    answer: 'accept' | 'dismiss',
    promptText?: string,
    options?: Options & OwnOptions['onDialog'],
  ): Promise<void>;
  /**
   * Runs JavaScript in every page and frame that loads from now on, before the page's own. A lone function is
   * called.
   * @param source The code.
   */
  addInitScript(source: string, options?: Options): Promise<void>;
  /**
   * Sets the date and time that pages see, now and after they navigate. The clock runs on from there.
   * @param time In ISO 8601, or milliseconds since 1970. Without a zone, it is in the browser's.
   */
  setClock(time: string | number, options?: Options & OwnOptions['setClock']): Promise<void>;
  /**
   * Resizes the window of every tab, and waits until the page has been laid out anew.
   * @param size In CSS pixels.
   */
  setViewportSize(size: { width: number; height: number }, options?: Options): Promise<void>;
  /**
   * Cuts pages, their workers and their sockets off from the network, or connects them again.
   * @param offline Whether they are cut off.
   */
  setOffline(offline: boolean, options?: Options): Promise<void>;
  /**
   * Sets the position that pages are told, and allows them to ask for it.
   * @param position In degrees, and its accuracy in metres.
   */
  setGeolocation(
    position: { latitude: number; longitude: number; accuracy?: number },
    options?: Options,
  ): Promise<void>;
  /**
   * Allows pages what they would have to ask the user for.
   * @param permissions One, or a list.
   */
  grantPermissions(
    permissions:
      | (
          | 'accelerometer'
          | 'background-sync'
          | 'camera'
          | 'clipboard-read'
          | 'clipboard-write'
          | 'geolocation'
          | 'gyroscope'
          | 'idle-detection'
          | 'local-fonts'
          | 'magnetometer'
          | 'microphone'
          | 'midi'
          | 'notifications'
          | 'payment-handler'
          | 'persistent-storage'
          | 'screen-wake-lock'
          | 'storage-access'
        )[]
      | 'accelerometer'
      | 'background-sync'
      | 'camera'
      | 'clipboard-read'
      | 'clipboard-write'
      | 'geolocation'
      | 'gyroscope'
      | 'idle-detection'
      | 'local-fonts'
      | 'magnetometer'
      | 'microphone'
      | 'midi'
      | 'notifications'
      | 'payment-handler'
      | 'persistent-storage'
      | 'screen-wake-lock'
      | 'storage-access',
    options?: Options & OwnOptions['grantPermissions'],
  ): Promise<void>;
  /** Takes back every permission that was granted. */
  clearPermissions(options?: Options): Promise<void>;
  /**
   * Puts a text on the session's own clipboard, which pages may then read, and paste with Control+V.
   * @param text The text, or an empty one to clear it.
   */
  setClipboard(text: string, options?: Options): Promise<void>;
  /** Gives what was last copied in this session, waiting 2s at most while there is nothing. */
  getClipboard(options?: Options & OwnOptions['getClipboard']): Promise<string>;
  /** Gives the session's cookies, also those that scripts cannot read. */
  getCookies(options?: Options): Promise<
    {
      name: string;
      value: string;
      domain: string;
      path?: string;
      httpOnly?: boolean;
      secure?: boolean;
      sameSite?: 'Strict' | 'Lax' | 'None';
      expires?: number;
    }[]
  >;
  /**
   * Gives the session's cookies, also those that scripts cannot read.
   * @param url Only those that a request to this URL would carry.
   */
  getCookies(
    url?: string,
    options?: Options,
  ): Promise<
    {
      name: string;
      value: string;
      domain: string;
      path?: string;
      httpOnly?: boolean;
      secure?: boolean;
      sameSite?: 'Strict' | 'Lax' | 'None';
      expires?: number;
    }[]
  >;
  /**
   * Sets cookies, and fails if Chrome does not keep one.
   * @param cookies One, or a list. Each is for its domain, its url's host, or else the current page's.
   */
  addCookies(
    cookies:
      | {
          name: string;
          value: string;
          domain?: string;
          path?: string;
          httpOnly?: boolean;
          secure?: boolean;
          sameSite?: 'Strict' | 'Lax' | 'None';
          expires?: number;
          url?: string;
        }[]
      | {
          name: string;
          value: string;
          domain?: string;
          path?: string;
          httpOnly?: boolean;
          secure?: boolean;
          sameSite?: 'Strict' | 'Lax' | 'None';
          expires?: number;
          url?: string;
        },
    options?: Options,
  ): Promise<void>;
  /** Removes all cookies, or those that the options name, and gives how many that were. */
  clearCookies(options?: Options & OwnOptions['clearCookies']): Promise<number>;
  /**
   * Gives the cookies, web storage and IndexedDB of the session. Passed as browser.storageState, it starts another
   * one logged in.
   */
  getStorageState(options?: Options & OwnOptions['getStorageState']): Promise<{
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
      indexedDB?: {
        name: string;
        version: number;
        stores: {
          name: string;
          autoIncrement: boolean;
          keyPath?: string;
          keyPathArray?: string[];
          indexes: { name: string; keyPath?: string; keyPathArray?: string[]; multiEntry: boolean; unique: boolean }[];
          records: { key?: Json; keyEncoded?: Json; value?: Json; valueEncoded?: Json }[];
        }[];
      }[];
    }[];
  }>;
  /**
   * Sends an HTTP request with the session's cookies, and keeps those that come back. A network error is a
   * failure; a 4xx or 5xx status is not.
   * @param url A full URL, or a path on the site of the current page.
   */
  request(
    url: string,
    options?: Options & OwnOptions['request'],
  ): Promise<{ url: string; status: number; headers: { [key: string]: string }; body: string; encoding?: 'base64' }>;
  /**
   * Waits for a response to a page, and gives it. One that has come since the last action began counts, and each
   * is given once.
   * @param urlPart Any part of the URL. A * in it stands for anything.
   */
  waitForResponse(
    urlPart: string,
    options?: Options & OwnOptions['waitForResponse'],
  ): Promise<{
    url: string;
    status: number;
    headers: { [key: string]: string };
    body: string | null;
    encoding?: 'base64';
    method: string;
  }>;
  /**
   * From now on answers, blocks or holds back the requests of every tab whose URL matches. The latest route that
   * matches decides.
   * @param urlPart Any part of the URL. A * in it stands for anything.
   */
  route(urlPart: string, options?: Options & OwnOptions['route']): Promise<void>;
  /** Removes routes, and gives how many requests they had matched. */
  unroute(options?: Options): Promise<number>;
  /**
   * Removes routes, and gives how many requests they had matched.
   * @param urlPart As route got it. Without it, all are removed.
   */
  unroute(urlPart?: string, options?: Options): Promise<number>;
  /**
   * Gives the last 50 requests of pages and scripts since it was last called, with their replies. Bodies are text
   * of up to 256 KB.
   */
  takeExchanges(options?: Options): Promise<
    {
      method: string;
      url: string;
      sent: string;
      reply: { status: number; headers?: { [key: string]: string }; body?: string };
    }[]
  >;
  /**
   * Spoils the requests to a path from now on: answers them without the server, or replaces a text in what they
   * send or receive. Gives how many the previous fault has changed.
   * @param fault In its path, * stands for any one segment. Without a fault, requests are left alone again.
   */
  injectFault(
    fault?: {
      method: string;
      path: string;
      reply?: { status: number; headers?: { [key: string]: string }; body?: string };
      replaceSent?: Json[];
      replaceReceived?: Json[];
    },
    options?: Options,
  ): Promise<number>;
  /**
   * Chooses a file, given as base64, in a file input, even a hidden one. As in a browser, it replaces an earlier
   * choice.
   * @param selector The file input, its label, or a button that opens the file chooser.
   * @param name The file's name, which also decides its media type.
   * @param base64 Its bytes.
   */
  uploadFile(selector: string, name: string, base64: string, options?: Options): Promise<void>;
  /**
   * Chooses several files at once in a file input that takes them. An empty list clears the input.
   * @param selector The file input, its label, or a button that opens the file chooser.
   * @param files Each with its name and its bytes. Without a mimeType, the name decides it.
   */
  uploadFiles(
    selector: string,
    files: { name: string; base64: string; mimeType?: string }[],
    options?: Options,
  ): Promise<void>;
  /**
   * Fetches a file, without the browser's cookies, and attaches it to a file input.
   * @param url Where the file is.
   * @param selector The file input, its label, or a button that opens the file chooser.
   */
  uploadFileFromUrl(url: string, selector: string, options?: Options): Promise<void>;
  /** Tells whether a download has begun, waiting a while for one. */
  waitFileDownloadStarted(options?: Options): Promise<boolean>;
  /**
   * Tells whether a download has begun, waiting a while for one.
   * @param duration How long to wait: the command's time limit if left out.
   */
  waitFileDownloadStarted(duration?: string | number, options?: Options): Promise<boolean>;
  /**
   * Waits for a download to finish and puts it into the reply's downloadedFile, moving any file before it to
   * earlierFiles. Gives false if none came in time.
   */
  waitFileDownload(options?: Options): Promise<boolean>;
  /**
   * Waits for a download to finish and puts it into the reply's downloadedFile, moving any file before it to
   * earlierFiles. Gives false if none came in time.
   * @param duration How long to wait: the command's time limit if left out.
   */
  waitFileDownload(duration?: string | number, options?: Options): Promise<boolean>;
  /** Gives the whole page as Markdown, with its headings, lists, tables, grids, links and frames. */
  markdown(options?: Options & OwnOptions['markdown']): Promise<string>;
  /** Gives the text of the page's article, without menus and adverts. Waits for the page to have text. */
  readability(options?: Options): Promise<string>;
  /** Waits until an article can be taken from the page, and puts it into the reply's readabilityArticle. */
  waitReadabilityContent(options?: Options): Promise<void>;
  /**
   * Gives the page's body in a Pandoc text format. Any but Markdown, plain and html needs Pandoc on the server.
   * @param format Such as 'markdown', 'gfm', 'plain' or 'html'.
   */
  pandoc(format: string, options?: Options): Promise<string>;
  /** Prints the whole page as a PDF, without its secrets, and puts it into the reply's downloadedFile. */
  printPdf(options?: Options): Promise<void>;
  /**
   * Gives the file that was just downloaded (PDF, Office, CSV, text) as Markdown. Each file is read once: without
   * a new one, it waits for the next.
   */
  readDownload(options?: Options): Promise<string>;
  /**
   * Gives the file that was just downloaded (PDF, Office, CSV, text) as Markdown. Each file is read once: without
   * a new one, it waits for the next.
   * @param password Opens an encrypted file.
   */
  readDownload(password?: string, options?: Options): Promise<string>;
  /**
   * Runs JavaScript in the page, as the DevTools console does, and gives its last expression as JSON. A promise is
   * awaited, and a lone function is called.
   * @param source The code.
   */
  evaluateJS(source: string, options?: Options): Promise<Json>;
  /**
   * Replaces the HTML inside an element, unsanitised. Fails at once if nothing matches.
   * @param selector The element.
   * @param html The new content.
   */
  replaceInnerHtml(selector: string, html: string, options?: Options): Promise<void>;
  /**
   * Clicks the element that a model picks for a description. Fails if nothing fits.
   * @param description The element, in plain words.
   */
  llmClick(description: string, options?: Options & OwnOptions['llmClick']): Promise<void>;
  /**
   * As llmClick, telling the model which HTML tags the element has. The two arguments may come in either order.
   * @param tags Tag names, with commas between.
   * @param description The element, in plain words.
   */
  llmClickElement(tags: string, description: string, options?: Options & OwnOptions['llmClickElement']): Promise<void>;
  /**
   * Fills the field that a model picks for a description, and checks that the value stayed.
   * @param description The field, in plain words.
   * @param value Its new content. The model never sees it.
   */
  llmSetValue(description: string, value: string, options?: Options & OwnOptions['llmSetValue']): Promise<void>;
  /**
   * The same as llmSetValue.
   * @param description The field, in plain words.
   * @param value Its new content. The model never sees it.
   */
  llmSetValueSkipVerify(
    description: string,
    value: string,
    options?: Options & OwnOptions['llmSetValueSkipVerify'],
  ): Promise<void>;
  /**
   * Types, key by key, at the end of the field that a model picks for a description.
   * @param description The field, in plain words.
   * @param keys What to type. The model never sees it.
   */
  llmSendKeys(description: string, keys: string, options?: Options & OwnOptions['llmSendKeys']): Promise<void>;
  /**
   * Gives the page's own text of the element that a model picks for a description, or an empty text if nothing
   * fits.
   * @param description The text, in plain words.
   */
  llmText(description: string, options?: Options & OwnOptions['llmText']): Promise<string>;
  /**
   * Fills in and sends a login form of one or two pages, which a model finds. It does not check that the site
   * accepted the login.
   * @param user The user name or email address.
   * @param password The password. The model sees neither.
   */
  llmLogin(user: string, password: string, options?: Options & OwnOptions['llmLogin']): Promise<void>;
  /**
   * Fails unless a model finds that the page shows a claim to be true. It does not retry, and does not see what
   * fields hold.
   * @param claim The claim, in plain words.
   */
  llmAssert(claim: string, options?: Options & OwnOptions['llmAssert']): Promise<void>;
  /**
   * Gives data that a model reads from the page, checked against a JSON Schema, or null if the page does not hold
   * it.
   * @param description The data, in plain words.
   * @param schema The JSON Schema of the result.
   */
  llmExtract(
    description: string,
    schema: { [key: string]: Json } | string,
    options?: Options & OwnOptions['llmExtract'],
  ): Promise<Json>;
  /**
   * Gives one of the request's values, or an empty text.
   * @param name Its key in values.
   */
  getValue(name: string, options?: Options): Promise<string>;
  /**
   * Gives one of the request's secrets, and fails if it was not sent. Secrets are masked everywhere but in the
   * program's value.
   * @param name Its key in secrets.
   */
  getSecret(name: string, options?: Options): Promise<string>;
  /**
   * Gives the current one-time code of an authenticator app.
   * @param secret Its base32 key, or its otpauth:// URL.
   */
  totp(secret: string, options?: Options): Promise<string>;
  /** Gives the session's id, or an empty text in a one-shot run. */
  sessionID(options?: Options): Promise<string>;
  /**
   * Adds a line to the reply's log.
   * @param message A text, or any value to write as JSON.
   */
  log(message: Json, options?: Options): Promise<void>;
}

/** An object at `optionsFrom` or later among a method's arguments is its options. */
export const commandShapes: Record<string, { optionsFrom: number; returnsValue: boolean }> = {
  navigate: { optionsFrom: 1, returnsValue: false },
  navigateStatus: { optionsFrom: 1, returnsValue: true },
  navigateResponse: { optionsFrom: 1, returnsValue: true },
  reload: { optionsFrom: 0, returnsValue: false },
  goBack: { optionsFrom: 0, returnsValue: false },
  goForward: { optionsFrom: 0, returnsValue: false },
  getURL: { optionsFrom: 0, returnsValue: true },
  logURL: { optionsFrom: 0, returnsValue: true },
  getTitle: { optionsFrom: 0, returnsValue: true },
  click: { optionsFrom: 1, returnsValue: false },
  clickN: { optionsFrom: 2, returnsValue: false },
  doubleClick: { optionsFrom: 1, returnsValue: false },
  rightClick: { optionsFrom: 1, returnsValue: false },
  hover: { optionsFrom: 1, returnsValue: false },
  dragAndDropBySelectors: { optionsFrom: 2, returnsValue: false },
  dragBy: { optionsFrom: 3, returnsValue: false },
  scrollIntoView: { optionsFrom: 1, returnsValue: false },
  scrollIntoViewN: { optionsFrom: 2, returnsValue: false },
  scrollToBottom: { optionsFrom: 0, returnsValue: false },
  scrollToTop: { optionsFrom: 0, returnsValue: false },
  scrollBy: { optionsFrom: 2, returnsValue: true },
  fill: { optionsFrom: 2, returnsValue: false },
  sendKeysToElement: { optionsFrom: 2, returnsValue: false },
  sendKeys: { optionsFrom: 1, returnsValue: false },
  press: { optionsFrom: 1, returnsValue: false },
  focus: { optionsFrom: 1, returnsValue: false },
  selectOption: { optionsFrom: 2, returnsValue: false },
  check: { optionsFrom: 1, returnsValue: false },
  uncheck: { optionsFrom: 1, returnsValue: false },
  submit: { optionsFrom: 1, returnsValue: false },
  setValueN: { optionsFrom: 3, returnsValue: false },
  mouseMove: { optionsFrom: 2, returnsValue: false },
  mouseDown: { optionsFrom: 0, returnsValue: false },
  mouseUp: { optionsFrom: 0, returnsValue: false },
  mouseWheel: { optionsFrom: 2, returnsValue: false },
  keyDown: { optionsFrom: 1, returnsValue: false },
  keyUp: { optionsFrom: 1, returnsValue: false },
  waitReady: { optionsFrom: 1, returnsValue: false },
  waitVisible: { optionsFrom: 1, returnsValue: false },
  waitHidden: { optionsFrom: 1, returnsValue: false },
  waitForText: { optionsFrom: 1, returnsValue: false },
  waitForHtml: { optionsFrom: 1, returnsValue: false },
  waitForURL: { optionsFrom: 1, returnsValue: false },
  waitForLoadState: { optionsFrom: 0, returnsValue: false },
  waitForFunction: { optionsFrom: 1, returnsValue: true },
  waitForNetworkIdle: { optionsFrom: 0, returnsValue: false },
  waitForSettled: { optionsFrom: 0, returnsValue: true },
  sleep: { optionsFrom: 1, returnsValue: false },
  text: { optionsFrom: 1, returnsValue: true },
  getInnerText: { optionsFrom: 1, returnsValue: true },
  getTexts: { optionsFrom: 1, returnsValue: true },
  getElements: { optionsFrom: 1, returnsValue: true },
  getElementInnerTextN: { optionsFrom: 2, returnsValue: true },
  getElementValueN: { optionsFrom: 2, returnsValue: true },
  getAttribute: { optionsFrom: 2, returnsValue: true },
  getAttributes: { optionsFrom: 2, returnsValue: true },
  getInnerHtml: { optionsFrom: 1, returnsValue: true },
  getOuterHtml: { optionsFrom: 1, returnsValue: true },
  isTextPresent: { optionsFrom: 1, returnsValue: true },
  isElementPresent: { optionsFrom: 1, returnsValue: true },
  countElements: { optionsFrom: 1, returnsValue: true },
  getElementCoords: { optionsFrom: 1, returnsValue: true },
  findVisibleElements: { optionsFrom: 2, returnsValue: true },
  getTable: { optionsFrom: 1, returnsValue: true },
  getErrorMessages: { optionsFrom: 0, returnsValue: true },
  getVisualFlaws: { optionsFrom: 0, returnsValue: true },
  watchReaction: { optionsFrom: 0, returnsValue: false },
  hasReacted: { optionsFrom: 0, returnsValue: true },
  getAccessibilityViolations: { optionsFrom: 0, returnsValue: true },
  assertText: { optionsFrom: 2, returnsValue: false },
  assertNoText: { optionsFrom: 2, returnsValue: false },
  assertVisible: { optionsFrom: 1, returnsValue: false },
  assertHidden: { optionsFrom: 1, returnsValue: false },
  assertValue: { optionsFrom: 2, returnsValue: false },
  assertChecked: { optionsFrom: 1, returnsValue: false },
  assertEnabled: { optionsFrom: 1, returnsValue: false },
  assertCount: { optionsFrom: 2, returnsValue: false },
  assertURL: { optionsFrom: 1, returnsValue: false },
  assertThat: { optionsFrom: 1, returnsValue: false },
  assertFocused: { optionsFrom: 1, returnsValue: false },
  assertState: { optionsFrom: 2, returnsValue: false },
  assertAttribute: { optionsFrom: 2, returnsValue: false },
  assertStyle: { optionsFrom: 3, returnsValue: false },
  assertTitle: { optionsFrom: 1, returnsValue: false },
  assertReadable: { optionsFrom: 1, returnsValue: false },
  getNumber: { optionsFrom: 1, returnsValue: true },
  getNumbers: { optionsFrom: 1, returnsValue: true },
  getDuration: { optionsFrom: 1, returnsValue: true },
  assertNumber: { optionsFrom: 2, returnsValue: false },
  assertDate: { optionsFrom: 2, returnsValue: false },
  assertDuration: { optionsFrom: 2, returnsValue: false },
  assertSorted: { optionsFrom: 2, returnsValue: false },
  snapshot: { optionsFrom: 0, returnsValue: true },
  takeScreenshot: { optionsFrom: 1, returnsValue: false },
  innerHtml: { optionsFrom: 1, returnsValue: false },
  outerHtml: { optionsFrom: 1, returnsValue: false },
  watchText: { optionsFrom: 0, returnsValue: false },
  getAppearedText: { optionsFrom: 0, returnsValue: true },
  getWithdrawnText: { optionsFrom: 0, returnsValue: true },
  getConsoleMessages: { optionsFrom: 0, returnsValue: true },
  getNetworkRequests: { optionsFrom: 0, returnsValue: true },
  saveVideo: { optionsFrom: 0, returnsValue: false },
  saveHar: { optionsFrom: 0, returnsValue: false },
  copyPage: { optionsFrom: 1, returnsValue: true },
  openCopy: { optionsFrom: 1, returnsValue: false },
  alterCopy: { optionsFrom: 2, returnsValue: true },
  closeCopy: { optionsFrom: 0, returnsValue: false },
  listTabs: { optionsFrom: 0, returnsValue: true },
  switchTab: { optionsFrom: 1, returnsValue: false },
  newTab: { optionsFrom: 0, returnsValue: true },
  closeTab: { optionsFrom: 0, returnsValue: false },
  onDialog: { optionsFrom: 1, returnsValue: false },
  addInitScript: { optionsFrom: 1, returnsValue: false },
  setClock: { optionsFrom: 1, returnsValue: false },
  setViewportSize: { optionsFrom: 1, returnsValue: false },
  setOffline: { optionsFrom: 1, returnsValue: false },
  setGeolocation: { optionsFrom: 1, returnsValue: false },
  grantPermissions: { optionsFrom: 1, returnsValue: false },
  clearPermissions: { optionsFrom: 0, returnsValue: false },
  setClipboard: { optionsFrom: 1, returnsValue: false },
  getClipboard: { optionsFrom: 0, returnsValue: true },
  getCookies: { optionsFrom: 0, returnsValue: true },
  addCookies: { optionsFrom: 1, returnsValue: false },
  clearCookies: { optionsFrom: 0, returnsValue: true },
  getStorageState: { optionsFrom: 0, returnsValue: true },
  request: { optionsFrom: 1, returnsValue: true },
  waitForResponse: { optionsFrom: 1, returnsValue: true },
  route: { optionsFrom: 1, returnsValue: false },
  unroute: { optionsFrom: 0, returnsValue: true },
  takeExchanges: { optionsFrom: 0, returnsValue: true },
  injectFault: { optionsFrom: 1, returnsValue: true },
  uploadFile: { optionsFrom: 3, returnsValue: false },
  uploadFiles: { optionsFrom: 2, returnsValue: false },
  uploadFileFromUrl: { optionsFrom: 2, returnsValue: false },
  waitFileDownloadStarted: { optionsFrom: 0, returnsValue: true },
  waitFileDownload: { optionsFrom: 0, returnsValue: true },
  markdown: { optionsFrom: 0, returnsValue: true },
  readability: { optionsFrom: 0, returnsValue: true },
  waitReadabilityContent: { optionsFrom: 0, returnsValue: false },
  pandoc: { optionsFrom: 1, returnsValue: true },
  printPdf: { optionsFrom: 0, returnsValue: false },
  readDownload: { optionsFrom: 0, returnsValue: true },
  evaluateJS: { optionsFrom: 1, returnsValue: true },
  replaceInnerHtml: { optionsFrom: 2, returnsValue: false },
  llmClick: { optionsFrom: 1, returnsValue: false },
  llmClickElement: { optionsFrom: 2, returnsValue: false },
  llmSetValue: { optionsFrom: 2, returnsValue: false },
  llmSetValueSkipVerify: { optionsFrom: 2, returnsValue: false },
  llmSendKeys: { optionsFrom: 2, returnsValue: false },
  llmText: { optionsFrom: 1, returnsValue: true },
  llmLogin: { optionsFrom: 2, returnsValue: false },
  llmAssert: { optionsFrom: 1, returnsValue: false },
  llmExtract: { optionsFrom: 2, returnsValue: true },
  getValue: { optionsFrom: 1, returnsValue: true },
  getSecret: { optionsFrom: 1, returnsValue: true },
  totp: { optionsFrom: 1, returnsValue: true },
  sessionID: { optionsFrom: 0, returnsValue: true },
  log: { optionsFrom: 1, returnsValue: false },
};

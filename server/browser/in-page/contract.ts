// What the server may ask of a page. This file is compiled on both sides, so it names no DOM type.
import type { ElementObstacle, StoredDatabase } from '../../../sdk/protocol.ts';

/** The isolated world's name, and the name of the global through which the server calls into it. */
export const world = 'baas';
/** The function through which a page sends a `Report` without being asked. */
export const reportBinding = 'baasReport';
/** The events by which `page-clipboard.ts` and our world talk. Their `detail` is JSON. */
export const clipboardEvents = { write: 'baas-copy', read: 'baas-paste', answer: 'baas-clipboard' };
export const maxClipboardChars = 1_000_000;
export const clipboardPicture = 'image/png';
/** An event from our world to `page-world.ts`, which cancels it if nothing is due within `detail` milliseconds. */
export const idleQuestion = 'baas:idle';

/** Stands for an element within one document. */
export type Handle = number;

/** An option of a `<select>`. */
export interface Choice {
  label: string;
  selected: boolean;
  disabled: boolean;
}

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Query {
  selector: string;
  /** Several visible matches are an error. */
  strict?: boolean;
  /** Takes this one of all the matches, in place of the first visible one. */
  index?: number;
  /** Puts the matches that are behind a modal dialog last. */
  frontFirst?: boolean;
}

export type ObstacleCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_SELECTOR'
  | 'ELEMENT_NOT_FOUND'
  | 'ELEMENT_NOT_READY'
  | 'WRONG_ELEMENT'
  | 'AMBIGUOUS_SELECTOR'
  | 'STALE_REF';

export type Answer<T> =
  { value: T } | { obstacle: { code: ObstacleCode; reason: string; final: boolean; kind?: ElementObstacle } };

export type PressOutcome =
  | { landed: true }
  /** The press was swallowed before the page saw it, so it can be made again. */
  | { landed: false; reason: string; obstacle: ElementObstacle };

/** What a press is meant to end in. */
export const clickTypes = ['click', 'dblclick', 'auxclick', 'contextmenu'] as const;
export type ClickType = (typeof clickTypes)[number];

/** A press that landed, and was not followed by its event on its element. */
export interface MissedClick {
  type: ClickType;
  reason: string;
  /** From what was pressed up to the control that it is part of. */
  path: Handle[];
  /** The browser itself would have acted on the click, as on a link. */
  isActivated: boolean;
  isTouchCancelled: boolean;
  /** The page drew the same words again. */
  onlyRedrawn: boolean;
  /** What took the element from under the pointer was no answer to the press, but to the focus, say. */
  unexplained: boolean;
}

/** `changed`: the source is where it was, but something else is different. */
export type DragEffect = 'moved' | 'changed' | 'none';

/** Such as `U+1F600`. */
export function codeOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

export type Report =
  | { press: PressOutcome }
  | { dropped: true }
  | { tapped: true }
  | { copied: ClipboardContent | null }
  | { appeared: string[]; withdrawn: string[] };

/** How the trace names an element. */
export interface Naming {
  /** A lasting selector, if it was acted on or was the only match. */
  target?: string;
  /** Its ref, if a snapshot has given it one. */
  ref?: string;
}

/** A value read from an element. */
export interface Reading<T> extends Naming {
  value: T;
}

/** Something read from each visible match. */
export interface Matches<T> extends Reading<T[]> {
  /** How many others there are. */
  hidden: number;
  /** The texts of the first few, when a strict query has several. */
  firstTexts: string[];
}

/** What an action is about to do, which decides what the element has to be ready for. */
export type Purpose = 'click' | 'hover' | 'check' | 'uncheck' | 'type' | 'select';

export interface Aim extends Naming {
  /** The element that the action is about. */
  element: Handle;
  /** The element under `point`: the same one, or the label that stands in for it. */
  surface: Handle;
  point: Point;
  box: Box;
  /** Nothing proves that it moves, but it has to be watched for a moment to be sure. */
  mayMove: boolean;
  /** It shows another document, so a press on it cannot be observed from here. */
  embeds: boolean;
  checked?: boolean | 'mixed';
  target: string;
}

/** Where on its element the pointer goes. */
export interface Place {
  /** From the top left corner of the padding box. */
  position?: Point;
  /** It need only be rendered. */
  force?: boolean;
}

export type OptionChoice = string | { label: string } | { value: string } | { index: number };

export interface AimOptions extends Place {
  purpose: Purpose;
  /** Counts from 0. Later attempts scroll the element to other places in the window. */
  attempt: number;
  /** Starts guarding the press at once, unless the element may move. */
  guard: boolean;
}

export interface FieldState {
  value: string;
  /** What a code editor draws, which the field that takes its keys does not hold. */
  drawnText?: string;
  /** If the focus has moved on: its value, and then those of the inputs after it. */
  spreadValue?: string;
  isPassword: boolean;
  connected: boolean;
  focused: boolean;
  maxLength?: number;
  /** What had the focus when keys meant for the field had to be swallowed. */
  strayedTo?: string;
}

export interface ElementState {
  /** As the source has it, and as CSS shows it. */
  texts: [source: string, shown: string];
  value?: string;
  /** The label of a list's selected option. */
  valueLabel?: string;
  password: boolean;
  checked?: boolean;
  enabled: boolean;
}

/** Marks a gap between two pieces of text that may or may not read as a space, such as a margin. */
export const softGap = '\u2063';

/** Marks where a box ends, for readers to whom two cells with 2 and 100 must not be 2 100. */
export const boxGap = '\u2064';

/** What numbers, dates and durations are read from. */
export interface ShownText {
  /** The text with its gaps marked, or a field's value. */
  text: string;
  /** It is written as programs write numbers, whatever the language. */
  isMachineValue: boolean;
  lang?: string;
  /** The `<time>` elements in it. */
  times: { datetime: string; text: string }[];
}

export const flags = ['selected', 'expanded', 'pressed', 'current', 'invalid', 'required', 'readonly'] as const;
export type Flag = (typeof flags)[number];

export interface StyleVerdict {
  holds: boolean;
  actual: string;
}

export const errorSigns = ['alert', 'markup', 'red', 'words'] as const;
export type ErrorSign = (typeof errorSigns)[number];

export interface ErrorMessage {
  text: string;
  signs: ErrorSign[];
}

/** A text that may be impossible to read. */
export interface Suspect {
  text: string;
  reason: string;
  /** In the coordinates of this frame's viewport. */
  box: Box;
}

export interface ElementSummary {
  ref?: string;
  role: string;
  name: string;
  text: string;
  /** It is the page or its main part, or holds all of its text. */
  isRoot: boolean;
}

export interface SnapshotLine {
  depth: number;
  text: string;
  /** Lines with a higher rank survive a cut longer. */
  rank: number;
}

/** A line as it crosses the protocol, with the frame whose own lines belong under it. */
export type PackedLine = [depth: number, text: string, rank: number, frame?: Handle];

export const ranks = { text: 0, heading: 2, control: 4, inView: 1, inDialog: 6 } as const;

export interface SnapshotOptions {
  /** The number for the first element that has no ref yet. */
  nextRef: number;
  /** Only these elements and what is inside them. */
  selector?: string;
  hideValues?: boolean;
  /** Gives each link its address. */
  urls?: boolean;
  /** Ranks what is in view higher, for which it has to be measured. */
  mayBeCut?: boolean;
  includeInvisible?: boolean;
}

export interface ReducedHtmlOptions {
  tags: string[];
  marker: string;
  attributes: string[];
  selector?: string;
  includeInvisible: boolean;
}

export interface UploadedFile {
  name: string;
  mimeType: string;
  base64: string;
}

/** By media type: texts, and a picture in base64. */
export type ClipboardContent = Record<string, string>;

export interface ClockSetting {
  time: string | number;
  /** The real time at which the clock showed `time`. */
  setAt: number;
  isFrozen: boolean;
}

/** As JSON. */
export interface DatabaseSize {
  chars: number;
  values: number;
}

export type DatabaseReading = { database: StoredDatabase; size: DatabaseSize } | { problem: string };

export interface WebStorage {
  localStorage: { name: string; value: string }[];
  sessionStorage?: { name: string; value: string }[];
}

/** What a document showed between `beginSecretWatch` and `endSecretWatch`. */
export interface SecretSightings {
  /** Every text that it held meanwhile. Null if that is too long. */
  text: string | null;
  /** Where the texts were that the watch was given. */
  boxes: Box[];
  /** The fields that had the focus. */
  typed: { area: Box; values: string[] }[];
  /** Where each frame was, and where its viewport begins if it neither moved nor is scaled. */
  frames: { area: Box; origin?: Point }[];
  /** The part of the viewport that the window shows. */
  view: Point & { scale: number };
}

export interface VideoFormat {
  codec: string;
  width: number;
  height: number;
}

export interface VideoPicture {
  /** In base64. */
  jpeg: string;
  /** In fractions of the picture's width and height. */
  covers: Box[];
  atMs: number;
}

export interface EncodedFrame {
  base64: string;
  type: 'key' | 'delta';
  atMs: number;
}

export interface TakenCopy {
  /** Only `rebuildCopy` reads it. */
  content: string;
  hasQuirks: boolean;
  frames: Handle[];
}

export interface AuditRules {
  tags?: string[];
  disableRules?: string[];
}

export interface AuditRequest {
  rules: AuditRules;
  selector?: string;
  exclude?: string[];
  /** For an inner frame: what the audit of the frame around it said to look at. */
  context?: string;
}

export interface Violation {
  id: string;
  impact: 'minor' | 'moderate' | 'serious' | 'critical';
  help: string;
  helpUrl: string;
  tags: string[];
  count: number;
  nodes: { selector: string; summary: string }[];
}

export interface TableContent {
  /** By column: the headers over it, from the top. */
  titles: string[][];
  rows: string[][];
  /** How many rows it says that it has. */
  total: number;
  isOutOfTime: boolean;
}

export interface ShownHtml {
  /** The content of each frame belongs after the piece of the same number. */
  pieces: string[];
  frames: { owner: Handle; hasSource: boolean }[];
  partialGrids: { drawn: number; total: number }[];
  url: string;
}

export interface UnfoldRequest {
  medium: 'screen' | 'paper';
  /** A frame to make taller, by what it hides. */
  frame?: { owner: Handle; hiddenPx: number };
  budgetMs: number;
}

export interface Unfolded {
  isChanged: boolean;
  /** There was time to scroll past all of it. */
  isComplete: boolean;
}

/** A list or a grid that draws only its rows in view. */
export interface VirtualList {
  element: Handle;
  /** Scrolling it would disturb what a user has open. */
  isInUse: boolean;
}

export type Alteration = 'remove' | 'garble';

export type Property = 'innerText' | 'innerHTML' | 'outerHTML' | 'value';

export interface InPageApi {
  /** Only for the blank page of a new context. */
  warmUp(): void;
  /** Adds our listeners, unless they are there. */
  listen(): void;
  /** Where a selector leads into a frame: that frame, and what is left of the selector. */
  frameCrossing(query: Query): { frame: Handle; rest: string } | null;
  findFrame(query: Query): Handle;
  /** A lazy frame loads only once it is near the window. */
  wakeFrame(frame: Handle): void;
  lastingSelector(element: Handle): string;

  count(query: Query): number;
  require(query: Query, state: 'attached' | 'visible'): Reading<Handle>;
  read(query: Query, property: Property): Reading<string>;
  attribute(query: Query, name: string): Reading<string | null>;
  attributeOfEach(query: Query, name: string): (string | null)[];
  /** In the coordinates of this frame's viewport. */
  box(query: Query, scroll: boolean): Reading<Box>;
  states(query: Query): Matches<ElementState>;
  shownTexts(query: Query): Matches<ShownText>;
  focusStates(query: Query): Matches<boolean>;
  flags(query: Query, flag: Flag): Matches<boolean>;
  /** The value as it is written and, for an address, as it resolves. Empty without the attribute. */
  attributes(query: Query, name: string): Matches<string[]>;
  styles(query: Query, property: string, value: string): Matches<StyleVerdict>;
  summaries(query: Query, limit: number): ElementSummary[];
  countVisible(query: Query): number;
  findSuspect(query: Query, text: string): Suspect | null;
  errorMessages(): ErrorMessage[];
  flaws(): { texts: Suspect[]; pictures: string[] };
  watchReaction(): void;
  hasReacted(): boolean;
  pageContains(text: string, where: 'text' | 'html'): boolean;
  title(): string;
  /** With `isInner`, as a part of another document. */
  html(selector: string | null, isInner: boolean): ShownHtml;
  table(query: Query, maxRows: number, budgetMs: number): Promise<Reading<TableContent>>;
  reducedHtml(options: ReducedHtmlOptions): string;
  snapshot(options: SnapshotOptions): { lines: PackedLine[]; nextRef: number };
  hasAxe(): boolean;
  /** `partial` and `context` are axe's own data, which the server only passes on. */
  auditFrame(request: AuditRequest): Promise<{ partial: string; frames: { owner: Handle; context: string }[] }>;
  finishAudit(partials: (string | null)[], rules: AuditRules): Promise<Violation[]>;

  aim(query: Query, options: AimOptions): Aim;
  /** Where a point of a child frame lies in this one. With `reachable`, nothing may cover it. */
  throughFrame(frame: Handle, point: Point, reachable: boolean): Point;
  afterFrames(count: number): Promise<void>;
  /** Swallows the next press unless it lands on `surface`. With null, no press is meant for this frame. */
  guardPress(surface: Handle | null): void;
  /** Stops guarding, and lets the tasks that the input queued run. */
  afterInput(): Promise<void>;
  /** As `afterInput`, and tells of a click that did not come. */
  afterClick(type: ClickType): Promise<MissedClick | null>;
  /** `source` is null in a frame that does not hold it. With `maySwipe`, a finger that scrolls has had an effect. */
  watchDrag(source: Handle | null, maySwipe: boolean): { isPainted: boolean; isDraggable: boolean };
  enterDragPhase(phase: 'carried' | 'released'): void;
  dragEffect(): DragEffect;
  endDragWatch(): void;
  /** Null once the page has removed it. */
  isChecked(element: Handle): boolean | 'mixed' | null;

  /** Focuses a field and selects its content, or sets it outright if it takes no typed text. */
  beginFill(element: Handle, text: string): { needsTyping: boolean; isEditor?: boolean };
  /**
   * Puts the caret at the end of the field that a click on the element was meant to focus. `text` is what comes before
   * the first special key. A field that is picked rather than typed is set to it outright, if it is in that field's form.
   */
  beginTyping(
    element: Handle,
    text: string,
  ): { field: Handle; value: string | null; assigned?: boolean; isEditor?: boolean };
  fieldState(element: Handle): Promise<FieldState>;
  selectOptions(element: Handle, wanted: OptionChoice[]): string[];
  selectedOptions(element: Handle): Promise<string[] | null>;
  openList(): Choice[] | null;
  chooseFromList(index: number): boolean;
  setValue(query: Query, value: string): Reading<null>;
  focus(query: Query): Reading<null>;
  submit(query: Query): Reading<null>;
  /** Null when the element is no file input, nor the label or wrapper of one. */
  findFileInput(query: Query): Reading<Handle | null>;
  setFiles(input: Handle, files: UploadedFile[]): { replacedSome: boolean };
  replaceHtml(query: Query, html: string): void;
  scrollIntoView(query: Query): Reading<null>;
  /** Gives how far it went. */
  scrollPage(to: Point | 'start' | 'end'): Point;
  scrollPanel(query: Query, to: Point | 'start' | 'end'): Reading<Point>;

  /** With `fromNothing`, what the document shows already counts as having appeared. */
  watchText(fromNothing: boolean): void;
  /** How long the document has been at rest, counted from the call with `restart` at the earliest. */
  quietMs(restart: boolean): number;
  /** Whether the page is known to have nothing scheduled for that long, once its queued tasks have run. */
  isIdle(ms: number): Promise<boolean>;
  /** Whether it is idle, and stays as it is for two frames. */
  staysIdle(ms: number): Promise<boolean>;
  /** All that `conceal` searches. Null if it would be longer. */
  concealableText(maxChars: number, forPaper?: boolean): string | null;
  /** Blanks the elements that show one of the texts, and those in `whole`, until called with none. */
  conceal(texts: string[], whole: Handle[]): void;
  beginSecretWatch(texts: string[], frames: Handle[], maxChars: number): void;
  /** Null if no watch is on, as in a document that came meanwhile. */
  endSecretWatch(): SecretSightings | null;
  /** The first becomes a key frame. */
  encodePictures(pictures: VideoPicture[], format: VideoFormat): Promise<EncodedFrame[]>;
  /** As `conceal`, for a PDF. */
  redact(texts: string[], whole: Handle[], mask: string): void;
  unfold(request: UnfoldRequest, query: Query | null): Promise<Unfolded>;
  /** The frame that takes much of what is captured, if there is one. */
  mainFrameIn(query: Query | null): Handle | null;
  narrowForPaper(frame: Handle): Promise<void>;
  hasHiddenContent(): boolean;
  /** How much higher the document is than its window. */
  hiddenPx(): number;
  virtualLists(medium: UnfoldRequest['medium'], query: Query | null): Promise<VirtualList[]>;
  isBeyondPainting(frame: Handle, isPrinted: boolean): boolean;
  beginStrips(element: Handle): void;
  /** Scrolls on, and gives the box to take a picture of. Null at the end. */
  nextStrip(): Promise<Box | null>;
  addStrip(base64: string): Promise<void>;
  /** False if the strips are not all of the element. */
  endStrips(): Promise<boolean>;
  /** Shows them in their elements' places, until `fold`. */
  showStrips(medium: UnfoldRequest['medium']): void;
  isArriving(): boolean;
  fold(): Promise<void>;
  /** Null if it would be larger. */
  takeCopy(maxChars: number): TakenCopy | null;
  /** Replaces the document. Gives its frames, in the order in which `takeCopy` gave them. */
  rebuildCopy(content: string): Promise<Handle[]>;
  alterCopy(selector: string, change: Alteration): number;
  /** The characters on show that no font has. */
  missingGlyphs(): string[];
  /** Puts its code in the place of each such character, in the document and in these pieces of HTML. */
  spellMissingGlyphs(bands: string[]): { missing: string[]; bands: string[] };
  readStorage(): WebStorage;
  writeStorage(storage: WebStorage): void;
  listDatabases(): Promise<string[]>;
  readDatabase(name: string, most: DatabaseSize): Promise<DatabaseReading>;
  /** Gives what is wrong with it, if it cannot be stored. */
  writeDatabase(database: StoredDatabase): Promise<string | null>;
  setClipboard(content: ClipboardContent): void;
}

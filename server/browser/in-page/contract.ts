// What the server may ask of a page. This file is compiled on both sides, so it names no DOM type.

import type { StoredDatabase } from '../../../sdk/protocol.ts';
import type {
  Alteration,
  EncodedFrame,
  SecretSightings,
  TakenCopy,
  Unfolded,
  UnfoldRequest,
  VideoFormat,
  VideoPicture,
  VirtualList,
} from './contract/capture.ts';
import type { ClipboardContent } from './contract/channels.ts';
import type { Box, Handle, Matches, Point, Query, Reading } from './contract/elements.ts';
import type {
  Aim,
  AimOptions,
  Choice,
  ClickType,
  DragEffect,
  FieldState,
  MissedClick,
  OptionChoice,
  UploadedFile,
} from './contract/input.ts';
import type {
  AuditRequest,
  AuditRules,
  ElementState,
  ElementSummary,
  ErrorMessage,
  Flag,
  PackedLine,
  Property,
  ReducedHtmlOptions,
  ShownHtml,
  ShownText,
  SnapshotOptions,
  StyleVerdict,
  Suspect,
  TableContent,
  Violation,
} from './contract/reading.ts';
import type { DatabaseReading, DatabaseSize, WebStorage } from './contract/storage.ts';

export * from './contract/capture.ts';
export * from './contract/channels.ts';
export * from './contract/elements.ts';
export * from './contract/input.ts';
export * from './contract/reading.ts';
export * from './contract/storage.ts';

export interface InPageApi {
  /** Adds our listeners, unless they are there. */
  listen(): void;
  /** Where a selector leads into a frame: that frame, and what is left of the selector. */
  frameCrossing(query: Query): { frame: Handle; rest: string } | null;
  findFrame(query: Query): Handle;
  /** A lazy frame loads only once it is near the window. */
  wakeFrame(frame: Handle): void;
  stableSelector(element: Handle): string;

  count(query: Query): number;
  require(query: Query, state: 'attached' | 'visible'): Reading<Handle>;
  read(query: Query, property: Property): Reading<string>;
  attribute(query: Query, name: string): Reading<string | null>;
  attributeOfEach(query: Query, name: string): (string | null)[];
  /** In the coordinates of this frame's viewport. */
  box(query: Query, scroll: boolean): Reading<Box>;
  states(query: Query): Matches<ElementState>;
  /** The same, with the whole text of a code editor. */
  valueStates(query: Query): Matches<ElementState>;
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
  flaws(): { texts: Suspect[]; overprinted: string[]; pictures: string[]; isUnstyled: boolean };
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
  /** In how many milliseconds each timer is due that input has set off. */
  debounces(): number[];
  /** All that `conceal` searches. Null if it would be longer. */
  concealableText(maxChars: number, forPaper?: boolean): string | null;
  /** Blanks the elements that show one of the texts, and those in `whole`. False if there are none. */
  conceal(texts: string[], whole: Handle[]): boolean;
  /** Ends `conceal` and `redact`. */
  unconceal(): void;
  beginSecretWatch(texts: string[], frames: Handle[], maxChars: number): void;
  /** Null if no watch is on, as in a document that came meanwhile. */
  endSecretWatch(): SecretSightings | null;
  /** The first becomes a key frame. */
  encodePictures(pictures: VideoPicture[], format: VideoFormat): Promise<EncodedFrame[]>;
  /** As `conceal`, for a PDF. */
  redact(texts: string[], whole: Handle[], mask: string): boolean;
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

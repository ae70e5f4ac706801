// One picture of a tab for a video, with the places where it shows a secret.
import type { Masker } from '../../../masking/index.ts';
import { revealClosedRoots } from '../capture/closed-roots.ts';
import { maxTextChars, secretsInText } from '../capture/hide-secrets.ts';
import { viewportOf } from '../emulation.ts';
import type { Frame, OwnWorld } from '../frame.ts';
import type { Box, SecretSightings } from '../in-page/contract.ts';
import { within } from '../progress.ts';
import type { Tab } from '../tab.ts';

export interface Picture {
  jpeg: Buffer;
  /** In fractions of its width and height. */
  covers: Box[];
}

/** A stuck frame, such as an advertisement, is covered whole. */
const frameAnswerMs = 500;
/** A field that ends in this much of the start of a secret is being given one. */
const minTypedChars = 3;
const maxSpellings = 1000;

/** The secrets that a document has been seen to hold, as it spells them. It is never sent any other. */
const spellings = new WeakMap<OwnWorld, Set<string>>();

function isBeingTyped(value: string, secrets: Masker): boolean {
  return secrets.values.some((secret) => {
    const start = secret.slice(0, minTypedChars);
    return [value.indexOf(start), value.lastIndexOf(start)].some((at) => at >= 0 && secret.startsWith(value.slice(at)));
  });
}

function clipped(box: Box, area: Box): Box {
  const [x, y] = [Math.max(box.x, area.x), Math.max(box.y, area.y)];
  const width = Math.min(box.x + box.width, area.x + area.width) - x;
  return { x, y, width, height: Math.min(box.y + box.height, area.y + area.height) - y };
}

/** The watch on one frame, and on those in it, for as long as a picture takes. */
class FrameWatch {
  readonly #children: FrameWatch[];
  readonly #world: OwnWorld | undefined;
  sightings?: SecretSightings | null;
  readonly #frame: Frame;
  readonly #signal: AbortSignal;

  constructor(frame: Frame, signal: AbortSignal) {
    this.#frame = frame;
    this.#signal = signal;
    this.#world = frame.world;
    const inner = [...frame.tab.frames.values()].filter(({ parent }) => parent === frame);
    this.#children = inner.map((child) => new FrameWatch(child, signal));
  }

  get all(): FrameWatch[] {
    return [this, ...this.#children.flatMap((child) => child.all)];
  }

  begin(secrets: Masker): Promise<unknown> {
    const frame = this.#frame;
    const world = this.#world;
    const signal = this.#signal;
    return this.#ask(async () => {
      const owners = await Promise.all(this.#children.map((child) => frame.ownerOf(signal, child.#frame)));
      if (world && !spellings.has(world)) {
        const text = await frame.call(signal, 'concealableText', maxTextChars);
        spellings.set(world, new Set(secretsInText(text ?? '', secrets)));
      }
      const known = [...((world && spellings.get(world)) ?? [])];
      await frame.call(signal, 'beginSecretWatch', known, owners, maxTextChars);
      return true;
    }).then((hasBegun) => {
      if (!hasBegun) this.sightings = null;
    });
  }

  async end(): Promise<void> {
    if (this.sightings !== undefined) return;
    this.sightings = await this.#ask(async () => {
      // After the picture, so that a root that came meanwhile is searched too.
      const isSearchable = await revealClosedRoots(this.#frame, this.#signal);
      const sightings = await this.#frame.call(this.#signal, 'endSecretWatch');
      return sightings && !isSearchable ? { ...sightings, text: null } : sightings;
    });
  }

  /** Whether its document turned out to hold a secret that the watch was not looking for. */
  learn(secrets: Masker): boolean {
    const { sightings } = this;
    const world = this.#world;
    if (!world || !sightings?.text) return false;
    const known = spellings.get(world) ?? new Set();
    const found = secretsInText(sightings.text, secrets);
    if (found.every((spelling) => known.has(spelling))) return false;
    spellings.set(world, new Set(known.size > maxSpellings ? found : [...known, ...found]));
    return true;
  }

  /** In its own viewport. Undefined if it could not be searched. */
  covers(secrets: Masker): Box[] | undefined {
    const { sightings } = this;
    if (!this.#world && !this.#frame.world) return [];
    if (!sightings || sightings.text === null) return undefined;
    const fields = sightings.typed.filter(({ values }) => values.some((value) => isBeingTyped(value, secrets)));
    const inner = sightings.frames.flatMap(({ area, origin }, at) => {
      const boxes = this.#children[at]?.covers(secrets);
      if (boxes?.length === 0) return [];
      if (!boxes || !origin) return area;
      return boxes.map((box) => clipped({ ...box, x: box.x + origin.x, y: box.y + origin.y }, area));
    });
    const boxes = [...sightings.boxes, ...fields.map(({ area }) => area), ...inner];
    return boxes.filter(({ width, height }) => width > 0 && height > 0);
  }

  #ask<T>(question: () => Promise<T>): Promise<T | undefined> {
    return this.#frame.parent ? within(frameAnswerMs, question()).catch(() => undefined) : question();
  }
}

/** Undefined if the page changed in a way that calls for another try. */
export async function takePicture(tab: Tab, signal: AbortSignal): Promise<Picture | undefined> {
  const { secrets, options, journal } = tab.context;
  const capture = async (): Promise<Buffer> => {
    const params = { format: 'jpeg', quality: 80, optimizeForSpeed: true } as const;
    return Buffer.from((await tab.session.send('Page.captureScreenshot', params, signal)).data, 'base64');
  };
  if (!secrets || secrets.isEmpty) return { jpeg: await capture(), covers: [] };

  const frames = new Set(tab.frames.values());
  const top = new FrameWatch(tab.mainFrame, signal);
  await Promise.all(top.all.map((watch) => watch.begin(secrets)));
  const jpeg = await capture();
  await Promise.all(top.all.map((watch) => watch.end()));
  const hasNews = top.all.map((watch) => watch.learn(secrets)).includes(true);
  if (hasNews || !top.sightings || [...tab.frames.values()].some((frame) => !frames.has(frame))) return undefined;

  const boxes = top.covers(secrets);
  if (!boxes) {
    journal.warnings.add('Part of the video is covered: a page was too large to be searched for secrets.');
    return { jpeg, covers: [{ x: 0, y: 0, width: 1, height: 1 }] };
  }
  const { view } = top.sightings;
  const window = viewportOf(options);
  const [across, down] = [view.scale / window.width, view.scale / window.height];
  const covers = boxes.map(({ x, y, width, height }) => {
    return { x: (x - view.x) * across, y: (y - view.y) * down, width: width * across, height: height * down };
  });
  return { jpeg, covers };
}

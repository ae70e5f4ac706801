// Runs in a page's own world, and only in a session that has secrets. It learns which texts each canvas may show.
import { answer } from './answer.ts';
import { spyOn } from './spy.ts';

const maxChars = 1_000_000;
const maxRecentChars = 20_000;

/** Nothing is ever taken out, since there is no telling what has been painted over. */
class Drawn {
  readonly #texts = new Set<string>();
  /** In the order of drawing, for a text that is drawn in pieces. */
  #recent = '';
  #chars = 0;
  #additions = 0;
  readonly #copied = new WeakMap<Drawn, number>();
  isUnknown = false;
  /** From when it could draw letters as pictures, it may show whatever is typed. */
  typedFrom?: number;

  add(text: string): void {
    this.#additions++;
    this.#recent += text;
    if (this.#recent.length > 2 * maxRecentChars) this.#recent = this.#recent.slice(-maxRecentChars);
    this.#keep(text);
  }

  copy(source: Drawn | undefined): void {
    this.typedFrom ??= typed.length;
    if (!source || source === this) return;
    this.isUnknown ||= source.isUnknown;
    if ((this.#copied.get(source) ?? 0) === source.#additions) return;
    this.#copied.set(source, source.#additions);
    for (const text of source.#texts) this.#keep(text);
    this.add(source.#recent.slice(-1000));
  }

  get text(): string | null {
    return this.isUnknown
      ? null
      : [...this.#texts, this.#recent, typed.slice(this.typedFrom ?? typed.length)].join('\n');
  }

  #keep(text: string): void {
    if (this.isUnknown || this.#texts.has(text)) return;
    this.#texts.add(text);
    this.#chars += text.length;
    this.isUnknown = this.#chars > maxChars;
  }
}

const isWatched = Symbol.for('baas.canvases');
const records = new WeakMap<object, Drawn>();
/** The session got its first secret after this document had begun to draw. */
const isLate = Boolean(document.body?.firstChild);
const earlier = new WeakSet<object>(document.querySelectorAll('canvas'));
let typed = '';

function recordOf(surface: unknown): Drawn {
  const canvas: object = Object(surface).canvas ?? surface;
  const known = records.get(canvas);
  if (known) return known;
  const drawn = new Drawn();
  records.set(canvas, drawn);
  if (canvas instanceof HTMLCanvasElement) {
    drawn.isUnknown = earlier.has(canvas) || (isLate && canvas.getRootNode() instanceof ShadowRoot);
    answer(canvas, 'baas:canvas-text', () => drawn.text);
  }
  return drawn;
}

function noteTyping(event: Event): void {
  const [target] = event.composedPath();
  if (target instanceof HTMLInputElement && target.type === 'password') return;
  // A key that a field takes comes again as input.
  const isField = target instanceof Element && target.matches(':read-write');
  if (event instanceof InputEvent) typed += event.data ?? '';
  else if (event instanceof KeyboardEvent && !isField && event.key?.length === 1) typed += event.key;
}

if (!(isWatched in HTMLCanvasElement)) {
  Object.defineProperty(HTMLCanvasElement, isWatched, {});
  const noteCopy = (args: unknown[], _: unknown, pen: unknown): void =>
    recordOf(pen).copy(args.map((arg) => records.get(Object(arg))).find(Boolean));
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const name of ['fillText', 'strokeText'])
      spyOn(prototype, name, ([text], _, pen) => recordOf(pen).add(`${text}`));
    for (const name of ['drawImage', 'putImageData', 'createPattern']) spyOn(prototype, name, noteCopy);
    spyOn(prototype, 'getImageData', (_, pixels, pen) => records.set(Object(pixels), recordOf(pen)));
  }
  spyOn(ImageBitmapRenderingContext.prototype, 'transferFromImageBitmap', noteCopy);
  spyOn(OffscreenCanvas.prototype, 'transferToImageBitmap', (_, bitmap, canvas) =>
    records.set(Object(bitmap), recordOf(canvas)),
  );
  spyOn(window, 'createImageBitmap', ([source], making) => {
    const drawn = records.get(Object(source));
    if (drawn)
      Promise.resolve(making).then(
        (bitmap) => records.set(Object(bitmap), drawn),
        () => {},
      );
  });
  for (const type of ['WebGLRenderingContext', 'WebGL2RenderingContext'])
    for (const name of ['texImage2D', 'texSubImage2D']) spyOn(Reflect.get(window, type)?.prototype, name, noteCopy);
  spyOn(HTMLCanvasElement.prototype, 'getContext', ([kind], _, canvas) => {
    const drawn = recordOf(canvas);
    if (kind !== '2d') drawn.typedFrom ??= typed.length;
  });
  spyOn(HTMLCanvasElement.prototype, 'transferControlToOffscreen', (_, offscreen, canvas) => {
    const drawn = recordOf(canvas);
    drawn.typedFrom ??= typed.length;
    records.set(Object(offscreen), drawn);
  });
  for (const type of ['beforeinput', 'keydown']) addEventListener(type, noteTyping, { capture: true });
  answer(window, 'baas:canvases-unknown', () => isLate);
}

import { askPage } from '../ask-page.ts';
import { memoized } from '../dom/memo.ts';

/** Those that show our own pictures, in which secrets are covered already. */
export const ownCanvases = new WeakSet<HTMLCanvasElement>();

/** The texts that a canvas may show. Null if it could show anything. */
export const canvasTextOf = memoized((canvas: HTMLCanvasElement): string | null => {
  if (ownCanvases.has(canvas)) return '';
  const text = askPage('baas:canvas-text', canvas);
  if (text !== undefined) return text;
  return askPage('baas:canvases-unknown') ? null : '';
});

export function canvasesShowing(elements: Element[], shows: (text: string) => boolean): HTMLCanvasElement[] {
  return elements
    .filter((element) => element instanceof HTMLCanvasElement)
    .filter((canvas) => {
      const text = canvasTextOf(canvas);
      return text === null || shows(text);
    });
}

// Computed styles, compared as a person means them.

import type { StyleVerdict } from '../contract.ts';
import { refusal } from '../obstacle.ts';
import { type Colour, isOfFamily } from './colour-names.ts';
import { ownTextsOf } from './text.ts';
import { descendantsOf, lineageOf } from './tree.ts';
import { isVisible, styleOf } from './visibility.ts';

const textProperty = /^(color|font|font-.*|text-decoration.*|text-transform)$/;
const colourPattern = /\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g;
const boldFrom = 600;
/** Conversion between colour spaces rounds. */
const channelMargin = 1;

let palette: OffscreenCanvasRenderingContext2D | null | undefined;

/** Painting it brings any spelling to the same channels. */
export function colourOf(spelling: string): Colour | undefined {
  palette ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  // A gradient takes only colours, not keywords such as `inherit`.
  if (!palette || !CSS.supports('background-image', `linear-gradient(${spelling}, ${spelling})`)) return undefined;
  const paint = (colour: string, on: OffscreenCanvasRenderingContext2D): Uint8ClampedArray => {
    on.clearRect(0, 0, 1, 1);
    on.fillStyle = colour;
    on.fillRect(0, 0, 1, 1);
    return on.getImageData(0, 0, 1, 1).data;
  };
  const [red = 0, green = 0, blue = 0, alpha = 0] = paint(spelling, palette);
  return [red, green, blue, alpha / 255];
}

function isSameColour(a: Colour, b: Colour): boolean {
  return a.every((channel, at) => Math.abs(channel - (b[at] ?? 0)) * (at === 3 ? 255 : 1) <= channelMargin + 1e-6);
}

/** A line through or under a text may be drawn by any box that it flows in. */
function decorationOf(element: Element): string {
  const lines = new Set<string>();
  for (const one of lineageOf(element)) {
    const { textDecorationLine, display, position, float } = styleOf(one);
    for (const line of textDecorationLine.split(' ')) if (line !== 'none') lines.add(line);
    if (display.startsWith('inline-') || float !== 'none' || position === 'absolute' || position === 'fixed') break;
  }
  return [...lines].join(' ') || 'none';
}

/** What shows through a transparent box is the box behind it, and at last the white of the window. */
export function backgroundOf(element: Element): string {
  const colours = [...lineageOf(element)].map((one) => styleOf(one).backgroundColor);
  return colours.find((colour) => colourOf(colour)?.[3] !== 0) ?? 'rgb(255, 255, 255)';
}

function computed(element: Element, property: string, wanted: string): string {
  const colour = colourOf(wanted);
  if (/^text-decoration(-line)?$/.test(property) && CSS.supports('text-decoration-line', wanted)) {
    return decorationOf(element);
  }
  if (/^background(-color)?$/.test(property) && colour && colour[3] > 0) return backgroundOf(element);
  // A border that is not drawn still has a colour.
  const drawn = /^(border(?:-(?:top|right|bottom|left))?|outline)(?:-color)?$/.exec(property)?.[1];
  if (!drawn || !colour) return styleOf(element).getPropertyValue(property).trim();
  const isDrawn = styleOf(element).getPropertyValue(`${drawn}-style`) !== 'none';
  return isDrawn ? styleOf(element).getPropertyValue(`${drawn}-color`) : 'none';
}

function matches(property: string, actual: string, wanted: string): boolean {
  if (property === 'font-weight' && (wanted === 'bold' || wanted === 'normal')) {
    return Number(actual) >= boldFrom === (wanted === 'bold');
  }
  const colour = colourOf(wanted);
  const shown = colour ? (actual.match(colourPattern) ?? [actual]).flatMap((one) => [colourOf(one)]) : [];
  if (colour && shown.some((one) => one && (isSameColour(one, colour) || isOfFamily(one, wanted)))) return true;
  const words = (value: string): string =>
    ` ${value
      .toLowerCase()
      .replace(/["',\s]+/g, ' ')
      .trim()} `;
  // The browser's own spelling, such as 0px for 0.
  const { style } = new Image();
  style.setProperty(property, wanted);
  const isKeyword = /^[a-z][a-z\s-]*$/.test(wanted);
  return [wanted, style.getPropertyValue(property) || wanted].some((one) =>
    isKeyword ? words(actual).includes(words(one)) : words(actual) === words(one),
  );
}

/** The look of a text is that of the element's own words, or of the part inside it that holds the most. */
function textHoldersOf(element: Element): Element[] {
  const lengthOf = (one: Element): number => ownTextsOf(one).join('').length;
  const [main] = [element, ...descendantsOf(element)]
    .filter((one) => lengthOf(one) > 0 && isVisible(one))
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  return main ? [main, ...(lengthOf(element) > 0 ? [element] : [])] : [element];
}

/** Takes `fontWeight` for `font-weight` too. */
export function propertyNamed(name: string): string {
  const dashed = name.replace(/(?<=[a-z])[A-Z]/g, '-$&').toLowerCase();
  const property = name.startsWith('--') ? name : dashed;
  if (!CSS.supports(property, 'inherit')) throw refusal('INVALID_ARGUMENT', `${name} is not a CSS property`);
  return property;
}

export function judgeStyle(element: Element, property: string, value: string): StyleVerdict {
  const wanted = value.trim().toLowerCase();
  const subjects = textProperty.test(property) ? textHoldersOf(element) : [element];
  const values = subjects.map((one) => computed(one, property, wanted));
  return { holds: values.some((actual) => matches(property, actual, wanted)), actual: values[0] ?? '' };
}

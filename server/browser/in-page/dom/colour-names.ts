// The basic names that a person would give a colour. One near a border has two.

/** Red, green and blue from 0 to 255, and opacity from 0 to 1. */
export type Colour = [red: number, green: number, blue: number, alpha: number];

interface Shade {
  hue: number;
  /** From 0 for a grey to 1. */
  chroma: number;
  saturation: number;
  lightness: number;
}

function shadeOf([red, green, blue]: Colour): Shade {
  const [most, least] = [Math.max(red, green, blue) / 255, Math.min(red, green, blue) / 255];
  const [chroma, lightness] = [most - least, (most + least) / 2];
  const angle = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  return {
    hue: (angle + 360) % 360,
    chroma,
    lightness,
    saturation: chroma && chroma / (1 - Math.abs(2 * lightness - 1)),
  };
}

/** Designers tint their greys, and the palest tints of a hue are still strongly saturated. */
const isNeutral = ({ chroma, saturation, lightness }: Shade): boolean =>
  chroma < 0.04 || saturation < 0.22 || (lightness < 0.3 && chroma < 0.14);

const hued =
  (from: number, to: number, also: (shade: Shade) => boolean = () => true) =>
  (shade: Shade): boolean =>
    !isNeutral(shade) && (shade.hue - from + 360) % 360 <= (to - from + 360) % 360 && also(shade);

const isGrey = (shade: Shade): boolean => isNeutral(shade) && shade.lightness > 0.15 && shade.lightness < 0.97;

const families = new Map<string, (shade: Shade) => boolean>(
  Object.entries({
    red: hued(340, 16),
    orange: hued(14, 44, ({ lightness }) => lightness > 0.33),
    yellow: hued(42, 68, ({ lightness }) => lightness > 0.3),
    green: hued(68, 180),
    blue: hued(180, 255),
    purple: hued(252, 315),
    pink: (shade: Shade) =>
      hued(300, 345, ({ lightness }) => lightness > 0.4)(shade) ||
      hued(345, 10, ({ lightness }) => lightness > 0.75)(shade),
    brown: hued(10, 48, ({ lightness }) => lightness < 0.42),
    gray: isGrey,
    grey: isGrey,
    black: (shade: Shade) => isNeutral(shade) && shade.lightness <= 0.22,
    white: (shade: Shade) => isNeutral(shade) && shade.lightness >= 0.95,
  }),
);

/** False also for a name that is not a basic one. */
export function isOfFamily(colour: Colour, name: string): boolean {
  return colour[3] > 0 && (families.get(name)?.(shadeOf(colour)) ?? false);
}

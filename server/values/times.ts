// Times as a clock shows them.
import { type Span, spanOf } from './locale.ts';

export interface ShownTime extends Span {
  /** Since midnight. */
  seconds: number;
  /** It has an "am" or "pm", so it is no duration. */
  hasPeriod: boolean;
}

const time =
  /(?<![\d:])(?<hour>\d+)(?=:\d\d|\s?[ap]\.?m)(?::(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))?(?!\d))?(?:\s?(?<period>[ap])\.?m(?!\p{L}))?/giu;

/** Takes a text in its `plain` form. */
export function findTimes(text: string): ShownTime[] {
  return [...text.matchAll(time)].flatMap((match) => {
    const { hour, minute, second = 0, period } = match.groups ?? {};
    if (!minute && !period) return [];
    const hours = period ? (Number(hour) % 12) + (period.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
    const seconds = hours * 3600 + Number(minute ?? 0) * 60 + Number(second);
    return { ...spanOf(match), seconds, hasPeriod: period !== undefined };
  });
}

// Which link of a message a step means, and where it leads.
import { StepFailure } from '../base/failure.ts';
import type { Link } from '../base/html.ts';
import { clip, fold, squash, unique, wholePart } from '../base/text.ts';
import type { Message } from './message.ts';

/** In angle brackets, an address may be wrapped over several lines. */
export const address = /(?<=<)https?:\/\/[^<>" ]+(?=>)|https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]']/g;
const token = /[/=](?=[\w%.~+-]*[\dA-Z])[\w%.~+-]{16,}/;

export function addressesIn(text: string): string[] {
  return (text.match(address) ?? []).map((url) => url.replaceAll('\n', ''));
}

/** An address in plain text is named by the words before it: those on its line, or else the line above. */
export function writtenLinks(text: string): Link[] {
  const before = text.split(address);
  return addressesIn(text).map((url, index) => {
    const words = before[index]?.split('\n').findLast((line) => /\p{L}/u.test(line));
    return { text: squash(words ?? '').replace(/[\s:(<[]+$/, ''), url };
  });
}

/** Without a name, the only link to the app, or the only one of those that carries a token. */
export function linkIn(message: Message, origins: string[], name?: string): string {
  const isOfApp = (url: string): boolean => origins.includes(URL.parse(url)?.origin ?? '');
  const links = message.links
    .filter(({ url }) => /^https?:/i.test(url))
    .map((link) => ({
      ...link,
      destination: [link.url, ...wrappedIn(link.url), ...addressesIn(link.text)].find(isOfApp),
    }));
  const offered = links.filter(({ url }) => !message.unsubscribeUrls.includes(url));
  const usable = offered.some(({ destination }) => destination) ? offered.filter((one) => one.destination) : offered;
  const urlOf = ({ destination, url }: (typeof links)[number]): string => destination ?? url;
  const choices =
    name === undefined
      ? [usable.filter((link) => token.test(urlOf(link).replace(/^\w+:\/\/[^/]*/, ''))), usable]
      : [
          links.filter(({ text }) => fold(text) === fold(name)),
          links.filter(({ text }) => wholePart(fold(name)).test(fold(text))),
          links.filter((link) => fold(urlOf(link)).includes(fold(name))),
        ];
  const [only, another] = unique((choices.find((some) => some.length > 0) ?? []).map(urlOf));
  const listed = unique(links.map(({ text, url }) => JSON.stringify(clip(text || url, 80)))).slice(0, 8);
  const others = listed.length > 0 ? ` It has: ${listed.join(', ')}.` : '';
  if (!only) throw new StepFailure('CONTROL_MISSING', `The email has no link${name ? ` "${name}"` : ''}.${others}`);
  if (another) throw new StepFailure('MAIL_UNCLEAR', `More than one link of the email fits.${others}`);
  if (isOfApp(only)) return only;
  throw new StepFailure(
    'ORIGIN_BLOCKED',
    `The link of the email leads to ${URL.parse(only)?.origin ?? only}, and the app is at ${origins[0]}.`,
    'Correct the address that the app puts in its mail. If a service there counts clicks, add it to the target\'s "origins" in qa/config.yaml.',
  );
}

/** Services that count or screen clicks often keep the address in their own: as a parameter, or as a part of the path. */
function wrappedIn(url: string): string[] {
  const { pathname = '', searchParams } = URL.parse(url) ?? {};
  const ofPath = pathname
    .split('/')
    .flatMap((part) => new URLSearchParams(`a=${part.replaceAll('+', '%2B')}`).getAll('a'));
  const inner = [...(searchParams?.values() ?? []), ...ofPath].filter((part) => /^https?:\/\//i.test(part));
  return inner.flatMap((one) => [one, ...wrappedIn(one)]);
}

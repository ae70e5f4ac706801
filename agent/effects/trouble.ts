// Signs that something has gone wrong. One counts against the step that brings it, unless that step's baseline has it
// too.
import { clip, withoutDigits, wordsOf } from '../base/text.ts';
import { descendants, fieldRoles, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { doublesIn } from './doubles.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, listOf, type Trouble } from './effects.ts';
import { flawsIn } from './flaws.ts';
import { isIgnored, linesOf } from './lines.ts';
import { ownWrites, refusalOf } from './requests.ts';

/** What programs print in place of a value. People write some of these as well, in titles and in prose. */
const garbage: [kind: string, pattern: RegExp, isAlsoAWord?: boolean][] = [
  ['undefined', /\bundefined\b/, true],
  ['null', /\bnull\b/, true],
  ['NaN', /NaN(?![a-z])/, true],
  ['[object Object]', /\[object Object\]/],
  ['Invalid Date', /\bInvalid Date\b/],
  ['a raw template', /\{\{ ?[\w.]+ ?\}\}|[%$]\{[\w.]+\}|translation missing:/i],
  ['raw markup', /&(?:amp|lt|gt|quot|nbsp|#\d+);|<\/[a-z]+>/, true],
  [
    'the date of time zero',
    /\b(?:0?1\W+(?:0?1|\p{L}+)\W+1970|\p{L}{3,}\W+0?1\W+1970|1970\W0?1\W0?1)\b|\b31\b.{0,12}\b1969\b/u,
  ],
  ['garbled text', /\uFFFD|[ÃÂ][\u00A0-\u00BF]|â[€‚]/],
];
const stackFrame = /[\w/-]{1,200}\.[a-z]{1,4}(?::|\(|", line |:line | on line )\d+/g;
const maxWordsOfALabel = 8;
const maxWordsOfAFigure = 4;

const maxSentences = 20;

/** A sentence that began the same at the first pass is the app's own, with a value filled in. */
function openingOf(text: string): string {
  return digestOf(withoutDigits(text).split(' ').slice(0, 3).join(' '));
}

function garbageOn(view: View, { testWords }: Facts, sentences: string[]): Map<string, string> {
  const nodes = descendants(view.page);
  const fields = nodes.filter(({ role, value }) => fieldRoles.has(role) && value.length < 40);
  const links = linesOf(view).flatMap(({ role, name }) => (role === 'link' ? name : []));
  const buttons = nodes.filter((node) => node.role === 'button' && !recordOf(node) && !isIgnored(node.name, view));
  // Links and code are user content, and so is most of a row or a post, and a button that repeats a link.
  const texts = [
    ...linesOf(view).map((line) => ({
      text: line.name,
      maxWords: ['link', 'code'].includes(line.role) ? 0 : recordOf(line) ? maxWordsOfAFigure : maxWordsOfALabel,
    })),
    ...buttons.map(({ name }) => ({
      text: name,
      maxWords: links.some((link) => name.includes(link)) ? 0 : maxWordsOfALabel,
    })),
    ...fields.map(({ value }) => ({ text: value, maxWords: maxWordsOfAFigure })),
  ];
  const found = new Map<string, string>();
  for (const [kind, pattern, isAlsoAWord] of garbage) {
    const line = texts.find(({ text, maxWords }) => {
      const [match] = pattern.exec(text) ?? [];
      return (
        match &&
        !testWords.includes(match) &&
        (!isAlsoAWord || text.split(' ').length <= maxWords || sentences.includes(openingOf(text)))
      );
    });
    if (line) found.set(kind, line.text);
  }
  return found;
}

/** A page may well come with a red notice, or a count of failed builds. In answer to a click, those are errors too. */
function isSurelyAnError({ text, signs }: View['errors'][number], facts: Facts): boolean {
  const isAnswer = facts.hasTriggered && (facts.before.url === facts.after.url || ownWrites(facts).length > 0);
  const isWorded = signs.includes('words') && (signs.includes('alert') || wordsOf(text).length > maxWordsOfAFigure);
  return isAnswer || isWorded || signs.includes('markup');
}

function shownTrouble(facts: Facts, sentences: string[]): Trouble[] {
  const { before, after, isFirst } = facts;
  const had = isFirst ? new Map() : garbageOn(before, facts, sentences);
  const garbled = [...garbageOn(after, facts, sentences)].filter(([kind]) => !had.has(kind));
  const earlier = isFirst ? [] : before.errors.map(({ text }) => withoutDigits(text));
  const error = after.errors
    .flatMap((message) => (isSurelyAnError(message, facts) ? message.text : []))
    .find((text) => !earlier.includes(withoutDigits(text)) && !isIgnored(text, after) && !facts.isExpected(text));
  const shows = (kind: string, what: string, text: string): Trouble => ({
    kind,
    sentence: `The page shows ${what}: "${clip(text, 160)}"`,
    was: `No ${kind.replace('a raw', 'raw')}`,
    now: `"${clip(text, 160)}"`,
  });
  return [
    ...(error ? [{ ...shows('error message', 'an error', error), mayBeMeant: true }] : []),
    ...garbled.map(([kind, text]) => shows(kind, kind, text)),
  ];
}

/** Users paste stack traces into content too, so one counts only when it follows a write. */
function stackTrace({ before, after, hasWritten }: Facts): Trouble[] {
  const framesOn = (view: View): string[] =>
    linesOf(view).flatMap((line) => (recordOf(line) ? [] : (line.name.match(stackFrame) ?? [])));
  const frames = hasWritten && framesOn(before).length === 0 ? framesOn(after) : [];
  const now = `"${clip(frames[0] ?? '', 160)}"`;
  return frames.length < 2
    ? []
    : [{ kind: 'stack trace', sentence: `The page shows a stack trace: ${now}`, was: 'No stack trace', now }];
}

/** One picture may be missing from today's data, but a page needs each of its styles and scripts. */
function failedLoads({ requests, site, after }: Facts): Trouble[] {
  return ['stylesheet', 'script', 'font', 'image', 'document'].flatMap((type): Trouble[] => {
    const isPage = (url: string): boolean => url === after.url.split('#')[0];
    const all = requests.filter(
      (one) => one.type === type && one.method === 'GET' && (type !== 'document' || isPage(one.url)),
    );
    // A query often only defeats the cache, as that of a tracking pixel does.
    const latest = [...new Map(all.map((one) => [one.url.split('?')[0], one])).values()];
    const failed = latest.filter(refusalOf);
    const [first] = failed;
    if (!first || (type === 'image' && (failed.length < 2 || failed.length * 2 < latest.length))) return [];
    const now = `${clip(site.pathOf(first.url), 120)} ${refusalOf(first)}`;
    const what = { document: 'The page came with an error', image: 'Its pictures did not load' }[type];
    const sentence = `${what ?? `A ${type} did not load`}: ${now}.`;
    return [{ kind: `failed ${type}`, sentence, was: 'It loaded', now, mayBeMeant: type === 'document' }];
  });
}

export function troubleIn(facts: Facts, sentences: string[] = []): Trouble[] {
  return [shownTrouble, stackTrace, flawsIn, failedLoads, doublesIn].flatMap((find) => find(facts, sentences));
}

function sentencesOn({ after, acts, isFirst }: Facts): string[] {
  const isSentence = (line: PageNode): boolean => !recordOf(line) && line.name.split(' ').length > maxWordsOfALabel - 2;
  return acts.length > 0 || isFirst
    ? linesOf(after).flatMap((line) => (isSentence(line) ? openingOf(line.name) : []))
    : [];
}

export const trouble: EffectKind = {
  record: (facts) => {
    const sentences = sentencesOn(facts);
    return {
      known: listOf(troubleIn(facts, sentences).map(({ kind }) => kind)),
      sentences: digestsOf(sentences, maxSentences),
    };
  },
  compare: ({ known = [], sentences }, facts) =>
    troubleIn(facts, digestsIn(sentences)).flatMap(({ kind, sentence, was, now }) =>
      known.includes(kind) ? [] : { sentence, was, now },
    ),
};

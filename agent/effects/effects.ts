// What a passing step did beyond what it says. Each kind compares a step's own before and after, never the pages of two
// runs. In doubt it reports nothing, since false alarms would make people turn it off.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { NetworkRequest } from '../../sdk/protocol.ts';
import { withoutDigits } from '../base/text.ts';
import type { Act } from '../driver/driver.ts';
import type { View } from '../driver/view.ts';
import type { Site } from '../project/site.ts';
import type { UnexpectedChange } from '../results/record.ts';

const texts = z.array(z.string()).optional();
/** Digests with spaces between them, so that no data of the app is committed. */
const digests = z.string().optional();

export const stepEffects = z.object({
  step: z.string(),
  /** The commands that acted. A step that takes another branch has other effects. */
  did: z.string().optional(),
  /** The address that it led to, with `*` for what its words do not fix, or `here`. */
  lands: z.string().optional(),
  /** The page that it opened was headed by the words that it clicked. */
  opensWhatItNames: z.boolean().optional(),
  /** The endpoints that its clicks and keys wrote to. */
  writes: texts,
  /** Other endpoints that answered well while it ran. */
  alsoCalls: texts,
  /** What its clicks and keys brought, and what they took away. */
  brings: digests,
  takes: digests,
  /** The messages with which the page answered its write. */
  says: digests,
  /** All the lines of the page that it took some from, as one digest. */
  start: digests,
  /** The texts and fields that it left alone. */
  leaves: digests,
  /** The entered values that it showed in the place of others, each with the page that it started on. */
  stays: digests,
  /** An earlier view of the page, as one digest, all of which it brought back or kept. */
  revisits: digests,
  keepsOrder: z.boolean().optional(),
  /** The values that it changed, with the amount if the test entered that, and those that it did not. */
  moves: digests,
  keeps: digests,
  addsUp: digests,
  /** The figures that counted a list or added up a column. */
  tallies: digests,
  /** The entered values that the page then showed, and those that its fields held. */
  shows: digests,
  holds: digests,
  /** What a form held, or the page before it said, and the next page had too. */
  carries: digests,
  /** The figures of the record that it wrote which were not zero. */
  figures: digests,
  /** What a list said of a record, and its page said too. */
  repeats: digests,
  /** The dialogs and error messages that it made go away. */
  clears: digests,
  /** The errors that it provoked. */
  complains: digests,
  /** The button that sent its write could be clicked again. */
  staysUsable: z.boolean().optional(),
  /** The columns of the page's table, some of their values with the rest of each row, and those in order. */
  columns: digests,
  contents: digests,
  sorted: digests,
  /** The links and buttons of the menu that were on the next page too. */
  frame: digests,
  /** The page that it opened had a style sheet. */
  isStyled: z.boolean().optional(),
  /** The places outside records that held words, each known by the texts around it. */
  worded: digests,
  /** How the page's sentences begin. */
  sentences: digests,
  /** The kinds of trouble that it showed at its first pass, or that were accepted. */
  known: texts,
});

export type StepEffects = z.infer<typeof stepEffects>;

/** What was seen of one step. */
export interface Facts {
  site: Site;
  before: View;
  after: View;
  /** The page just after its last act. At a first pass, `after` may be from minutes later. */
  settled: View;
  /** The previous view of the page that the step ends on, if no dialog was open and it has not been reloaded since. */
  start?: View;
  /** The previous view of the page that the step ends on, if something has been written or a record acted on since. */
  lastVisit?: View;
  /** The last view before the step in which no dialog was open. */
  behind?: View;
  /** The page before each action since the test's last write. */
  sinceWrite: View[];
  /** It is the first step, so faults of the page that the test starts on count against it. */
  isFirst: boolean;
  acts: Act[];
  /** It clicked or pressed a key. */
  hasTriggered: boolean;
  hasWritten: boolean;
  /** The texts that earlier actions brought, which may be messages that go by themselves. */
  announced: ReadonlySet<string>;
  /** Whether what has been typed or chosen since the last write has changed a field. Undefined if nothing was. */
  hasEdited?: boolean;
  /** What the test has typed so far. */
  typed: string[];
  /** The part of that which belongs to the form being filled in, or to the one last submitted. */
  entered: string[];
  /** The app's own, without the ignored ones. */
  requests: NetworkRequest[];
  ignoredRequests: NetworkRequest[];
  /** The sequence numbers of those that began between a click or key and the page's next rest. */
  caused: ReadonlySet<number>;
  /** The step's text and program. */
  words: string;
  /** All that the test has said or typed. */
  testWords: string;
  /** The words of all its steps, those to come too. The last run may have left their work behind. */
  allSteps: string;
  /** It takes "the first" of something, so where it leads depends on the data. */
  choosesByRule: boolean;
  /** Whether the test or the config lists an error as expected. */
  isExpected(error: string): boolean;
  /** Puts names in place of the values that differ from run to run. */
  named(text: string): string;
}

export type Trouble = UnexpectedChange & {
  kind: string;
  /** The test may be provoking this change on purpose. */
  mayBeMeant?: boolean;
};

export interface EffectKind {
  record(facts: Facts): Omit<StepEffects, 'step'>;
  compare(baseline: StepEffects, facts: Facts): UnexpectedChange[];
}

/** Ignores counts, times and ids, which may change while the text stays. */
export function shapeOf(text: string, { named }: Facts): string {
  return withoutDigits(named(text));
}

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 5);
}

export function digestsOf(all: string[], most: number): string | undefined {
  return [...new Set(all)].slice(0, most).sort().join(' ') || undefined;
}

export function digestsIn(field: string | undefined): string[] {
  return field?.split(' ') ?? [];
}

/** For a field that is left out when it has nothing. */
export function listOf(items: string[]): string[] | undefined {
  return items.length > 0 ? [...new Set(items)].sort() : undefined;
}

import { createHash } from 'node:crypto';
import { z } from 'zod';
import { placeholder } from '../../base/placeholders.ts';

export const memoryVersion = 2;

const check = z.object({
  claim: z.string(),
  /** Ends in an assertion. Empty for a check that the model judges from a screenshot. */
  code: z.string(),
  /** An expression that is read from the page as it was before the action, and given to `code` as `before`. */
  before: z.string().optional(),
});

const step = z.object({
  version: z.literal(memoryVersion),
  kind: z.literal('step'),
  /** As it was first worded. */
  step: z.string(),
  pattern: z.string(),
  page: z.object({ route: z.string(), screen: z.string() }),
  /** For a step that was learned on another kind of screen than the config's. It serves only that kind. */
  layout: z.enum(['phone', 'tablet', 'desktop']).optional(),
  /** The values that are not parameters, by the number of their slot. It serves no step that has others. */
  fixed: z.record(z.string(), z.string()).optional(),
  /** For a step that depends on those before it: a digest of its test's name and of what they did. */
  onlyAfter: z.string().optional(),
  /** Tells it from another test's entry with the same words, on a page that looks the same. */
  variant: z.string().optional(),
  /** The pattern that this one rewords. */
  sameAs: z.string().optional(),
  /** `step` counts from 1, and is 0 for an objective. */
  learnedIn: z.object({ test: z.string(), step: z.number() }),
  program: z.string(),
  checks: z.array(check),
  /** One check must be false before the action. */
  expectsChange: z.boolean().optional(),
  /** The step expects the server to answer with an error, or a script to throw one. */
  expectsError: z.boolean().optional(),
  /** Of a step that checks something and then acts again: the steps that it is run as. */
  parts: z.array(z.object({ action: z.string().optional(), expected: z.string().optional() })).optional(),
  /** No check has held after it yet, so its program and its checks may be at fault. */
  unproven: z.boolean().optional(),
  /** For a conditional step: the controls that it has nothing to do with. */
  idleWith: z.array(z.string()).optional(),
  /** What each locator found, to know the element again when the locator no longer does. */
  elements: z.record(z.string(), z.string()).optional(),
  /** Other controls that were there too, and so cannot be one of those elements under a new name. */
  otherControls: z.string().optional(),
});

const popup = z.object({
  version: z.literal(memoryVersion),
  kind: z.literal('popup'),
  /** How its text begins. */
  shows: z.string(),
  /** The locator that closes it. */
  close: z.string(),
});

export const entrySchema = z.discriminatedUnion('kind', [step, popup]);

export type StepEntry = z.infer<typeof step>;
export type PopupEntry = z.infer<typeof popup>;
export type Entry = StepEntry | PopupEntry;

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 10);
}

/** Also the name of its file. Two runs that learn the same step write the same file. */
export function idOf(entry: Entry): string {
  const [title, key] =
    entry.kind === 'popup'
      ? [`popup ${entry.shows}`, [entry.shows, entry.close]]
      : [
          entry.pattern,
          [
            entry.pattern,
            entry.page.route,
            entry.page.screen,
            entry.fixed ?? {},
            (entry.onlyAfter ?? '') + (entry.variant ?? '') + (entry.layout ?? ''),
          ],
        ];
  const words = title
    .toLowerCase()
    .replace(placeholder, ' ')
    .match(/[a-z\d]+/g) ?? ['step'];
  return `${words.slice(0, 6).join('-').slice(0, 48)}-${digest(key)}`;
}

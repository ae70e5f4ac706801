// The texts and fields that a step leaves alone.
import { clip } from '../base/text.ts';
import {
  descendants,
  describeNode,
  fieldRoles,
  frameRoles,
  liesIn,
  type PageNode,
  recordOf,
  recordRoles,
  textOf,
  toggleRoles,
} from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { countRecords, countsOf, isIgnored, oncePerView, stableLinesOf } from './lines.ts';
import { isCaption } from './slots.ts';

const maxLeftAlone = 200;
const textsNamed = 3;
const inputRoles = new Set([...fieldRoles, ...toggleRoles]);

/**
 * The texts that were unique on the page at the last visit. They are compared without digits if that keeps them unique.
 */
function followedTexts(
  lastVisit: View | undefined,
  facts: Facts,
): { line: PageNode; digest: string; isKept: boolean }[] {
  const { after, announced, named } = facts;
  const lines = lastVisit ? stableLinesOf(lastVisit) : [];
  const had = lines.map(({ name }) => name);
  const has = descendants(after.page).flatMap(({ name, value }) => [name, value]);
  const shapesOf = (texts: string[]): Map<string, number> => countsOf(texts.map((text) => shapeOf(text, facts)));
  const [exact, shapes, shapesNow] = [countsOf(had), shapesOf(had), shapesOf(has)];
  const texts = new Set(has);
  return lines.flatMap((line) => {
    const shape = shapeOf(line.name, facts);
    const alike = shapes.get(shape) ?? 0;
    if (exact.get(line.name) !== 1 || (!recordOf(line) && announced.has(line.name))) return [];
    const isKept = texts.has(line.name) || (alike === 1 && shapesNow.has(shape));
    return { line, digest: digestOf(alike === 1 ? shape : named(line.name)), isKept };
  });
}

function makeOf(node: PageNode): string {
  return descendants(node)
    .map(({ role }) => role)
    .join();
}

const recordTextsOf = oncePerView(
  ({ page }) => new Set(descendants(page).flatMap((node) => (recordRoles.has(node.role) ? textOf(node) : []))),
);

/**
 * Whether a record has gone from a list. It counts as a record only if a sibling of the same structure remains or was
 * acted on, since a header, a total or a pager may rightly go with the last record.
 */
function isRecordLost(record: PageNode, lastVisit: View, { after, acts }: Facts): boolean {
  if (countRecords(after, record.role) >= countRecords(lastVisit, record.role)) return false;
  const texts = recordTextsOf(after);
  const isActedOn = (node: PageNode): boolean => acts.some((act) => act.node && recordOf(act.node)?.ref === node.ref);
  const isAnchor = (node: PageNode): boolean =>
    node !== record && makeOf(node) === makeOf(record) && (texts.has(textOf(node)) || isActedOn(node));
  return record.parent?.children.some(isAnchor) ?? false;
}

/**
 * Banners and tips differ with each load, so text outside records counts only below a heading, and only after a form
 * was saved.
 */
function mayCount(line: PageNode, lastVisit: View, facts: Facts): boolean {
  const record = recordOf(line);
  if (liesIn(line, frameRoles)) return false;
  if (record) return isRecordLost(record, lastVisit, facts);
  const nodes = descendants(lastVisit.page);
  const hasLostRecords = [...recordRoles].some(
    (role) => countRecords(facts.after, role) < countRecords(lastVisit, role),
  );
  return (
    facts.hasEdited === true &&
    !hasLostRecords &&
    nodes.slice(0, nodes.indexOf(line)).some(({ role }) => role === 'heading')
  );
}

/** How many of `some` have no match among `others`. */
function countUnmatched(some: string[], others: string[]): number {
  const left = countsOf(others);
  return [...countsOf(some)].reduce((sum, [text, count]) => sum + Math.max(0, count - (left.get(text) ?? 0)), 0);
}

/** What a view has in the section from which `gone` went. A notice above it displaces nothing there. */
function linesOfSection(gone: PageNode, above: PageNode[], view: View): PageNode[] {
  const isHeading = (line: PageNode): boolean => liesIn(line, ['heading']);
  const has = stableLinesOf(view);
  const title = above.findLast(isHeading)?.name;
  const start = has.findLastIndex((line) => isHeading(line) && line.name === title);
  const end = has.findIndex((line, index) => index > start && isHeading(line));
  // Where a heading goes, headings are the titles of a list's items.
  return isHeading(gone) || start < 0 ? has : has.slice(start, end < 0 ? undefined : end);
}

/**
 * How many new texts may have replaced the `gone` ones, or pushed them off either end of a full list. Only those of the
 * same kind count, and none that took the place of some other text, as a new status does.
 */
function countArrivals(gone: PageNode[], lastVisit: View, facts: Facts): number {
  const kindOf = (line: PageNode): string => `${line.role} ${recordOf(line)?.role}`;
  const shape = (line?: PageNode): string => shapeOf(line?.name ?? '', facts);
  const kinds = new Set(gone.map(kindOf));
  const [first = lastVisit.page] = gone;
  const above = stableLinesOf(lastVisit).slice(0, stableLinesOf(lastVisit).indexOf(first));
  const [had, has] = [linesOfSection(first, above, lastVisit), linesOfSection(first, above, facts.after)];
  const remaining = new Set(stableLinesOf(facts.after).map(shape));
  // A place is known by the line before it.
  const vacated = new Set(above.flatMap((line, index) => (remaining.has(shape(line)) ? [] : shape(above[index - 1]))));
  // What the test entered may be a list's new item, unless it follows a caption.
  const mayBeItem = (line: PageNode, previous?: PageNode): boolean =>
    !(previous && isCaption(previous)) && facts.typed.some((text) => line.name.includes(text));
  const isReplacement = (line: PageNode, previous?: PageNode): boolean =>
    vacated.has(shape(previous)) && !mayBeItem(line, previous);
  const arrivals = has.filter((line, index) => kinds.has(kindOf(line)) && !isReplacement(line, has[index - 1]));
  return countUnmatched(arrivals.map(shape), had.filter((line) => kinds.has(kindOf(line))).map(shape));
}

function startOf(facts: Facts): string | undefined {
  const { start, hasTriggered } = facts;
  return start && hasTriggered
    ? digestOf(
        stableLinesOf(start)
          .map(({ name }) => shapeOf(name, facts))
          .join('\n'),
      )
    : undefined;
}

/**
 * Texts that the step used to leave alone. When it starts on the same page as at its first pass, any text counts, not
 * only records.
 */
function lostTexts(leaves: string[], facts: Facts, isSameStart: boolean): UnexpectedChange[] {
  const lastVisit = isSameStart ? facts.start : facts.lastVisit;
  if (!lastVisit) return [];
  const gone = followedTexts(lastVisit, facts).flatMap(({ line, digest, isKept }) =>
    !isKept && leaves.includes(digest) && (mayCount(line, lastVisit, facts) || (isSameStart && !recordOf(line)))
      ? line
      : [],
  );
  if (gone.length === 0 || gone.length <= countArrivals(gone, lastVisit, facts)) return [];
  const named = gone.slice(0, textsNamed).map(({ name }) => `"${clip(name, 80)}"`);
  const texts = named.join(', ') + (gone.length > textsNamed ? ' and more' : '');
  return [{ sentence: `The step also removed ${texts}.`, was: `${texts} stayed`, now: 'Gone from the page' }];
}

/** A row of nothing but fields that is unlike the others, as a filter's is, is no one else's data. */
function isOwnRow(row: PageNode): boolean {
  const hasTwin = row.parent?.children.some((other) => other !== row && makeOf(other) === makeOf(row));
  return !hasTwin && descendants(row).every((node) => node.name === '' || liesIn(node, inputRoles));
}

/** A field with no name is known by the first name in its row. */
function labelOf(field: PageNode, view: View): string | undefined {
  const row = field.name === '' ? recordOf(field) : undefined;
  const owner = row && isOwnRow(row) ? descendants(row).find(({ name }) => name !== '') : field;
  if (!owner?.name || isIgnored(owner.name, view)) return undefined;
  return owner === field ? describeNode(field) : `${field.role} beside "${owner.name}"`;
}

/** The fields that held something before the step, and that the page has once before and after it. */
function followedFields({
  before,
  after,
  named,
}: Facts): { field: string; was: string; now: string; digest: string }[] {
  const valuesOn = (view: View): Map<string, string> => {
    const fields = descendants(view.page).flatMap((node) => {
      const label = inputRoles.has(node.role) ? labelOf(node, view) : undefined;
      return label ? { node, label } : [];
    });
    const counts = countsOf(fields.map(({ label }) => label));
    const contentOf = ({ value, states, children }: PageNode): string =>
      value || (states.checked ? 'checked' : (children.find((option) => option.states.selected)?.name ?? ''));
    return new Map(fields.flatMap(({ node, label }) => (counts.get(label) === 1 ? [[label, contentOf(node)]] : [])));
  };
  const later = valuesOn(after);
  return [...valuesOn(before)].flatMap(([field, was]) => {
    const now = later.get(field);
    return was === '' || now === undefined ? [] : { field, was, now, digest: digestOf(named(`${field}=${was}`)) };
  });
}

export const leftAlone: EffectKind = {
  record(facts) {
    if (facts.acts.length === 0) return {};
    const texts = followedTexts(facts.lastVisit ?? facts.start, facts);
    const kept = [
      ...followedFields(facts).filter(({ was, now }) => was === now),
      ...texts.filter(({ isKept }) => isKept),
    ];
    return {
      leaves: digestsOf(
        kept.map(({ digest }) => digest),
        maxLeftAlone,
      ),
      start: texts.some(({ isKept }) => !isKept) ? startOf(facts) : undefined,
    };
  },

  compare({ leaves, start }, facts) {
    const digests = digestsIn(leaves);
    const changed = followedFields(facts).filter(({ was, now, digest }) => was !== now && digests.includes(digest));
    return [
      ...lostTexts(digests, facts, start !== undefined && start === startOf(facts)),
      ...changed.map(({ field, was, now }) => ({
        sentence: `The step also ${now ? 'changed' : 'cleared'} the ${field}.`,
        was: `It kept "${clip(was, 80)}"`,
        now: now ? `"${clip(now, 80)}"` : 'Empty',
      })),
    ];
  },
};

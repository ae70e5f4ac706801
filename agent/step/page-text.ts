// A page as a model is shown it: the server's snapshot in fewer tokens, and without what cannot matter.
import { clip, lettersOf } from '../base/text.ts';
import { descendants, dialogRoles, frameRoles, type PageNode, signatureOf } from '../driver/snapshot.ts';

const optionsShown = 12;
const maxJoinedChars = 400;
/** Their children fit on one line, as a reader sees them. */
const joinedRoles = ['row', 'list', 'listitem', 'combobox', 'listbox', 'tablist', 'toolbar', 'menu', 'menubar'];

const wrapperRoles = ['cell', 'columnheader', 'listitem', 'rowgroup'];

export interface PageTextOptions {
  /** The elements to mark with `+`. */
  added?: ReadonlySet<PageNode>;
  /** A long list of options keeps those that these words name. */
  words?: string;
  /** What to leave out behind a modal dialog: all, or only what stands around every page. */
  behindDialog?: 'all' | 'frame';
}

/** The elements of `page` that `other` lacks. Whole rows are matched first, so a new row's "Remove" is the new one. */
export function missingFrom(other: PageNode, page: PageNode): Set<PageNode> {
  const whole = (node: PageNode): string => [node, ...descendants(node)].map(signatureOf).join();
  const [ours, theirs] = [new Set(descendants(page)), new Set(descendants(other))];
  const bySize = (nodes: Set<PageNode>): PageNode[] =>
    [...nodes]
      .map((node) => ({ node, size: descendants(node).length }))
      .sort((a, b) => b.size - a.size)
      .map(({ node }) => node);
  for (const keyOf of [(node: PageNode) => node.ref + whole(node), whole, signatureOf]) {
    const candidates = new Map<string, PageNode[]>();
    for (const node of theirs) candidates.set(keyOf(node), [...(candidates.get(keyOf(node)) ?? []), node]);
    const withInside = (node: PageNode): PageNode[] => (keyOf === signatureOf ? [node] : [node, ...descendants(node)]);
    for (const node of bySize(ours)) {
      const twin = ours.has(node) && candidates.get(keyOf(node))?.find((one) => theirs.has(one));
      if (!twin) continue;
      for (const one of withInside(node)) ours.delete(one);
      for (const one of withInside(twin)) theirs.delete(one);
    }
  }
  return ours;
}

function labelOf({ ref, role, name, value, states: { level: _, ...states } }: PageNode): string {
  const marks = Object.entries(states).map(([state, setting]) => (setting === 'true' ? state : `${state}=${setting}`));
  const parts = [
    ref,
    role !== 'text' && role,
    name && JSON.stringify(name),
    marks.length > 0 && `[${marks.join(' ')}]`,
  ];
  return parts.filter(Boolean).join(' ') + (value && ` = ${JSON.stringify(value)}`);
}

export function pageText(page: PageNode, { added, words = '', behindDialog }: PageTextOptions = {}): string {
  const modal = behindDialog && descendants(page).findLast(({ role, states }) => dialogRoles.has(role) && states.modal);
  const said = lettersOf(words);
  const isShown = (node: PageNode, index: number): boolean => {
    if (modal && frameRoles.has(node.role) && !descendants(modal).includes(node))
      return descendants(node).includes(modal);
    const isIdleOption = node.role === 'option' && !node.ref && index >= optionsShown && !node.states.selected;
    return !isIdleOption || (node.name !== '' && said.includes(lettersOf(node.name)));
  };
  const linesOf = (node: PageNode, isInNew: boolean): string[] => {
    const isNew = !isInNew && added?.has(node) === true;
    const shown = node.children.filter(isShown);
    const isAllNew = isInNew || (isNew && descendants(node).every((inner) => added?.has(inner)));
    const inside = shown.map((child) => linesOf(child, isAllNew));
    if (shown.length < node.children.length) inside.push([`… ${node.children.length - shown.length} more`]);
    const bare = node.role === 'option' && !node.ref && node.name ? labelOf({ ...node, role: 'text' }) : labelOf(node);
    const label = isNew && (isAllNew || node.name !== '') ? `+${bare}` : bare;
    const lines = inside.flat();
    if (lines.length === 0) return [label];
    // An item that only wraps a link adds nothing to it.
    const isWrapper = !node.name && !isNew && shown[0]?.role === 'link' && shown.length === 1;
    if (isWrapper && node.role === 'listitem' && lines.length === 1) return lines;
    const joined = lines.join(node.role === 'row' ? ' | ' : ', ');
    const isFlat = shown.every(({ role, children }) => children.length < 2 || !joinedRoles.includes(role));
    const fits = inside.every(({ length }) => length === 1) && isFlat && joined.length < maxJoinedChars;
    return fits && (lines.length === 1 || joinedRoles.includes(node.role))
      ? [`${label} (${joined})`]
      : [label, ...lines.map((line) => ` ${line}`)];
  };
  const roots = modal && behindDialog === 'all' ? overlaysOf(page, modal) : page.children.filter(isShown);
  return roots.flatMap((node) => linesOf(node, false)).join('\n');
}

/** A dialog, and the menus and lists that its controls have opened outside it. */
function overlaysOf(page: PageNode, modal: PageNode): PageNode[] {
  const all = descendants(page);
  const inside = new Set(descendants(modal));
  const later = all.slice(all.indexOf(modal)).filter((node) => !inside.has(node));
  return later.filter((node) => node === modal || (!later.includes(node.parent ?? node) && !frameRoles.has(node.role)));
}

/** What an earlier page showed that is no longer there. */
export function goneText(earlier: PageNode, page: PageNode, maxChars: number): string {
  const gone = [...missingFrom(page, earlier)].filter(
    ({ role, name, value, children }) => name || value || (children.length > 0 && !wrapperRoles.includes(role)),
  );
  return clip(gone.map((node) => labelOf({ ...node, ref: undefined })).join(', '), maxChars);
}

import { squash, unique, withoutDigits } from '../base/text.ts';

export interface PageNode {
  /** `text` for a run of text, and `page` for the root. */
  role: string;
  name: string;
  /** Of a field. */
  value: string;
  /** The states that a snapshot shows in brackets, such as `disabled` and `level`. */
  states: Record<string, string>;
  ref?: string;
  parent?: PageNode;
  children: PageNode[];
}

export const fieldRoles = new Set(['textbox', 'searchbox', 'spinbutton', 'combobox', 'listbox', 'slider']);
export const toggleRoles = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
export const pressableRoles = new Set(['button', 'link', 'tab', 'menuitem', 'option', 'treeitem', 'clickable']);
export const dialogRoles = new Set(['dialog', 'alertdialog']);
/** The landmarks that surround the content of every page. */
export const frameRoles = new Set(['banner', 'navigation', 'contentinfo', 'complementary']);
export const recordRoles = new Set(['row', 'listitem', 'article']);

const line = /^( *)- ([\w-]+)(?: ("(?:[^"\\]|\\.)*"))?((?: \[[^\]]*\])*)(?::(?: (".*"))?)?$/;

export function nodeOf(role: string, name = ''): PageNode {
  return { role, name, value: '', states: {}, children: [] };
}

/** Reads the server's `snapshot()` into a tree. */
export function parseSnapshot(snapshot: string): PageNode {
  const root = nodeOf('page');
  const open = [{ indent: -1, node: root }];
  for (const text of snapshot.split('\n')) {
    const [, spaces, role = '', name = '""', brackets = '', value = '""'] = line.exec(text) ?? [];
    if (spaces === undefined) continue;
    while ((open.at(-1)?.indent ?? -1) >= spaces.length) open.pop();
    const parent = open.at(-1)?.node ?? root;
    const { ref, ...states } = Object.fromEntries(
      brackets
        .split(' [')
        .slice(1)
        .map((state) => [...state.slice(0, -1).split('='), 'true']),
    );
    const node: PageNode = { role, name: unquote(name), value: unquote(value), states, ref, parent, children: [] };
    parent.children.push(node);
    open.push({ indent: spaces.length, node });
  }
  return root;
}

function unquote(text: string): string {
  try {
    return JSON.parse(text);
  } catch {
    // Masking a secret can cut an escape in two.
    return text.slice(1, -1);
  }
}

/** In document order. */
export function descendants(node: PageNode): PageNode[] {
  const found: PageNode[] = [];
  const add = (child: PageNode): void => {
    found.push(child);
    child.children.forEach(add);
  };
  node.children.forEach(add);
  return found;
}

/** Nearest first. */
export function ancestors({ parent }: PageNode): PageNode[] {
  return parent ? [parent, ...ancestors(parent)] : [];
}

/** Whether it has one of the roles, or is inside something that has. */
export function liesIn(node: PageNode | undefined, roles: Iterable<string>): boolean {
  return node !== undefined && ([...roles].includes(node.role) || liesIn(node.parent, roles));
}

export function nodeByRef(page: PageNode, ref: string | undefined): PageNode | undefined {
  return ref === undefined ? undefined : descendants(page).find((node) => node.ref === ref);
}

/** The row, list item or card that an element is, or lies in. */
export function recordOf(node: PageNode): PageNode | undefined {
  return [node, ...ancestors(node)].find(({ role }) => recordRoles.has(role));
}

/** What a reader sees of an element, as far as a snapshot tells. */
export function textOf(node: PageNode): string {
  if (fieldRoles.has(node.role)) return '';
  const saysAll = node.name !== '' && (isControl(node) || node.role === 'heading');
  return saysAll ? node.name : squash(node.children.map(textOf).join(' ')) || node.name;
}

export function isControl({ role }: PageNode): boolean {
  return fieldRoles.has(role) || toggleRoles.has(role) || pressableRoles.has(role);
}

export function openDialog(page: PageNode): PageNode | undefined {
  return descendants(page).findLast(({ role }) => dialogRoles.has(role));
}

export function describeNode({ role, name }: PageNode): string {
  return name ? `${role} ${JSON.stringify(name)}` : role;
}

/** Without numbers, which may be different tomorrow. */
export function describeControl(node: PageNode): string {
  return withoutDigits(describeNode(node));
}

/** The distinct elements of some kind. */
export function inventory(page: PageNode, isWanted: (node: PageNode) => boolean): string[] {
  return unique(descendants(page).filter(isWanted).map(describeControl)).sort();
}

/** All that a snapshot says of an element, but its ref and whether it has the focus. */
export function signatureOf({ role, name, value, states: { focused: _, ...states } }: PageNode): string {
  return JSON.stringify([role, name, value, states]);
}

/** Whether two pages show the same, whatever was redrawn or has the focus. */
export function looksTheSame(one: PageNode, other: PageNode, signature = signatureOf): boolean {
  return descendants(one).map(signature).join() === descendants(other).map(signature).join();
}

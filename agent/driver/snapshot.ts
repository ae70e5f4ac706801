import { squash } from '../base/text.ts';

export interface PageNode {
  /** `text` for a run of text, and `page` for the root. */
  role: string;
  name: string;
  /** Of a field. */
  value: string;
  /** What stands in brackets, such as `disabled` and `level`. */
  states: Record<string, string>;
  ref?: string;
  parent?: PageNode;
  children: PageNode[];
}

export const fieldRoles = new Set(['textbox', 'searchbox', 'spinbutton', 'combobox', 'listbox', 'slider']);
export const toggleRoles = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
export const pressableRoles = new Set(['button', 'link', 'tab', 'menuitem', 'option', 'treeitem', 'clickable']);

const line = /^( *)- ([\w-]+)(?: ("(?:[^"\\]|\\.)*"))?((?: \[[^\]]*\])*)(?::(?: (.*))?)?$/;

/** Reads the server's `snapshot()` into a tree. */
export function parseSnapshot(snapshot: string): PageNode {
  const root: PageNode = { role: 'page', name: '', value: '', states: {}, children: [] };
  const open = [{ indent: -1, node: root }];
  for (const text of snapshot.split('\n')) {
    const [, spaces, role = '', name = '', brackets = '', value = ''] = line.exec(text) ?? [];
    if (spaces === undefined) continue;
    while ((open.at(-1)?.indent ?? -1) >= spaces.length) open.pop();
    const parent = open.at(-1)?.node ?? root;
    const { ref, ...states } = Object.fromEntries(
      [...brackets.matchAll(/\[([\w-]+)=?([^\]]*)\]/g)].map(([, key, state]) => [key, state || 'true']),
    );
    const node: PageNode = { role, name: unquote(name), value: unquote(value), states, ref, parent, children: [] };
    parent.children.push(node);
    open.push({ indent: spaces.length, node });
  }
  return root;
}

function unquote(text: string): string {
  if (!/^"(?:[^"\\]|\\.)*"$/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text.slice(1, -1);
  }
}

/** In document order. */
export function descendants(node: PageNode): PageNode[] {
  return node.children.flatMap((child) => [child, ...descendants(child)]);
}

/** Nearest first. */
export function ancestors({ parent }: PageNode): PageNode[] {
  return parent ? [parent, ...ancestors(parent)] : [];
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
  return descendants(page).findLast(({ role }) => role === 'dialog' || role === 'alertdialog');
}

export function describeNode({ role, name }: PageNode): string {
  return name ? `${role} ${JSON.stringify(name)}` : role;
}

/** The distinct elements of some kind, without the numbers in their names. */
export function inventory(page: PageNode, isWanted: (node: PageNode) => boolean): string[] {
  const described = descendants(page)
    .filter(isWanted)
    .map((node) => describeNode(node).replace(/\d+/g, '#'));
  return [...new Set(described)].sort();
}

/** Whether two snapshots show the same, whatever was redrawn or has the focus. */
export function looksTheSame(one: string, other: string): boolean {
  const bare = (snapshot: string): string => snapshot.replace(/ \[ref=\w+\]/g, '');
  return bare(one) === bare(other);
}

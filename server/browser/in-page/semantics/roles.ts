// ARIA roles and states, as Chrome derives them from HTML.
import { memoized } from '../dom/memo.ts';
import { closest, parentOf, renderedParentOf, tagOf } from '../dom/tree.ts';

const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

export const controlRoles = words(`button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option
  radio searchbox slider spinbutton switch tab textbox treeitem`);

export const knownRoles = new Set([
  ...controlRoles,
  ...words(`alert alertdialog application article banner blockquote caption cell code columnheader complementary
    contentinfo definition dialog document feed figure form grid gridcell group heading img list listitem log main
    marquee math menu menubar meter navigation note paragraph progressbar radiogroup region row rowgroup rowheader
    scrollbar search separator status table tablist tabpanel term timer toolbar tooltip tree treegrid`),
]);

export const rolesNamedByContent = words(`button cell checkbox columnheader gridcell heading link menuitem
  menuitemcheckbox menuitemradio option radio rowheader switch tab term tooltip treeitem`);

const roleByTag = new Map(
  Object.entries({
    article: 'article',
    aside: 'complementary',
    blockquote: 'blockquote',
    button: 'button',
    caption: 'caption',
    code: 'code',
    dd: 'definition',
    details: 'group',
    dialog: 'dialog',
    dt: 'term',
    fieldset: 'group',
    figure: 'figure',
    form: 'form',
    h1: 'heading',
    h2: 'heading',
    h3: 'heading',
    h4: 'heading',
    h5: 'heading',
    h6: 'heading',
    hr: 'separator',
    li: 'listitem',
    main: 'main',
    menu: 'list',
    meter: 'meter',
    nav: 'navigation',
    ol: 'list',
    optgroup: 'group',
    option: 'option',
    output: 'status',
    p: 'paragraph',
    progress: 'progressbar',
    search: 'search',
    summary: 'button',
    table: 'table',
    tbody: 'rowgroup',
    textarea: 'textbox',
    tfoot: 'rowgroup',
    thead: 'rowgroup',
    ul: 'list',
  }),
);

const roleByInputType: Record<string, string> = {
  button: 'button',
  checkbox: 'checkbox',
  file: 'button',
  hidden: '',
  image: 'button',
  number: 'spinbutton',
  radio: 'radio',
  range: 'slider',
  reset: 'button',
  search: 'searchbox',
  submit: 'button',
};

/** The elements whose role depends on their attributes or their place, and the roles that they can have. */
const varyingRoles = Object.entries({
  input: words('button checkbox combobox radio searchbox slider spinbutton textbox'),
  select: words('combobox listbox'),
  '[contenteditable]': words('textbox'),
  'a, area': words('link'),
  'img, svg': words('img'),
  section: words('region'),
  'header, footer': words('banner contentinfo'),
  tr: words('row'),
  'td, th': words('cell gridcell columnheader rowheader'),
});

/** Matches at least the elements that have a role, so that the browser can do most of a search. */
export function cssForRole(role: string): string {
  const fixed = [...roleByTag].filter(([, its]) => its === role);
  const varying = varyingRoles.filter(([, roles]) => roles.has(role));
  return ['[role]', ...[...fixed, ...varying].map(([css]) => css)].join(', ');
}

function isLabelled(element: Element): boolean {
  return element.matches('[aria-label]:not([aria-label=""]), [aria-labelledby], [title]:not([title=""])');
}

function tablePartRole(element: Element, tag: string): string {
  const table = element.closest('table');
  const tableRole = table ? roleOf(table) : 'table';
  if (!tableRole) return '';
  if (tag === 'tr') return 'row';
  if (tag === 'td') return tableRole === 'table' ? 'cell' : 'gridcell';
  const scope = element.getAttribute('scope');
  if (scope) return scope.startsWith('row') ? 'rowheader' : 'columnheader';
  return !element.closest('thead') && element.matches(':has(~ td), td ~ *') ? 'rowheader' : 'columnheader';
}

export function isEditingHost(element: Element): boolean {
  if (!(element instanceof HTMLElement) || !element.isContentEditable) return false;
  const parent = parentOf(element);
  return element === document.body || !(parent instanceof HTMLElement && parent.isContentEditable);
}

/** A header or footer in one of these is not the page's. */
const sections =
  'article, aside, main, nav, section, dialog, [role=main], [role=article], [role=region], [role=dialog]';

function implicitRole(element: Element): string {
  if (element instanceof HTMLInputElement) {
    return element.list && element.type !== 'range' ? 'combobox' : (roleByInputType[element.type] ?? 'textbox');
  }
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? 'listbox' : 'combobox';
  if (element.hasAttribute('contenteditable') && isEditingHost(element)) return 'textbox';
  const tag = tagOf(element);
  switch (tag) {
    case 'a':
    case 'area':
      return element.hasAttribute('href') ? 'link' : '';
    case 'img':
      return element.getAttribute('alt') === '' && !isLabelled(element) ? '' : 'img';
    case 'svg':
      return isLabelled(element) || element.querySelector(':scope > title') ? 'img' : '';
    case 'section':
      return isLabelled(element) ? 'region' : '';
    case 'header':
    case 'footer':
      if (closest(parentOf(element), sections)) return '';
      return tag === 'header' ? 'banner' : 'contentinfo';
    case 'tr':
    case 'td':
    case 'th':
      return tablePartRole(element, tag);
    default:
      return roleByTag.get(tag) ?? '';
  }
}

/** Empty for an element that has no role of its own. */
export const roleOf = memoized((element: Element): string => {
  for (const role of element.getAttribute('role')?.toLowerCase().split(/\s+/) ?? []) {
    if (role === 'image') return 'img';
    if (knownRoles.has(role)) return role;
    // Something that takes the focus cannot be mere presentation.
    if ((role === 'none' || role === 'presentation') && !controlRoles.has(implicitRole(element))) return '';
  }
  return implicitRole(element);
});

const controls = 'button, input, select, textarea, a, [role]';

const mayBeDisabled = memoized((element: Element): boolean => {
  const parent = renderedParentOf(element);
  return element.matches(':disabled, [aria-disabled]') || (parent !== null && mayBeDisabled(parent));
});

export function isDisabled(element: Element): boolean {
  if (!mayBeDisabled(element)) return false;
  // Text in a disabled button is as dead as the button, whereas a link in a disabled fieldset is alive.
  if (closest(element, ':disabled:not(fieldset)') || element.matches(':disabled')) return true;
  if (!closest(element, controls) && !element.hasAttribute('aria-disabled')) return false;
  return closest(element, '[aria-disabled]')?.getAttribute('aria-disabled') === 'true';
}

const checkableRoles = words('checkbox radio switch menuitemcheckbox menuitemradio');

/** Undefined for an element that cannot be checked. */
export function checkedStateOf(element: Element): boolean | 'mixed' | undefined {
  if (element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio')) {
    return element.indeterminate ? 'mixed' : element.checked;
  }
  const stated = element.getAttribute('aria-checked');
  if (stated === null && !checkableRoles.has(roleOf(element))) return undefined;
  return stated === 'mixed' ? 'mixed' : stated === 'true';
}

/** An option or an item of a tree may say nothing until it is ticked, and most options say only that they are selected. */
export function tickOf(element: Element): boolean | 'mixed' | undefined {
  const state = checkedStateOf(element);
  if (state !== undefined || element instanceof HTMLOptionElement) return state;
  if (roleOf(element) === 'option') return element.getAttribute('aria-selected') === 'true';
  return roleOf(element) === 'treeitem' ? false : undefined;
}

function ariaFlag(element: Element, attribute: string): boolean | undefined {
  const stated = element.getAttribute(attribute);
  return stated === 'true' || stated === 'false' ? stated === 'true' : undefined;
}

type State = boolean | number | 'mixed' | undefined;

/** The states that a snapshot shows and a role selector can ask for. */
export const stateNames = new Map<string, (element: Element) => State>(
  Object.entries({
    level: (element: Element): State =>
      roleOf(element) === 'heading' ? Number(element.getAttribute('aria-level') ?? tagOf(element)[1]) || 2 : undefined,
    checked: checkedStateOf,
    pressed: (element: Element): State =>
      element.getAttribute('aria-pressed') === 'mixed' ? 'mixed' : ariaFlag(element, 'aria-pressed'),
    selected: (element: Element): State =>
      element instanceof HTMLOptionElement ? element.selected : ariaFlag(element, 'aria-selected'),
    expanded: (element: Element): State =>
      tagOf(element) === 'summary' ? element.matches('[open] > *') : ariaFlag(element, 'aria-expanded'),
    disabled: (element: Element): State => controlRoles.has(roleOf(element)) && isDisabled(element),
  }),
);

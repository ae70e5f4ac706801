// Text fields, lists, file inputs and forms.
import type { FieldState, InPageApi, OptionChoice, UploadedFile } from '../contract.ts';
import { collapse, describe, fold } from '../dom/text.ts';
import { focusedElement, isWithin, selectAll } from '../dom/tree.ts';
import { drawerOf, isRendered } from '../dom/visibility.ts';
import { notReady, notYet, type Obstacle, refusal } from '../obstacle.ts';
import { editorOf, editorTextOf } from './editors.ts';
import { isDisabled, isEditingHost } from './roles.ts';

type TextControl = HTMLInputElement | HTMLTextAreaElement;

const fieldNames = 'input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false])';
const untypedInputs = new Set(['button', 'checkbox', 'file', 'hidden', 'image', 'radio', 'reset', 'submit']);
/** Inputs that are picked rather than typed, each with a value in the form that it takes. */
const pickedInputs = new Map([
  ['color', '#ff8800'],
  ['date', '2030-01-31'],
  ['datetime-local', '2030-01-31T14:30'],
  ['month', '2030-01'],
  ['range', 'a step within its range'],
  ['time', '14:30'],
  ['week', '2030-W05'],
]);

const commandsFor: [css: string, command: string][] = [
  ['select', 'selectOption'],
  ['[type=checkbox], [type=radio]', 'check'],
  ['[type=file]', 'uploadFile'],
];
/** Letters do nothing to these. One with a role or a popup may be a list that jumps to what is typed. */
const deafToText = ':is(input, button, a[href]):not([role], [aria-haspopup])';

function isTextControl(element: Element | null): element is TextControl {
  return (
    element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !untypedInputs.has(element.type))
  );
}

function isRichText(element: Element | null): element is HTMLElement {
  return element instanceof HTMLElement && element.isContentEditable;
}

/** The field that an element is, labels or wraps; otherwise the element itself. */
export function fieldOf(element: Element): Element {
  if (element.matches(fieldNames) || isRichText(element) || editorOf(element)) return element;
  const control = element.closest('label')?.control;
  if (control) return control;
  const inside = element === document.body ? [] : selectAll(element, `${fieldNames}, [role=textbox]`);
  const drawn = inside.filter(drawerOf);
  const others = inside.filter((one) => !drawn.includes(one) && one.matches(fieldNames) && isRendered(one));
  // An editor has helpers of its own, such as a field for input methods.
  const [only, another] = [...drawn, ...others.filter((one) => !drawn.some((field) => editorOf(field)?.contains(one)))];
  return only && !another ? only : element;
}

function isReadOnly(element: Element): boolean {
  return (isTextControl(element) && element.readOnly) || element.getAttribute('aria-readonly') === 'true';
}

export function requireEditable(element: Element): void {
  if (isReadOnly(element)) {
    throw notReady('readonly', `${describe(element)} is read-only`);
  }
}

export function fieldValueOf(element: Element): string | undefined {
  const editor = editorOf(element);
  return editor ? editorTextOf(editor) : ownValueOf(element);
}

function ownValueOf(element: Element): string | undefined {
  if (isRichText(element) && !isTextControl(element)) return element.innerText;
  if ('value' in element && !(element instanceof HTMLLIElement)) return String(element.value ?? '');
  return element.getAttribute('aria-valuenow') ?? undefined;
}

export function announceChange(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

function hasFocus(field: Element): boolean {
  const focused = focusedElement();
  return isWithin(focused, field) || (isRichText(field) && isRichText(focused) && isWithin(field, focused));
}

function focus(field: HTMLElement): void {
  let host = field;
  while (isRichText(host) && !isEditingHost(host) && host.parentElement) host = host.parentElement;
  host.focus({ preventScroll: true });
  if (!hasFocus(field)) throw notReady('unfocusable', `${describe(field)} does not keep the focus`);
}

/** An input silently drops or rounds what it cannot hold; a copy shows that without harming the original. */
function canHold(input: HTMLInputElement, value: string): boolean {
  const probe = input.cloneNode();
  if (!(probe instanceof HTMLInputElement) || !(pickedInputs.has(probe.type) || probe.type === 'number')) return true;
  probe.value = value;
  if (probe.type === 'range') return Number(probe.value) === Number(value);
  return probe.type === 'color' ? probe.value === value.toLowerCase() : probe.value !== '' || value === '';
}

/** Assigns through this world's own setter, which frameworks that track the value have not replaced. */
export function assignValue(element: Element, value: string): void {
  if (element instanceof HTMLSelectElement) {
    selectOptions(element, [value]);
    return;
  }
  if (element instanceof HTMLInputElement && element.type !== 'file') {
    if (!canHold(element, value)) {
      const form = pickedInputs.get(element.type) ?? '12.5';
      throw refusal('INVALID_ARGUMENT', `${describe(element)} is a ${element.type} field; give a value like ${form}`);
    }
  } else if (!(element instanceof HTMLTextAreaElement)) {
    throw refusal('WRONG_ELEMENT', `${describe(element)} has no value to set`);
  }
  element.value = value;
  announceChange(element);
}

function notEditable(element: Element): Obstacle {
  const instead = commandsFor.find(([css]) => element.matches(css))?.[1];
  return refusal('WRONG_ELEMENT', `${describe(element)} is not an editable field${instead ? `; use ${instead}` : ''}`);
}

export function beginFill(field: Element, text: string): ReturnType<InPageApi['beginFill']> {
  requireEditable(field);
  if (field instanceof HTMLElement && editorOf(field)) {
    focus(field);
    return { needsTyping: true, isEditor: true };
  }
  if (!isTextControl(field) && !isRichText(field)) throw notEditable(field);
  if (field.matches('input[type=number]') && Number.isNaN(Number(text))) {
    throw refusal('INVALID_ARGUMENT', `${describe(field)} is a number field; give a value like 12.5`);
  }
  focus(field);
  if (field instanceof HTMLInputElement && pickedInputs.has(field.type)) {
    assignValue(field, text.trim());
    return { needsTyping: false };
  }
  if (isTextControl(field)) field.select();
  else getSelection()?.selectAllChildren(field);
  return { needsTyping: text !== '' || fieldValueOf(field) !== '' };
}

export function beginTyping(
  clicked: Element,
  text: string,
): { field: Element; value: string | null; assigned?: boolean; isEditor?: boolean } {
  // A click on a search box may open a larger one and hand it the focus.
  const focused = focusedElement();
  const movedOn = !drawerOf(clicked) && (!isTextControl(clicked) || !isRendered(clicked));
  const field = focused && (hasFocus(clicked) || (movedOn && focused.matches(':read-write'))) ? focused : clicked;
  if (field !== focused && field instanceof HTMLElement) field.focus({ preventScroll: true });
  if (!hasFocus(field))
    throw refusal('WRONG_ELEMENT', `${describe(field)} does not take the focus, so keys cannot reach it`);
  if (field instanceof HTMLSelectElement || (field instanceof HTMLInputElement && pickedInputs.has(field.type))) {
    // Focusing afresh closes a list that the click opened, and starts at the first part of a date.
    field.blur();
    field.focus({ preventScroll: true });
    // Typed into the parts of a date in the locale's order, 2030-01-31 would become another day.
    const assigned = field instanceof HTMLInputElement && text.trim() !== '' && canHold(field, text);
    if (assigned) assignValue(field, text);
    return { field, value: null, assigned };
  }
  if (editorOf(field)) return { field, value: ownValueOf(field) ?? '', isEditor: true };
  if (field === clicked && isReadOnly(field)) return { field, value: null };
  if (!isTextControl(field) && !isRichText(field)) {
    if (text.trim() !== '' && field.matches(deafToText)) throw notEditable(field);
    return { field, value: null };
  }
  // Email and number fields have no `setSelectionRange`; this works in every kind.
  getSelection()?.modify('move', 'forward', 'documentboundary');
  return { field, value: fieldValueOf(field) ?? '' };
}

function spreadValueOf(field: Element): string {
  const inputs = selectAll(document, 'input').filter((one) => one === field || isRendered(one));
  return inputs.slice(inputs.indexOf(field)).map(ownValueOf).join('');
}

export function fieldStateOf(field: Element | undefined): FieldState {
  const editor = field && editorOf(field);
  return {
    value: (field && ownValueOf(field)) ?? '',
    drawnText: editor && editorTextOf(editor),
    spreadValue: field instanceof HTMLInputElement && !hasFocus(field) ? spreadValueOf(field) : undefined,
    isPassword: field?.matches('[type=password]') === true,
    connected: field?.isConnected === true,
    focused: field !== undefined && hasFocus(field),
    maxLength: field && isTextControl(field) && field.maxLength >= 0 ? field.maxLength : undefined,
  };
}

function optionFor(choice: OptionChoice, options: HTMLOptionElement[]): HTMLOptionElement | undefined {
  const { label, value, index }: { label?: string; value?: string; index?: number } =
    typeof choice === 'string' ? { label: choice, value: choice } : choice;
  const byLabel = (tidy: (text: string) => string): HTMLOptionElement | undefined =>
    label === undefined ? undefined : options.find((option) => tidy(option.label) === tidy(label));
  return options[index ?? -1] ?? byLabel(collapse) ?? options.find((option) => option.value === value) ?? byLabel(fold);
}

/** Returns the values of the options chosen. */
export function selectOptions(list: Element, wanted: OptionChoice[]): string[] {
  if (!(list instanceof HTMLSelectElement)) {
    throw refusal('WRONG_ELEMENT', `${describe(list)} is not a <select>; click it, then click the option`);
  }
  if (wanted.length > 1 && !list.multiple) throw refusal('INVALID_ARGUMENT', `${describe(list)} takes only one option`);
  const options = [...list.options];
  const chosen = wanted.map((text) => {
    const option = optionFor(text, options);
    if (!option) {
      const labels = options.slice(0, 30).map(({ label }) => JSON.stringify(collapse(label)));
      const choices = `${labels.join(', ') || 'none'}${options.length > 30 ? ', …' : ''}`;
      throw notYet('ELEMENT_NOT_FOUND', `the list has no option ${JSON.stringify(text)}; its options are ${choices}`);
    }
    if (isDisabled(option)) throw notReady('disabled', `the option ${JSON.stringify(option.label)} is disabled`);
    return option;
  });
  list.focus({ preventScroll: true });
  // Deselecting its options one by one would make a list fall back on its first.
  list.selectedIndex = -1;
  for (const option of chosen) option.selected = true;
  const values = [...list.selectedOptions].map(({ value }) => value);
  announceChange(list);
  return values;
}

export function fileInputOf(element: Element): HTMLInputElement | undefined {
  const inside = selectAll(element, 'input[type=file]');
  return [element, element.closest('label')?.control, inside.length === 1 && inside[0]].find(
    (candidate): candidate is HTMLInputElement => candidate instanceof HTMLInputElement && candidate.type === 'file',
  );
}

export function setFiles(input: Element | undefined, files: UploadedFile[]): { replacedSome: boolean } {
  if (!(input instanceof HTMLInputElement)) throw notReady('removed', 'the page removed the file input');
  if (input.matches(':disabled')) throw notReady('disabled', `${describe(input)} is disabled`);
  if (input.webkitdirectory)
    throw refusal('WRONG_ELEMENT', `${describe(input)} takes a folder, and only files can be uploaded`);
  if (files.length > 1 && !input.multiple) throw refusal('INVALID_ARGUMENT', `${describe(input)} takes only one file`);
  const replacedSome = input.multiple && files.length > 0 && Boolean(input.files?.length);
  const transfer = new DataTransfer();
  for (const { name, mimeType, base64 } of files) {
    const binary = atob(base64);
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
    transfer.items.add(new File([bytes], name, { type: mimeType }));
  }
  input.files = transfer.files;
  announceChange(input);
  return { replacedSome };
}

/** Submits as a person would, through validation and the page's `submit` handlers. */
export function submitFormOf(element: Element): void {
  const form = 'form' in element && element.form instanceof HTMLFormElement ? element.form : element.closest('form');
  if (!form) throw refusal('WRONG_ELEMENT', `${describe(element)} is not in a form`);
  // A person leaves the field to send the form, or presses Enter, and either fires its `change`.
  const focused = focusedElement();
  if (isTextControl(focused) && focused.form === form) focused.blur();
  if (!form.isConnected) throw notReady('removed', 'the page removed the form');
  const isButton =
    element instanceof HTMLElement && element.matches('button:not([type]), [type=submit], input[type=image]');
  if (isButton && isDisabled(element)) throw notReady('disabled', `${describe(element)} is disabled`);
  const validates = !form.hasAttribute('novalidate') && !element.hasAttribute('formnovalidate');
  const invalid = validates ? form.querySelector<HTMLInputElement>(':invalid:not(fieldset)') : null;
  if (invalid) {
    throw notReady('invalid', `the form refuses ${describe(invalid)}: ${invalid.validationMessage}`);
  }
  HTMLFormElement.prototype.requestSubmit.call(form, isButton ? element : null);
}

// This document's copy of its session's own clipboard.
import { fromBase64 } from '../base64.ts';
import { type ClipboardContent, clipboardEvents, clipboardPicture, maxClipboardChars } from '../contract.ts';
import { afterQueuedTasks } from '../dom/motion.ts';
import { report } from '../report.ts';

let content: ClipboardContent = {};

export function setClipboard(next: ClipboardContent): void {
  content = next;
}

function store(next: ClipboardContent): void {
  const fits = Object.entries(next).flat().join('').length <= maxClipboardChars;
  content = fits ? next : {};
  report({ copied: fits ? next : null });
}

function selected(target: EventTarget | undefined): ClipboardContent | undefined {
  const selection = getSelection();
  const text = selection?.toString();
  if (!selection || !text) return undefined;
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)
    return target.type === 'password' ? undefined : { 'text/plain': text };
  const holder = document.implementation.createHTMLDocument().body;
  holder.append(selection.getRangeAt(0).cloneContents());
  return { 'text/plain': text, 'text/html': holder.innerHTML };
}

async function noteCopy(event: ClipboardEvent): Promise<void> {
  if (!event.isTrusted) return;
  const path = event.composedPath();
  let copied = selected(path[0]);
  // What the page's handlers set can be read only while the event lasts, and any of them may stop it.
  const look = ({ defaultPrevented, clipboardData: data }: ClipboardEvent): void => {
    if (!defaultPrevented) copied = selected(path[0]);
    else if (data?.types.length) copied = Object.fromEntries(data.types.map((type) => [type, data.getData(type)]));
    else copied = undefined;
  };
  const done = new AbortController();
  for (const target of path)
    for (const capture of [true, false])
      target.addEventListener(event.type, () => look(event), { capture, signal: done.signal });
  await afterQueuedTasks();
  done.abort();
  if (copied) store(copied);
}

function isOwn(data: DataTransfer | null): boolean {
  const types = Object.keys(content);
  return data?.types.length === types.length && types.every((type) => data.getData(type) === content[type]);
}

function toTransfer(): DataTransfer {
  const data = new DataTransfer();
  for (const [type, text] of Object.entries(content)) {
    if (type === clipboardPicture) data.items.add(new File([fromBase64(text)], 'image.png', { type }));
    else data.setData(type, text);
  }
  return data;
}

/** Chrome's own paste goes ahead only if it has just what this session copied. Otherwise its events are made here. */
function paste(event: ClipboardEvent): void {
  if (!event.isTrusted || isOwn(event.clipboardData)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const [target] = event.composedPath();
  const data = toTransfer();
  const { 'text/plain': text, 'text/html': html } = content;
  const init = { bubbles: true, cancelable: true, composed: true };
  if (
    !(target instanceof Element && target.dispatchEvent(new ClipboardEvent('paste', { ...init, clipboardData: data })))
  )
    return;
  const isRich = target instanceof HTMLElement && target.isContentEditable;
  const pasted = isRich ? { dataTransfer: data } : { data: text };
  if (!target.dispatchEvent(new InputEvent('beforeinput', { ...init, inputType: 'insertFromPaste', ...pasted })))
    return;
  if (html && isRich) document.execCommand('insertHTML', false, html);
  else if (text) document.execCommand('insertText', false, text);
}

async function answerRead(): Promise<void> {
  const status = await navigator.permissions.query({ name: 'clipboard-read' as PermissionName });
  const detail = JSON.stringify(status.state === 'granted' ? content : null);
  dispatchEvent(new CustomEvent(clipboardEvents.answer, { detail }));
}

function noteWrite(event: Event): void {
  if (!(event instanceof CustomEvent)) return;
  store(Object.fromEntries(Object.entries(JSON.parse(event.detail)).map(([type, text]) => [type, String(text)])));
}

export function listenForClipboard(): void {
  for (const type of ['copy', 'cut'] as const) addEventListener(type, noteCopy, { capture: true });
  addEventListener('paste', paste, { capture: true });
  addEventListener(clipboardEvents.read, answerRead);
  addEventListener(clipboardEvents.write, noteWrite);
}

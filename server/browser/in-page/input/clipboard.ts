// This document's copy of its session's own clipboard. Until the server has given one, nothing here does anything.
import { type ClipboardContent, clipboardEvents, maxClipboardChars } from '../contract.ts';
import { afterQueuedTasks } from '../dom/motion.ts';
import { report } from '../report.ts';

let content: ClipboardContent | undefined;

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
  if (!content || !event.isTrusted) return;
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

function paste(event: ClipboardEvent): void {
  if (!content || !event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const clipboardData = new DataTransfer();
  for (const [type, text] of Object.entries(content)) clipboardData.setData(type, text);
  const [target] = event.composedPath();
  const own = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  const { 'text/plain': text, 'text/html': html } = content;
  if (!target?.dispatchEvent(own)) return;
  if (html && target instanceof HTMLElement && target.isContentEditable)
    document.execCommand('insertHTML', false, html);
  else if (text) document.execCommand('insertText', false, text);
}

async function answerRead(): Promise<void> {
  const status = await navigator.permissions.query({ name: 'clipboard-read' as PermissionName });
  const detail = JSON.stringify(status.state === 'granted' ? content : null);
  dispatchEvent(new CustomEvent(clipboardEvents.answer, { detail }));
}

export function listenForClipboard(): void {
  for (const type of ['copy', 'cut'] as const) addEventListener(type, noteCopy, { capture: true });
  addEventListener('paste', paste, { capture: true });
  addEventListener(clipboardEvents.read, () => content && answerRead());
  addEventListener(clipboardEvents.write, (event) => {
    if (!content || !(event instanceof CustomEvent)) return;
    store(Object.fromEntries(Object.entries(JSON.parse(event.detail)).map(([type, text]) => [type, String(text)])));
  });
}

import type { Protocol } from 'devtools-protocol';
import { ApiError, messageOf } from '../errors.ts';
import { type CdpSession, ignoreFailure } from './cdp.ts';
import type { BrowserContext } from './context.ts';
import { MAX_FILE_BYTES } from './downloads.ts';
import { awaitDocument } from './navigation.ts';
import { Progress } from './progress.ts';
import { StepError } from './step-error.ts';

interface Page {
  html: string;
  header?: string;
  footer?: string;
}

const A4_INCHES = { paperWidth: 8.27, paperHeight: 11.69 };
/** A style sheet or font that takes longer is printed without. */
const RESOURCE_WAIT_MS = 10_000;
/** Fonts are asked for only once the page is laid out, which reading a size forces. */
const IS_LOADED =
  "document.body.offsetHeight, document.readyState === 'complete' && document.fonts.status === 'loaded'";

/** The current page on A4, unless its styles name a size. */
export async function printTab({ tab }: BrowserContext, progress: Progress): Promise<Buffer> {
  await awaitDocument(tab.mainFrame, progress);
  progress.waitingFor('the page is still being printed');
  return print(tab.session, {}, progress.signal);
}

/** Prints HTML in a fresh context, with scripts off. Its origin is `about:blank`, from which no local file can be read. */
export async function printHtml(
  { tab }: BrowserContext,
  { html, header, footer }: Page,
  { signal, timeoutMs }: { signal: AbortSignal; timeoutMs: number },
): Promise<Buffer> {
  using progress = new Progress(timeoutMs, signal);
  const { session, mainFrame } = tab;
  try {
    await Promise.all([
      session.send('Emulation.setScriptExecutionDisabled', { value: true }, progress.signal),
      session.send('Emulation.setEmulatedMedia', { media: 'print' }, progress.signal),
      session.send('Page.setDocumentContent', { frameId: mainFrame.id, html }, progress.signal),
    ]);
    await awaitResources(session, progress);
    // Left empty, these would be Chrome's own date and address.
    const bands = { headerTemplate: header ?? '<span></span>', footerTemplate: footer ?? '<span></span>' };
    return await print(session, { ...bands, displayHeaderFooter: Boolean(header || footer) }, progress.signal);
  } catch (cause) {
    signal.throwIfAborted();
    throw new ApiError('DOCUMENT_TOO_COMPLEX', `The browser could not print the document: ${messageOf(cause)}`, {
      hint: 'Check the page size and margins in customCss, or split the document.',
      cause,
    });
  }
}

async function awaitResources(session: CdpSession, progress: Progress): Promise<void> {
  for (const end = performance.now() + RESOURCE_WAIT_MS; performance.now() < end; await progress.pause(20)) {
    const { result } = await session.send('Runtime.evaluate', { expression: IS_LOADED }, progress.signal);
    if (result.value) return;
  }
  await session.send('Page.stopLoading', undefined, progress.signal);
}

async function print(
  session: CdpSession,
  options: Protocol.Page.PrintToPDFRequest,
  signal: AbortSignal,
): Promise<Buffer> {
  const { stream: handle = '' } = await session.send(
    'Page.printToPDF',
    {
      ...A4_INCHES,
      preferCSSPageSize: true,
      printBackground: true,
      generateTaggedPDF: true,
      generateDocumentOutline: true,
      transferMode: 'ReturnAsStream',
      ...options,
    },
    signal,
  );
  try {
    const chunks: Buffer[] = [];
    for (let size = 0; size <= MAX_FILE_BYTES; ) {
      const { data, base64Encoded, eof } = await session.send('IO.read', { handle, size: 2 ** 21 }, signal);
      const chunk = Buffer.from(data, base64Encoded ? 'base64' : 'utf8');
      chunks.push(chunk);
      size += chunk.length;
      if (eof) return Buffer.concat(chunks);
    }
    throw new StepError('LIMIT_EXCEEDED', `the PDF is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
  } finally {
    ignoreFailure(session.send('IO.close', { handle }));
  }
}

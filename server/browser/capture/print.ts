import type { Protocol } from 'devtools-protocol';
import { messageOf } from '../../../util/errors.ts';
import { ApiError } from '../../errors.ts';
import { CallError } from '../call-error.ts';
import { type CdpSession, ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import { maxFileBytes } from '../environment/downloads.ts';
import { codeOf } from '../in-page/contract.ts';
import { awaitDocument, unlessGone } from '../navigation.ts';
import { Progress } from '../progress.ts';
import { whileConcealed } from './hide-secrets.ts';
import { whileUnfolded } from './whole-page.ts';

interface Page {
  html: string;
  header?: string;
  footer?: string;
}

const a4Inches = { paperWidth: 8.27, paperHeight: 11.69 };
/** A style sheet or font that takes longer is printed without. */
const resourceWaitMs = 10_000;
/** Fonts are asked for only once the page is laid out, which reading a size forces. */
const isLoaded = "document.body.offsetHeight, document.readyState === 'complete' && document.fonts.status === 'loaded'";

const maxNamed = 8;

function named(characters: string[]): string {
  const names = characters.slice(0, maxNamed).map((character) => `${character} (${codeOf(character)})`);
  return names.join(', ') + (characters.length > maxNamed ? ` and ${characters.length - maxNamed} more` : '');
}

/** A missing symbol can be printed as its code point, but words would be unreadable that way. */
function requireLetters(missing: string[]): void {
  const letters = missing.filter((character) => /[\p{L}\p{Nd}]/u.test(character));
  if (letters.length === 0) return;
  throw new ApiError('FONT_MISSING', `No font on the server has ${named(letters)}, so the PDF would lose text.`, {
    hint: 'Install a font that has them, such as Noto, or load one with @font-face in customCss, or ask for docx or html.',
  });
}

/** The current page on A4, unless its styles name a size. */
export async function printTab(context: BrowserContext, progress: Progress): Promise<Buffer> {
  const { tab, journal, secrets } = context;
  const { signal } = progress;
  const bytes = await progress.retry(async () => {
    await awaitDocument(tab.mainFrame, progress);
    progress.waitingFor('the page is still being printed');
    const concealed = (): Promise<Buffer> =>
      whileConcealed(tab, secrets, signal, () => print(tab.session, {}, signal), true);
    return tab.exclusively(() =>
      whileUnfolded(tab.mainFrame, { medium: 'paper', isPrinted: true }, progress, concealed),
    );
  });
  const missing = await tab.mainFrame.call(progress.signal, 'missingGlyphs').catch(unlessGone);
  if (missing?.length) {
    journal.warnings.add(
      `No font on the server has ${named(missing)}. The page and its PDF show boxes in their place.`,
    );
  }
  return bytes;
}

/** Prints HTML in a fresh context, with scripts off. Its origin is `about:blank`, from which no local file can be read. */
export async function printHtml(
  { tab }: BrowserContext,
  { html, header, footer }: Page,
  { signal, timeoutMs }: { signal: AbortSignal; timeoutMs: number },
): Promise<{ bytes: Buffer; warnings: string[] }> {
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
    const given = [header ?? '<span></span>', footer ?? '<span></span>'];
    const { missing, bands } = await mainFrame.call(progress.signal, 'spellMissingGlyphs', given);
    requireLetters(missing);
    const options = {
      headerTemplate: bands[0],
      footerTemplate: bands[1],
      displayHeaderFooter: Boolean(header || footer),
    };
    const warnings =
      missing.length > 0
        ? [`No font on the server has ${named(missing)}. The PDF has the code of each in its place.`]
        : [];
    return { bytes: await print(session, options, progress.signal), warnings };
  } catch (cause) {
    signal.throwIfAborted();
    if (cause instanceof ApiError && cause.code === 'FONT_MISSING') throw cause;
    throw new ApiError('DOCUMENT_TOO_COMPLEX', `The browser could not print the document: ${messageOf(cause)}`, {
      hint: 'Check the page size and margins in customCss, or split the document.',
      cause,
    });
  }
}

async function awaitResources(session: CdpSession, progress: Progress): Promise<void> {
  for (const end = performance.now() + resourceWaitMs; performance.now() < end; await progress.pause(20)) {
    const { result } = await session.send('Runtime.evaluate', { expression: isLoaded }, progress.signal);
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
      ...a4Inches,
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
    for (let size = 0; size <= maxFileBytes; ) {
      const { data, base64Encoded, eof } = await session.send('IO.read', { handle, size: 2 ** 21 }, signal);
      const chunk = Buffer.from(data, base64Encoded ? 'base64' : 'utf8');
      chunks.push(chunk);
      size += chunk.length;
      if (eof) return Buffer.concat(chunks);
    }
    throw new CallError('LIMIT_EXCEEDED', `the PDF is larger than the limit of ${maxFileBytes / 2 ** 20} MB`);
  } finally {
    ignoreFailure(session.send('IO.close', { handle }));
  }
}

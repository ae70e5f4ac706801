// Draws diagrams in a blank page that can load nothing and runs no script but ours.
import { readFile } from 'node:fs/promises';
import { messageOf } from '../../../util/errors.ts';
import { builtFile } from '../../built-file.ts';
import { ApiError } from '../../errors.ts';
import type { Diagram, DiagramKind, Drawing } from '../../rendering/diagrams.ts';
import { type CdpSession, ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import { codeOf } from '../in-page/contract.ts';
import { Progress } from '../progress.ts';
import type { Tab } from '../tab.ts';

const scripts: Record<DiagramKind, string[]> = {
  mermaid: ['mermaid.min.js', 'mermaid.js'],
  vega: ['vega.min.js', 'vega.js'],
  'vega-lite': ['vega.min.js', 'vega-lite.min.js', 'vega.js'],
  markmap: ['markmap.js'],
};
const page = `<!doctype html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<body style="margin: 0; background: white">`;
const maxPixels = 16_000_000;
const maxSide = 8000;
const maxBytes = 50 * 2 ** 20;
const timeLimitMs = 60_000;

/** `scale` is the number of pixels for each CSS pixel. A very large diagram gets fewer. */
export async function drawDiagrams(
  { tab }: BrowserContext,
  diagrams: Diagram[],
  { scale, signal }: { scale: number; signal: AbortSignal },
): Promise<Drawing[]> {
  using progress = new Progress(timeLimitMs, signal);
  const { session, mainFrame } = tab;
  const drawings: Drawing[] = [];
  let bytesLeft = maxBytes;
  try {
    session.on('Fetch.requestPaused', ({ requestId }) =>
      ignoreFailure(session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })),
    );
    await session.send('Fetch.enable', {}, progress.signal);
    await session.send('Page.setDocumentContent', { frameId: mainFrame.id, html: page }, progress.signal);
    for (const script of new Set(diagrams.flatMap(({ kind }) => scripts[kind])))
      await evaluate(session, `${await readFile(builtFile(`diagrams/${script}`), 'utf8')}\n;0`, progress.signal);
    for (const diagram of diagrams) {
      const drawing = await draw(tab, diagram, scale, progress.signal);
      bytesLeft -= 'png' in drawing ? drawing.png.length : 0;
      if (bytesLeft < 0) throw new Error(`the pictures pass the limit of ${maxBytes / 2 ** 20} MB`);
      drawings.push(drawing);
    }
    return drawings;
  } catch (cause) {
    signal.throwIfAborted();
    throw new ApiError(
      'DOCUMENT_TOO_COMPLEX',
      `The browser could not draw diagram ${drawings.length + 1}: ${messageOf(cause)}`,
      {
        hint: 'Make the diagram smaller, or split the document.',
        cause,
      },
    );
  }
}

async function draw(
  { session, mainFrame }: Tab,
  { kind, source }: Diagram,
  wantedScale: number,
  signal: AbortSignal,
): Promise<Drawing> {
  const call = `drawers[${JSON.stringify(kind)}](${JSON.stringify(source)})`;
  const drawn = (await evaluate(session, call, signal)) as { width: number; height: number } | { problem: string };
  if ('problem' in drawn) return drawn;
  const [missing] = await mainFrame.call(signal, 'missingGlyphs');
  if (missing) return { problem: `No font on the server has ${missing} (${codeOf(missing)}).` };
  const { width, height } = drawn;
  const scale = Math.min(wantedScale, Math.sqrt(maxPixels / (width * height)), maxSide / Math.max(width, height));
  const clip = { x: 0, y: 0, width, height, scale };
  const { data } = await session.send('Page.captureScreenshot', { clip, captureBeyondViewport: true }, signal);
  return { png: Buffer.from(data, 'base64'), width, height };
}

async function evaluate(session: CdpSession, expression: string, signal: AbortSignal): Promise<unknown> {
  const options = { expression, awaitPromise: true, returnByValue: true, allowUnsafeEvalBlockedByCSP: false };
  const { result, exceptionDetails } = await session.send('Runtime.evaluate', options, signal);
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value;
}

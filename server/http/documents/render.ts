import { ApiError } from '../../errors.ts';
import type { Draft } from '../../rendering/content.ts';
import type { Diagram, Drawing } from '../../rendering/diagrams.ts';
import type { PrintablePage } from '../../rendering/page.ts';
import type { Template } from '../../rendering/template.ts';
import type { TenantPool } from '../../workers/index.ts';

export interface RenderRequest {
  markdown: string;
  outputFormat: 'html' | 'pdf' | 'docx';
  preprocessMath?: boolean;
  /** Pixels of a diagram for each CSS pixel. */
  scaleFactor?: number;
  template?: Template;
}

export interface RenderTools {
  pool: TenantPool;
  signal: AbortSignal;
  download(url: string, maxBytes: number): Promise<Uint8Array>;
  draw(diagrams: Diagram[], scale: number): Promise<Drawing[]>;
  print(page: PrintablePage): Promise<Rendering>;
}

export interface Rendering {
  bytes: Buffer;
  /** For `html`: the Markdown's own HTML, without the template. */
  fragment?: string;
  warnings: string[];
}

const maxDiagrams = 100;
const maxDiagramLength = 1_000_000;
const defaultScale = 2;
const maxDownloads = 200;
const maxPictureBytes = 10 * 2 ** 20;
const downloadsAtOnce = 6;

/** Workers parse and write. In between, diagrams are drawn, and pictures are fetched under the network policy. */
export async function renderMarkdown(request: RenderRequest, tools: RenderTools): Promise<Rendering> {
  const { markdown, preprocessMath, template = {}, outputFormat } = request;
  const { pool, signal } = tools;
  const parsed = await pool.run('parseMarkdown', { markdown, preprocessMath, template }, { signal });
  const drawings = await drawAll(parsed.diagrams, request.scaleFactor || defaultScale, tools);
  const undrawn = drawings.flatMap((drawing, index) =>
    'problem' in drawing
      ? `Diagram ${index + 1} (${parsed.diagrams[index]?.kind}) was left as code: ${drawing.problem}`
      : [],
  );
  const sources = new Set([...(template.headerLogo ? [template.headerLogo] : []), ...parsed.pictureSources]);
  const { pictureFiles, warnings } = await gatherPictures([...sources], tools);
  const rendering = await write(outputFormat, { parsed, template, pictureFiles, drawings }, tools);
  return { ...rendering, warnings: [...undrawn, ...warnings, ...rendering.warnings] };
}

async function drawAll(diagrams: Diagram[], scale: number, { draw }: RenderTools): Promise<Drawing[]> {
  if (diagrams.length === 0) return [];
  if (diagrams.length > maxDiagrams || diagrams.some(({ source }) => source.length > maxDiagramLength)) {
    throw new ApiError('TOO_LARGE', `A document may have ${maxDiagrams} diagrams, of a million characters each.`, {
      hint: 'Split the document, or give a chart less data.',
    });
  }
  return draw(diagrams, scale).catch((error: unknown) => {
    // A server without a browser still writes HTML and DOCX.
    if (error instanceof ApiError && error.code === 'UNAVAILABLE')
      return diagrams.map(() => ({ problem: error.message }));
    throw error;
  });
}

async function write(format: RenderRequest['outputFormat'], draft: Draft, tools: RenderTools): Promise<Rendering> {
  const { pool, signal } = tools;
  if (format === 'docx') return pool.run('writeDocx', draft, { signal });
  if (format === 'html') {
    const { html, fragment, warnings } = await pool.run('writeWebPage', draft, { signal });
    return { bytes: Buffer.from(html), fragment, warnings };
  }
  // The established protocol gives a PDF no margin but those that are asked for.
  const { top = 0, right = 0, bottom = 0, left = 0 } = draft.template.margins ?? {};
  const template = { ...draft.template, margins: { top, right, bottom, left } };
  const page = await pool.run('writePrintablePage', { ...draft, template }, { signal });
  const { bytes, warnings } = await tools.print(page);
  return { bytes, warnings: [...page.warnings, ...warnings] };
}

/** A picture that cannot be had costs a warning, not the document. */
async function gatherPictures(
  sources: string[],
  { pool, download }: RenderTools,
): Promise<{ pictureFiles: Draft['pictureFiles']; warnings: string[] }> {
  const pictureFiles: Draft['pictureFiles'] = new Map();
  const warnings = new Set<string>();
  let downloads = 0;
  let bytesLeft = pool.limits.maxBytes;

  async function gather(source: string): Promise<void> {
    if (!/^\s*(https?|data):/i.test(source)) {
      const name = source ? `The picture "${source.slice(0, 80)}"` : 'A picture';
      warnings.add(`${name} was left out: only http, https and data URLs are loaded.`);
    } else if (bytesLeft <= 0 || (!/^\s*data:/i.test(source) && ++downloads > maxDownloads)) {
      warnings.add(
        `Some pictures were left out: the limit is ${maxDownloads}, of ${pool.limits.maxBytes} bytes in all.`,
      );
    } else {
      const bytes = await download(source.trim(), maxPictureBytes);
      bytesLeft -= bytes.length;
      pictureFiles.set(source, bytes);
    }
  }

  const queue = sources.values();
  async function work(): Promise<void> {
    for (const source of queue) {
      await gather(source).catch((error: unknown) => {
        if (!(error instanceof ApiError)) throw error;
        warnings.add(`A picture was left out. ${error.message}`);
      });
    }
  }
  await Promise.all(Array.from({ length: downloadsAtOnce }, work));
  return { pictureFiles, warnings: [...warnings] };
}

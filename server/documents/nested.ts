// A file within a file, such as a message's attachment, is read like any other. All of them share one allowance.

import { escapeHtml } from '../../util/escape.ts';
import { formatSize } from '../../util/format.ts';
import { ApiError } from '../errors.ts';
import { element } from './html/build.ts';
import { descendants, rename } from './html/dom.ts';
import { openHtml } from './html/open.ts';
import { isBlank, noText, readAtDepth } from './read.ts';
import { sheetsToHtml } from './tables/sheets.ts';
import type { Content, DocumentFile, Source } from './types.ts';

/** Passing a shared limit fails the whole conversion. Any other error only skips the nested file. */
class PastAllowance extends ApiError {
  constructor(message: string) {
    super('TOO_LARGE', message, { hint: 'Send the files that it holds one by one.' });
  }
}

/** Call it for all of a file's nested files before reading one, so that a refusal is quick. */
export function admitNested(files: DocumentFile[], { nesting, limits }: Source): void {
  const { total, depth } = nesting;
  total.files += files.length;
  total.bytes += files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  if (files.length > 0 && depth >= limits.maxNesting)
    throw new PastAllowance(`The file holds files within files, deeper than the limit of ${limits.maxNesting}.`);
  if (total.files > limits.maxNestedFiles)
    throw new PastAllowance(`The file holds more than the limit of ${limits.maxNestedFiles} other files.`);
  if (total.bytes > limits.maxUnpackedBytes)
    throw new PastAllowance(`The files that it holds pass the limit of ${formatSize(limits.maxUnpackedBytes)}.`);
}

interface Placement {
  /** How warnings name it, as in `The attachment "a.pdf"`. */
  label: string;
  /** The level of the heading that it stands under. */
  under?: number;
}

/** Its content as HTML that can stand within another document's, or why it has none. */
export async function readNested(
  file: DocumentFile,
  { label, under = 0 }: Placement,
  { limits, nesting, password, embedImages, warn }: Source,
): Promise<string | ApiError> {
  try {
    const inner = { total: nesting.total, depth: nesting.depth + 1 };
    const reading = await readAtDepth({ ...file, password, embedImages }, limits, inner);
    const { body } = openHtml(toHtml(reading.content));
    if (isBlank(body.textContent)) throw noText(reading);
    for (const heading of descendants(body, 'h1', 'h2', 'h3', 'h4', 'h5', 'h6'))
      rename(heading, `h${Math.min(Number(heading.nodeName[1]) + under, 6)}`);
    // Each document counts its footnotes from 1.
    const prefix = `${++nesting.total.read}-`;
    for (const node of descendants(body))
      for (const name of ['data-note', 'data-note-reference'])
        if (node.hasAttribute(name)) node.setAttribute(name, prefix + node.getAttribute(name));
    for (const warning of reading.warnings) warn(`${label}: ${warning}`);
    return body.innerHTML;
  } catch (error) {
    if (error instanceof ApiError && !(error instanceof PastAllowance)) return error;
    throw error;
  }
}

function toHtml(content: Content): string {
  if (content.kind === 'html') return content.html;
  return content.kind === 'sheets' ? sheetsToHtml(content.sheets) : element('pre', escapeHtml(content.text));
}

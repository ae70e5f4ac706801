import { execFile } from 'node:child_process';
import { ApiError } from '../errors.ts';
import type { TenantPool } from './pool.ts';

const markdownFlavour = /^(markdown(_(strict|mmd|phpextra|github))?|gfm|commonmark(_x)?)$/;
const binaryFormat = /^(docx|odt|pptx|pdf|epub\d?|chunkedhtml)$/;
/** A name and its extensions. Never a path, which Pandoc would run as a Lua writer. */
const formatPattern = /^([a-z][a-z\d_]*)(?:[+-][a-z\d_]+)*$/;
const builtIn = 'markdown, gfm, commonmark, plain and html need no other program.';

interface Page {
  html: string;
  baseUrl?: string;
  embedImages?: boolean;
}

/** HTML in one of Pandoc's text formats. The common ones are written here, and only the rest by Pandoc. */
export async function toPandocFormat(
  page: Page,
  format: string,
  pool: TenantPool,
  signal: AbortSignal,
): Promise<string> {
  const name = formatPattern.exec(format)?.[1];
  if (!name || binaryFormat.test(name)) {
    throw new ApiError('UNSUPPORTED_FORMAT', `"${format.slice(0, 60)}" is not one of Pandoc's text formats.`, {
      hint: builtIn,
    });
  }
  if (name === 'plain') return pool.run('html', { ...page, to: 'plain' }, { signal });
  if (markdownFlavour.test(name)) return pool.run('html', { ...page, to: 'markdown' }, { signal });
  const body = await pool.run('cleanHtml', page, { signal });
  return /^html[45]?$/.test(name) ? body : pool.inTurn(signal, () => runPandoc(body, format, pool.limits, signal));
}

function runPandoc(html: string, format: string, limits: TenantPool['limits'], signal: AbortSignal): Promise<string> {
  const heapLimit = ['+RTS', `-M${limits.maxMemoryBytes}`, '-RTS'];
  const args = [...heapLimit, '--sandbox', '--from=html', `--to=${format}`, '--wrap=none'];
  const options = { signal, timeout: limits.timeoutMs, maxBuffer: limits.maxBytes };
  return new Promise((resolve, reject) => {
    const { stdin } = execFile('pandoc', args, options, (error, output, complaint) => {
      if (!error) return resolve(output);
      if (signal.aborted) return reject(signal.reason);
      const message =
        error.code === 'ENOENT'
          ? `The format "${format}" needs Pandoc 2.15 or later, which is not on the server's PATH.`
          : `Pandoc could not write "${format}": ${complaint.trim().split('\n')[0] || 'it ran out of time or room'}`;
      reject(new ApiError('UNSUPPORTED_FORMAT', message, { hint: builtIn, cause: error }));
    });
    // A Pandoc that stops reading says why when it exits.
    stdin?.on('error', () => {}).end(html);
  });
}

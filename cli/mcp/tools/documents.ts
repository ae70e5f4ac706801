import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { z } from 'zod';
import type { DocumentSource } from '../../../sdk/index.ts';
import { CliError } from '../../errors.ts';
import { pathWithin } from '../paths.ts';
import { cut, partOf, textReply } from '../replies.ts';
import { type Call, defineTool } from '../tool.ts';

const partChars = 20_000;
const maxFileBytes = 200 * 1024 * 1024;

const input = z.strictObject({
  url: z.string().optional(),
  path: z.string().optional().describe('A file in the project, if this server runs on your machine.'),
  base64: z.string().optional().describe("The file's content."),
  article: z.boolean().optional().describe("Only a web page's main content."),
  password: z.string().optional(),
  offset: z.int().min(0).default(0).describe('Where to go on in a long document.'),
});

export const convertDocument = defineTool({
  name: 'convert_document',
  description:
    'Read a PDF, Word, Excel, PowerPoint, CSV or HTML document as Markdown. Give one of url, path and base64.',
  scope: 'documents',
  // Not marked read-only, since a URL can leak what the model has read.
  readOnly: false,
  input,
  async run({ article, password, offset, ...given }, call) {
    const source = await sourceOf(given, call);
    const { markdown, warnings } = await (await call.client()).convert(source, {
      article,
      password,
      signal: call.signal,
    });
    if (offset > 0 && offset >= markdown.length)
      throw new CliError(`The document has only ${markdown.length} characters.`);
    const part = partOf(markdown, offset, partChars);
    const end = offset + part.length;
    return textReply(
      part || 'The document has no text.',
      offset === 0 && cut(warnings.map((warning) => `[Warning: ${warning}]`).join('\n'), 1000),
      end < markdown.length && `[${end} of ${markdown.length} characters. For more, call again with offset ${end}.]`,
    );
  },
});

async function sourceOf(
  { url, path, base64 }: Pick<z.output<typeof input>, 'url' | 'path' | 'base64'>,
  { folders }: Call,
): Promise<DocumentSource> {
  if ([url, path, base64].filter(Boolean).length !== 1) throw new CliError('Give exactly one of url, path and base64.');
  if (url) return { url };
  if (!path) return { bytes: decode(base64 ?? '') };
  if (folders.length === 0)
    throw new CliError('This server does not read its own files for you.', 'Give url or base64.');
  const real = await pathWithin(folders, path);
  const file = await stat(real);
  if (!file.isFile()) throw new CliError(`${path} is not a file.`);
  if (file.size > maxFileBytes) throw new CliError(`${path} is larger than ${maxFileBytes / 1024 / 1024} MB.`);
  return { bytes: await readFile(real), name: basename(path) };
}

/** Node would skip what is not base64, and the rest would be read as some other document. */
function decode(text: string): Buffer {
  const base64 = text.replace(/^data:[^,]*;base64,/, '');
  if (/[^\w+/=\s-]/.test(base64)) throw new CliError('base64 holds characters that are not base64.');
  return Buffer.from(base64, 'base64');
}

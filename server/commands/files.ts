import { basename } from 'node:path';
import { lookup } from 'mime-types';
import { z } from 'zod';
import { maxFileBytes } from '../browser/environment/downloads.ts';
import type { UploadedFile } from '../browser/in-page/contract.ts';
import { upload } from '../browser/input/forms.ts';
import { fetchFile } from '../network/index.ts';
import type { CommandCall } from './command-call.ts';
import { defineCommand, duration, selector, text } from './define.ts';

const pollMs = 10;
const maxFiles = 1000;
const unknownType = 'application/octet-stream';

const input = selector('The file input, its label, or a button that opens the file chooser.');
const howLong = duration("How long to wait: the command's time limit if left out.").optional();

/** Most words and paths are made of base64's characters, but few end as an encoder would end. */
function isBase64(text: string): boolean {
  const encoded = Buffer.from(text, 'base64').toString('base64');
  return text === encoded || text === encoded.replace(/==?$/, '');
}

const file = {
  name: z.string().min(1).describe("The file's name, which also decides its media type."),
  base64: z
    .string()
    .overwrite((encoded) =>
      encoded
        .split('\n')
        .map((line) => line.trim())
        .join(''),
    )
    .refine(isBase64, 'it is not base64; btoa(text) encodes a text')
    .describe('Its bytes.'),
};
/** `getValue` gives an empty text for a value that was never sent. */
const someBytes = file.base64.min(1, 'there are no bytes to upload; uploadFiles takes an empty file');

function withType({ name, base64, mimeType }: Omit<UploadedFile, 'mimeType'> & { mimeType?: string }): UploadedFile {
  return { name, base64, mimeType: mimeType ?? (lookup(name) || unknownType) };
}

/** Running out of time is an answer here, not a failure. */
async function holdsWithin(
  call: CommandCall,
  ms: number | undefined,
  condition: () => Promise<boolean>,
): Promise<boolean> {
  const { progress } = call;
  if (ms !== undefined && !(call.options.timeout !== undefined && progress.remainingMs < ms)) progress.allow(ms);
  while (!(await condition())) {
    if (progress.remainingMs === 0) return false;
    await progress.pause(pollMs);
  }
  return true;
}

export const fileCommands = [
  defineCommand({
    name: 'uploadFile',
    kind: 'act',
    traits: ['privileged'],
    summary:
      'Chooses a file, given as base64, in a file input, even a hidden one. As in a browser, it replaces an earlier choice.',
    parameters: {
      selector: input,
      name: file.name,
      base64: someBytes.describe('Its bytes.'),
    },
    example: "uploadFile('label=Receipt', 'note.txt', 'aGVsbG8=')",
    run: ({ selector, name, base64 }, call) => upload(call.locate(selector), [withType({ name, base64 })]),
  }),
  defineCommand({
    name: 'uploadFiles',
    kind: 'act',
    traits: ['privileged'],
    summary: 'Chooses several files at once in a file input that takes them. An empty list clears the input.',
    parameters: {
      selector: input,
      files: z
        .array(z.strictObject({ ...file, mimeType: z.string().optional() }))
        .max(maxFiles)
        .describe('Each with its name and its bytes. Without a mimeType, the name decides it.'),
    },
    example: "uploadFiles('label=Photos', [{ name: 'a.txt', base64: 'YQ==' }, { name: 'b.txt', base64: 'Yg==' }])",
    run: ({ selector, files }, call) => upload(call.locate(selector), files.map(withType)),
  }),
  defineCommand({
    name: 'uploadFileFromUrl',
    kind: 'act',
    traits: ['privileged'],
    summary: "Fetches a file, without the browser's cookies, and attaches it to a file input.",
    parameters: { url: text('Where the file is.'), selector: input },
    example: "uploadFileFromUrl('https://example.com/cv.pdf', 'input[type=file]')",
    async run({ url, selector }, call) {
      const file = await fetchFile(call.context.policy, url, {
        ...call.context.proxy.route,
        signal: call.signal,
        maxBytes: maxFileBytes,
        ignoreHTTPSErrors: call.context.options.ignoreHTTPSErrors,
      });
      const name = file.fileName || basename(new URL(url).pathname) || 'upload';
      const mimeType = lookup(name) || file.contentType?.split(';')[0] || unknownType;
      await upload(call.locate(selector), [{ name, mimeType, base64: file.bytes.toString('base64') }]);
      call.output.log(`Uploaded ${name} (${file.bytes.length} bytes) from ${url}`);
    },
  }),
  defineCommand({
    name: 'waitFileDownloadStarted',
    kind: 'wait',
    traits: ['privileged'],
    summary: 'Tells whether a download has begun, waiting a while for one.',
    parameters: { duration: howLong },
    returns: z.boolean(),
    example: "waitFileDownloadStarted('5s')",
    run: ({ duration }, call) =>
      holdsWithin(call, duration, async () => call.context.downloads.anyWaiting || call.output.files.length > 0),
  }),
  defineCommand({
    name: 'waitFileDownload',
    kind: 'wait',
    traits: ['privileged'],
    summary:
      "Waits for a download to finish and puts it into the reply's downloadedFile, moving any file before it to earlierFiles. Gives false if none came in time.",
    parameters: { duration: howLong },
    returns: z.boolean(),
    example: "waitFileDownload('30s')",
    run: ({ duration }, call) =>
      holdsWithin(call, duration, async () => {
        const file = await call.context.downloads.claim((bytes) => call.output.requireRoomFor(bytes));
        if (file) call.output.addFile(file);
        return file !== undefined;
      }),
  }),
];

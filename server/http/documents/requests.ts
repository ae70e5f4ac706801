import { z } from 'zod';
import type { DocumentFile } from '../../documents/index.ts';
import { templateSchema } from '../../rendering/template.ts';
import { duration, fields, headers, headerValue, text, unsetWhen } from '../fields.ts';

const flag = z.boolean().optional();
const url = z.string().trim().refine(URL.canParse, 'must be a whole URL, such as https://example.com/report.pdf');
/** Established clients write formats in either case. */
const choice = <const Name extends string>(...names: Name[]): z.ZodType<Name> =>
  z.preprocess((value) => (typeof value === 'string' ? value.toLowerCase() : value), z.enum(names));

const fetching = {
  timeout: duration,
  maxAttempts: unsetWhen(0, z.int().min(1)),
  userAgent: unsetWhen('', headerValue),
  headers: headers.optional(),
  ignoreHTTPSErrors: flag,
  useProxy: text,
  useRandomProxy: flag,
  fallbackToBrowser: flag,
  forceUseBrowser: flag,
};
const reading = {
  password: text,
  forceMimeType: text,
  ignoreMimetype: flag,
  csvDelimiter: unsetWhen('', z.string().regex(/^[^"\r\n]$/u, 'must be one character, and no quote or line break')),
  embedResources: flag,
};
const articleExtras = { returnFullHtml: flag, returnPandoc: text, parseTableData: flag };

export type Fetching = z.output<z.ZodObject<typeof fetching>>;
export type Reading = z.output<z.ZodObject<typeof reading>>;
export type ArticleRequest = Reading & z.output<z.ZodObject<typeof articleExtras>>;

export const documentBody = fields({ url, ...fetching, ...reading });

export const readabilityBody = fields({ url, ...fetching, ...reading, ...articleExtras, doNotUseCache: flag });

export const parseBody = fields({
  url,
  ...fetching,
  ...reading,
  parseOutputFormat: unsetWhen('', choice('json', 'markdown')),
});

export const convertBody = fields({
  base64: z
    .string()
    .refine((value) => !/[^\w+/=\s-]|=\s*[^=\s]/.test(value), 'must be base64, without a "data:" prefix')
    .optional(),
  name: text,
  url: unsetWhen('', url),
  article: flag,
  ...reading,
  ...fetching,
});

/** A form has only text. */
const formFlag = unsetWhen('', z.stringbool('must be true or false'));

export const convertForm = fields({
  ...reading,
  name: text,
  article: formFlag,
  ignoreMimetype: formFlag,
  embedResources: formFlag,
});

export const extractForm = fields({
  mimeType: z.string().min(1),
  returnPandoc: text,
  password: text,
  parseTableData: formFlag,
  returnFullHtml: formFlag,
  embedResources: formFlag,
});

export const renderBody = fields({
  markdown: z.string().refine((value) => value.trim() !== '', 'must not be empty'),
  outputFormat: choice('html', 'pdf', 'docx'),
  preprocessMath: flag,
  scaleFactor: unsetWhen(0, z.number().min(0.25).max(10)).describe('The resolution of diagrams: 2 by default.'),
  template: fields({
    ...templateSchema.shape,
    margins: fields(templateSchema.shape.margins.unwrap().shape).optional(),
  }).optional(),
});

export const pdfImagesBody = fields({
  pdfUrl: url,
  outputFormat: unsetWhen('', choice('png', 'jpeg', 'jpg')),
  density: unsetWhen(0, z.number().min(1).max(1200)),
  batchSize: unsetWhen(0, z.int().min(1)),
  password: text,
});

/** A file, with what the request says about how to read it. */
export function asAsked(file: DocumentFile, request: Reading): DocumentFile {
  const { password, csvDelimiter, embedResources: embedImages, forceMimeType, ignoreMimetype } = request;
  const forceType = file.forceType ?? forceMimeType ?? (ignoreMimetype ? 'html' : undefined);
  return { ...file, forceType, password, csvDelimiter, embedImages };
}

import { isWebArchive } from './html/web-archive.ts';
import type { Content, Source } from './types.ts';

/** What can be seen of a file without parsing it. */
export interface Clues {
  /** The first two thousand characters or so. */
  head: string;
  /** The names of the parts of a ZIP archive, or of the top-level streams of an OLE file. */
  parts: string[];
}

export interface Format {
  name: string;
  /** File extensions other than the format's name. */
  extensions?: string[];
  types: string[];
  /** A text format, so its files may have no signature. */
  textual?: true;
  /** For what `file-type` does not tell: text, the kinds of OLE file, and files that stray from their standard. */
  recognize?(clues: Clues): boolean;
  load(): Promise<{ read(source: Source): Content | Promise<Content> }>;
}

const officeType = 'application/vnd.openxmlformats-officedocument';
const openDocumentType = 'application/vnd.oasis.opendocument';
const htmlOpening =
  /^\s*(?:(?:<\?xml[^>]*>|<!--(?:(?!-->).)*-->)\s*)*<(?:!doctype\s+html|(?:html|head|body|meta|title)[\s>])/is;

/** Recognizes mail by its headers. An MHTML page has similar headers, but no e-mail address. */
function isMail(head: string): boolean {
  const [headers = ''] = head.split(/\r?\n\r?\n/);
  const hasAddress = /^(from|to):.*@/im.test(headers.replace(/\r?\n[ \t]/g, ' '));
  const isWritten = /^(mime-version|message-id):/im.test(headers) && hasAddress;
  return (
    /^[\w-]+:/.test(headers) && (isWritten || /^(received: (from|by) |(return-path|delivered-to):.*@)/im.test(headers))
  );
}

const hasPart =
  (pattern: RegExp) =>
  ({ parts }: Clues): boolean =>
    parts.some((name) => pattern.test(name));

/** Every format that can be read. The first to recognize a file reads it. */
export const formats: Format[] = [
  {
    name: 'docx',
    extensions: ['docm', 'dotx', 'dotm'],
    types: [`${officeType}.wordprocessingml.document`],
    recognize: hasPart(/^word\/document\d*\.xml$/i),
    load: () => import('./formats/docx.ts'),
  },
  {
    name: 'xlsx',
    extensions: ['xlsm', 'xlsb', 'xltx'],
    types: [`${officeType}.spreadsheetml.sheet`],
    recognize: hasPart(/^xl[/\\]workbook\d*\.(xml|bin)$/i),
    load: () => import('./formats/workbook.ts'),
  },
  {
    name: 'pptx',
    extensions: ['pptm', 'ppsx', 'potx'],
    types: [`${officeType}.presentationml.presentation`],
    recognize: hasPart(/^ppt\/presentation\.xml$/i),
    load: () => import('./formats/office.ts'),
  },
  {
    name: 'doc',
    types: ['application/msword'],
    recognize: hasPart(/^WordDocument$/i),
    load: () => import('./formats/office.ts'),
  },
  {
    name: 'xls',
    types: ['application/vnd.ms-excel'],
    recognize: (clues) =>
      hasPart(/^(Workbook|Book)$/i)(clues) || /^\s*<\?xml.*<(\w+:)?Workbook\s[^>]*office:spreadsheet/s.test(clues.head),
    load: () => import('./formats/workbook.ts'),
  },
  {
    name: 'ppt',
    extensions: ['pps'],
    types: ['application/vnd.ms-powerpoint'],
    recognize: hasPart(/^PowerPoint Document$/i),
    load: () => import('./formats/office.ts'),
  },
  {
    name: 'odt',
    types: [`${openDocumentType}.text`, `${openDocumentType}.text-template`],
    load: () => import('./formats/office.ts'),
  },
  {
    name: 'ods',
    types: [`${openDocumentType}.spreadsheet`, `${openDocumentType}.spreadsheet-template`],
    load: () => import('./formats/workbook.ts'),
  },
  {
    name: 'odp',
    types: [`${openDocumentType}.presentation`, `${openDocumentType}.presentation-template`],
    load: () => import('./formats/office.ts'),
  },
  {
    name: 'epub',
    types: ['application/epub+zip'],
    recognize: hasPart(/^META-INF\/container\.xml$/),
    load: () => import('./formats/epub.ts'),
  },
  {
    name: 'msg',
    extensions: ['oft'],
    types: ['application/vnd.ms-outlook'],
    recognize: hasPart(/^__substg1\.0_/),
    load: () => import('./formats/msg.ts'),
  },
  {
    name: 'eml',
    types: ['message/rfc822'],
    textual: true,
    recognize: ({ head }) => isMail(head),
    load: () => import('./formats/eml.ts'),
  },
  {
    name: 'rtf',
    types: ['application/rtf', 'text/rtf'],
    recognize: ({ head }) => /^\s*\{\\rtf/.test(head),
    load: () => import('./formats/office.ts'),
  },
  {
    name: 'pdf',
    types: ['application/pdf', 'application/x-pdf'],
    // Readers allow junk before the header, but text that only mentions one is no PDF.
    recognize: ({ head }) => /^\s*%PDF-|%PDF-\d\.\d.*\d+ \d+ obj/s.test(head),
    load: () => import('./formats/pdf.ts'),
  },
  { name: 'png', types: ['image/png', 'image/apng'], load: () => import('./formats/picture.ts') },
  { name: 'jpeg', extensions: ['jpg', 'jfif'], types: ['image/jpeg'], load: () => import('./formats/picture.ts') },
  { name: 'tiff', extensions: ['tif'], types: ['image/tiff'], load: () => import('./formats/picture.ts') },
  { name: 'webp', types: ['image/webp'], load: () => import('./formats/picture.ts') },
  { name: 'gif', types: ['image/gif'], load: () => import('./formats/picture.ts') },
  {
    name: 'html',
    extensions: ['htm', 'xhtml', 'mht', 'mhtml'],
    types: ['text/html', 'application/xhtml+xml'],
    textual: true,
    recognize: ({ head }) => htmlOpening.test(head) || isWebArchive(head),
    load: () => import('./formats/html.ts'),
  },
  { name: 'csv', types: ['text/csv', 'application/csv'], textual: true, load: () => import('./formats/csv.ts') },
  {
    name: 'tsv',
    extensions: ['tab'],
    types: ['text/tab-separated-values'],
    textual: true,
    load: () => import('./formats/csv.ts'),
  },
  {
    name: 'markdown',
    extensions: ['md'],
    types: ['text/markdown'],
    textual: true,
    load: () => import('./formats/text.ts'),
  },
  {
    name: 'text',
    extensions: ['txt', 'rst', 'log'],
    types: ['text/plain', 'text/x-rst'],
    textual: true,
    load: () => import('./formats/text.ts'),
  },
];

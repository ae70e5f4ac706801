// What travels over HTTP when documents are read and written. The server is compiled against these types too.
import type { Article, Duration, Meta } from './protocol.ts';

/** A file's content, or where the server can fetch it. `name` helps only when the content does not tell the format. */
export type DocumentSource = { bytes: Uint8Array; name?: string } | { url: string };

/** How the server fetches a URL. */
export interface FetchOptions {
  /** For each try: 30 s by default. */
  timeout?: Duration;
  maxAttempts?: number;
  userAgent?: string;
  headers?: Record<string, string>;
  /** Accepts any certificate, such as a self-signed one. */
  ignoreHTTPSErrors?: boolean;
  /** An upstream proxy: `host:port`, or an `http://` or `socks5://` URL. */
  useProxy?: string;
  /** Goes through the server's `PROXY_HOST`, unless `useProxy` is given. */
  useRandomProxy?: boolean;
  /** Opens the URL in a browser when a plain fetch fails or gives no text. True by default. */
  fallbackToBrowser?: boolean;
  forceUseBrowser?: boolean;
}

export interface ReadOptions extends FetchOptions {
  /** Opens an encrypted PDF or Office file. */
  password?: string;
  /** A `Content-Type` or a format's name, instead of detection. */
  forceMimeType?: string;
  /** One character. Detected by default. */
  csvDelimiter?: string;
  /** Gives the pictures of Office files as data URIs. */
  embedResources?: boolean;
}

export interface ConvertOptions extends ReadOptions {
  /** Keeps only the main content of a web page. */
  article?: boolean;
}

/** The reply of `POST /api/convert`. */
export interface Conversion {
  markdown: string;
  /** What the file turned out to be: `pdf`, `docx`, `html`, ... */
  format: string;
  title?: string;
  /** What was skipped or guessed. */
  warnings: string[];
}

export interface ReadabilityOptions extends ReadOptions {
  /** Adds `rawContent`. */
  returnFullHtml?: boolean;
  /** Adds `pandoc`, in this format: `markdown`, `gfm`, `plain`, ... */
  returnPandoc?: string;
  /** Adds `tables`, for sheets and CSV. */
  parseTableData?: boolean;
  doNotUseCache?: boolean;
}

/** The reply of `POST /api/readability` and `POST /api/eke-extract`. */
export interface ReadResult {
  article: Article;
  rawContent?: string;
  pandoc?: string;
  tables?: { name?: string; title?: string; headers: string[]; rows: string[][] }[];
  warnings?: string[];
  usedBrowser: boolean;
  usedProxy?: string;
  meta: Meta;
}

/** How a rendered document looks. Sizes are CSS pixels. */
export interface RenderTemplate {
  prependHtml?: string;
  appendHtml?: string;
  customCss?: string;
  documentTitle?: string;
  companyName?: string;
  companyTagline?: string;
  headerText?: string;
  footerText?: string;
  showPageNumbers?: boolean;
  /** An `http`, `https` or `data` URL. */
  headerLogo?: string;
  headerLogoPosition?: 'left' | 'center' | 'right';
  headerLogoWidth?: number;
  headerLogoHeight?: number;
  headerHeight?: number;
  primaryColor?: string;
  secondaryColor?: string;
  accentColor?: string;
  textColor?: string;
  fontFamily?: string;
  headingFont?: string;
  fontSize?: number;
  headingScale?: number;
  margins?: { top?: number; right?: number; bottom?: number; left?: number };
}

export interface RenderOptions {
  outputFormat: 'html' | 'pdf' | 'docx';
  /** Also takes `\(…\)` and `\[…\]` for math. */
  preprocessMath?: boolean;
  /** The resolution of diagrams, in pixels for each CSS pixel: 2 by default. */
  scaleFactor?: number;
  template?: RenderTemplate;
}

/** The reply of `POST /api/render-markdown`. */
export interface RenderResult {
  /** A link that needs no key, and lasts a day. */
  outputUrl: string;
  /** For `html`: the Markdown's own HTML, without the template. */
  html?: string;
  warnings?: string[];
}

export interface PdfImageOptions {
  outputFormat?: 'png' | 'jpeg';
  /** Dots per inch: 150 by default. */
  density?: number;
  password?: string;
}

/** The fields of `POST /api/convert` that name the document. */
export function sourceFields(source: DocumentSource): { url: string } | { base64: string; name?: string } {
  if ('url' in source) return { url: source.url };
  const { bytes, name } = source;
  if (!ArrayBuffer.isView(bytes)) throw new TypeError('A document is {bytes, name}, with a Uint8Array, or {url}.');
  // In pieces, since a call takes only so many arguments.
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return { base64: btoa(binary), name };
}

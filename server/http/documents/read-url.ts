import type { DocumentFile } from '../../documents/index.ts';
import { ApiError } from '../../errors.ts';
import { chooseUpstream } from '../../sessions/upstream.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Exchange } from '../exchange.ts';
import { isLocal } from '../locality.ts';
import { upstreamOf } from '../requests.ts';
import { baseUrlOf, type Download, download, hasCode, timeoutOf } from './download.ts';
import { asAsked, type Reading } from './requests.ts';

export interface UrlReading<Result> {
  result: Result;
  usedBrowser: boolean;
  usedProxy?: string;
}

/** An address that is a file starts a download, and then has no status. */
const visit = `
  const { Status, MimeType } = navigateResponse(getValue('url'));
  if (Status === 0 && waitFileDownloadStarted('2s')) waitFileDownload(getValue('timeout'));
  if (Status !== 200) return { status: Status };
  if (!MimeType.includes('html')) return { status: Status, type: MimeType, text: evaluateJS('(document.querySelector("body > pre") ?? document.documentElement).textContent') };
  waitForSettled();
  return { status: Status, type: MimeType, text: evaluateJS('document.documentElement.outerHTML') };`;

/** Gives `read` what is at a URL: from a plain fetch, or from a browser if that fails or holds no text. */
export async function readUrl<Result>(
  dependencies: Dependencies,
  exchange: Exchange,
  request: Download & Reading,
  read: (file: DocumentFile) => Promise<Result>,
): Promise<UrlReading<Result>> {
  const usedProxy = upstreamOf(exchange, dependencies.config, request)?.proxy.display;
  let plainFailure: ApiError | undefined;
  if (!request.forceUseBrowser) {
    let file: DocumentFile | undefined;
    try {
      file = await download(dependencies, request, exchange);
      return { result: await read(asAsked(file, request)), usedBrowser: false, usedProxy };
    } catch (error) {
      // An empty page may be filled by its scripts, so it is worth a browser. An empty spreadsheet is not.
      const isPage = !file?.type || /html/i.test(file.type);
      if (request.fallbackToBrowser === false || !isPage || !hasCode(error, 'FETCH_FAILED', 'DOCUMENT_EMPTY'))
        throw error;
      plainFailure = error;
    }
  }
  const file = await browse(dependencies, exchange, request).catch((error: unknown) => {
    if (!plainFailure || !hasCode(error, 'FETCH_FAILED', 'UNAVAILABLE')) throw error;
    // The browser met the same trouble, and would only say it again in its own words.
    if (plainFailure.code === 'FETCH_FAILED' && error.code === 'FETCH_FAILED') throw plainFailure;
    throw new ApiError(plainFailure.code, `${plainFailure.message} ${error.message}`, {
      hint: error.hint ?? plainFailure.hint,
      cause: error,
    });
  });
  return { result: await read(asAsked(file, request)), usedBrowser: true, usedProxy };
}

async function browse(
  { config, policy, runs }: Dependencies,
  exchange: Exchange,
  request: Download,
): Promise<DocumentFile> {
  const { url, userAgent, ignoreHTTPSErrors } = request;
  policy.forCaller(isLocal(exchange)).checkUrl(url);
  const timeoutMs = timeoutOf(request);
  const {
    value,
    failure,
    downloadedFile,
    downloadedFileName,
    url: finalUrl,
  } = await runs.run(
    {
      tenant: exchange.caller.tenant,
      isLocal: isLocal(exchange),
      browser: { userAgent, ignoreHTTPSErrors },
      upstream: chooseUpstream(config, request),
      program: visit,
      options: { values: { url, timeout: `${timeoutMs}ms` }, operationTimeout: timeoutMs, onError: 'stop' },
      timeoutMs,
      maxAttempts: 2,
    },
    exchange.signal,
  );
  if (failure?.code === 'URL_BLOCKED') throw new ApiError('URL_BLOCKED', failure.message, { hint: failure.hint });
  if (failure) throw failed(failure.detail ?? failure.message);
  if (downloadedFile !== undefined) return { bytes: Buffer.from(downloadedFile, 'base64'), name: downloadedFileName };

  const { status, type, text }: { status?: number; type?: string; text?: string } = Object(value);
  if (text === undefined) throw failed(status ? `the server answered ${status}.` : 'no page or file arrived.');
  // The byte order mark outranks any encoding that the page declares: the browser has decoded it already.
  const bytes = Buffer.from(`\ufeff${text}`);
  return { bytes, type, name: new URL(url).pathname, baseUrl: baseUrlOf(finalUrl) };
}

function failed(reason: string): ApiError {
  return new ApiError('FETCH_FAILED', `A browser could not open it: ${reason}`);
}

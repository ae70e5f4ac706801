import { z } from 'zod';
import type { Article } from '../../sdk/protocol.ts';
import { NotYet } from '../browser/call-error.ts';
import { printTab } from '../browser/capture/print.ts';
import type { DownloadedFile } from '../browser/environment/downloads.ts';
import type { Frame } from '../browser/frame.ts';
import type { ShownHtml } from '../browser/in-page/contract.ts';
import { withFrames } from '../browser/reading/page-html.ts';
import { ApiError } from '../errors.ts';
import { toPandocFormat } from '../workers/pandoc.ts';
import type { CommandCall } from './command-call.ts';
import { defineCommand, selector, text } from './define.ts';

/** Each look parses the whole page, so they are spaced further apart than other retries. */
const articlePauseMs = 250;

async function shownHtmlOf(call: CommandCall, selector: string | undefined): Promise<[Frame, ShownHtml]> {
  const { frame, query } = await call.locate(selector ?? ':root').locate();
  return [frame, await frame.call(call.signal, 'html', selector === undefined ? null : query.selector, false)];
}

/** The frames of an article are its advertisements and videos. */
async function pageOf(
  call: CommandCall,
  { selector, frames = false }: { selector?: string; frames?: boolean } = {},
): Promise<{ html: string; baseUrl?: string }> {
  const [frame, shown] = await call.progress.retry(() => shownHtmlOf(call, selector));
  const html = frames ? await withFrames(frame, shown, call.progress) : shown.pieces.join('');
  const { url } = shown;
  call.progress.waitingFor('the page is still being converted');
  if (!/^https?:/.test(url)) return { html };
  return { html, baseUrl: Object.assign(new URL(url), { username: '', password: '' }).href };
}

/** Waits until the page has one. */
function articleOf(call: CommandCall): Promise<Article> {
  const { progress, signal } = call;
  return progress.retry(async (attempt) => {
    if (attempt > 0) await progress.pause(Math.min(articlePauseMs, progress.remainingMs));
    const { html, baseUrl } = await pageOf(call);
    const file = { bytes: Buffer.from(html), forceType: 'text/html; charset=utf-8', baseUrl };
    try {
      return (await call.session.services.documents.run('article', file, { signal })).article;
    } catch (error) {
      if (error instanceof ApiError && error.code === 'DOCUMENT_EMPTY')
        throw new NotYet(error.code, 'the page has no text');
      throw error;
    }
  });
}

async function pageAs(format: string, call: CommandCall, selector?: string): Promise<string> {
  return toPandocFormat(
    await pageOf(call, { selector, frames: true }),
    format,
    call.session.services.documents,
    call.signal,
  );
}

async function latestDownload({ context, output, progress }: CommandCall): Promise<DownloadedFile> {
  const { downloads, lastActionAt } = context;
  // An action since the file was claimed may be about to fetch another.
  if (downloads.unread && downloads.unread.since > lastActionAt) return downloads.unread.file;
  const file = await progress.retry(async () => {
    const claimed = await downloads.claimLatest();
    if (claimed) return claimed;
    if (downloads.anyWaiting) throw new NotYet('STEP_TIMEOUT', 'the download has not finished');
    throw new NotYet('STEP_TIMEOUT', 'no new download has begun', {
      hint: 'Start a download, and read it before the next action. Each file is read once, so keep its text in a variable.',
    });
  });
  output.addFile(file, { isRead: true });
  return file;
}

export const documentCommands = [
  defineCommand({
    name: 'markdown',
    kind: 'read',
    traits: ['rare'],
    summary: 'Gives the whole page as Markdown, with its headings, lists, tables, grids, links and frames.',
    parameters: {},
    options: { selector: selector('Gives only these elements.') },
    returns: z.string(),
    example: 'markdown()',
    run: (_, call, { selector }) => pageAs('markdown', call, selector),
  }),
  defineCommand({
    name: 'readability',
    kind: 'read',
    traits: ['rare'],
    summary: "Gives the text of the page's article, without menus and adverts. Waits for the page to have text.",
    parameters: {},
    returns: z.string(),
    example: 'readability()',
    run: async (_, call) => (await articleOf(call)).textContent,
  }),
  defineCommand({
    name: 'waitReadabilityContent',
    kind: 'wait',
    traits: ['rare'],
    summary: "Waits until an article can be taken from the page, and puts it into the reply's readabilityArticle.",
    parameters: {},
    example: 'waitReadabilityContent()',
    async run(_, call) {
      call.session.readabilityArticle = await articleOf(call);
    },
  }),
  defineCommand({
    name: 'pandoc',
    kind: 'read',
    traits: ['rare'],
    summary:
      "Gives the page's body in a Pandoc text format. Any but Markdown, plain and html needs Pandoc on the server.",
    parameters: { format: text("Such as 'markdown', 'gfm', 'plain' or 'html'.") },
    returns: z.string(),
    example: "pandoc('plain')",
    run: ({ format }, call) => pageAs(format, call),
  }),
  defineCommand({
    name: 'printPdf',
    kind: 'read',
    traits: ['privileged'],
    summary: "Prints the whole page as a PDF, without its secrets, and puts it into the reply's downloadedFile.",
    parameters: {},
    wholeTab: true,
    example: 'printPdf()',
    async run(_, { context, output, progress }) {
      output.addFile(context.downloads.handOver({ name: 'page.pdf', bytes: await printTab(context, progress) }));
    },
  }),
  defineCommand({
    name: 'readDownload',
    kind: 'read',
    traits: ['privileged'],
    summary:
      'Gives the file that was just downloaded (PDF, Office, CSV, text) as Markdown. Each file is read once: without a new one, it waits for the next.',
    parameters: { password: text('Opens an encrypted file.').optional() },
    returns: z.string(),
    example: 'readDownload()',
    async run({ password }, call) {
      const { output, progress, session, signal } = call;
      if (password) session.secrets.addFromProgram(password);
      const file = await latestDownload(call);
      progress.waitingFor(`${file.name} is still being converted`);
      const { markdown, warnings } = await session.services.documents.run('convert', { ...file, password }, { signal });
      call.context.downloads.unread = undefined;
      for (const warning of warnings) output.log(`${file.name}: ${warning}`);
      return markdown;
    },
  }),
];

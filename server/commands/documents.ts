import { z } from 'zod';
import type { Article } from '../../sdk/protocol.ts';
import type { DownloadedFile } from '../browser/downloads.ts';
import type { Frame } from '../browser/frame.ts';
import type { ShownHtml } from '../browser/in-page/contract.ts';
import { withFrames } from '../browser/page-html.ts';
import { printTab } from '../browser/print.ts';
import { NotYet } from '../browser/step-error.ts';
import { ApiError } from '../errors.ts';
import { toPandocFormat } from '../rendering/pandoc.ts';
import { defineCommand, selector, text } from './define.ts';
import type { Step } from './step.ts';

/** Each look parses the whole page, so they are spaced further apart than other retries. */
const ARTICLE_PAUSE_MS = 250;

async function shownHtmlOf(step: Step, selector: string | undefined): Promise<[Frame, ShownHtml]> {
  const { frame, query } = await step.locate(selector ?? ':root').locate();
  return [frame, await frame.call(step.signal, 'html', selector === undefined ? null : query.selector, false)];
}

/** The frames of an article are its advertisements and videos. */
async function pageOf(
  step: Step,
  { selector, frames = false }: { selector?: string; frames?: boolean } = {},
): Promise<{ html: string; baseUrl?: string }> {
  const [frame, shown] = await step.progress.retry(() => shownHtmlOf(step, selector));
  const html = frames ? await withFrames(frame, shown, step.progress) : shown.pieces.join('');
  const { url } = shown;
  step.progress.waitingFor('the page is still being converted');
  if (!/^https?:/.test(url)) return { html };
  return { html, baseUrl: Object.assign(new URL(url), { username: '', password: '' }).href };
}

/** Waits until the page has one. */
function articleOf(step: Step): Promise<Article> {
  const { progress, signal } = step;
  return progress.retry(async (attempt) => {
    if (attempt > 0) await progress.pause(Math.min(ARTICLE_PAUSE_MS, progress.remainingMs));
    const { html, baseUrl } = await pageOf(step);
    const file = { bytes: Buffer.from(html), forceType: 'text/html; charset=utf-8', baseUrl };
    try {
      return (await step.session.services.documents.run('article', file, { signal })).article;
    } catch (error) {
      if (error instanceof ApiError && error.code === 'DOCUMENT_EMPTY')
        throw new NotYet(error.code, 'the page has no text');
      throw error;
    }
  });
}

async function pageAs(format: string, step: Step, selector?: string): Promise<string> {
  return toPandocFormat(
    await pageOf(step, { selector, frames: true }),
    format,
    step.session.services.documents,
    step.signal,
  );
}

async function latestDownload({ context, output, progress }: Step): Promise<DownloadedFile> {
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
    run: (_, step, { selector }) => pageAs('markdown', step, selector),
  }),
  defineCommand({
    name: 'readability',
    kind: 'read',
    traits: ['rare'],
    summary: "Gives the text of the page's article, without menus and adverts. Waits for the page to have text.",
    parameters: {},
    returns: z.string(),
    example: 'readability()',
    run: async (_, step) => (await articleOf(step)).textContent,
  }),
  defineCommand({
    name: 'waitReadabilityContent',
    kind: 'wait',
    traits: ['rare'],
    summary: "Waits until an article can be taken from the page, and puts it into the reply's readabilityArticle.",
    parameters: {},
    example: 'waitReadabilityContent()',
    async run(_, step) {
      step.session.readabilityArticle = await articleOf(step);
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
    run: ({ format }, step) => pageAs(format, step),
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
    async run({ password }, step) {
      const { output, progress, session, signal } = step;
      if (password) session.secrets.addFromProgram(password);
      const file = await latestDownload(step);
      progress.waitingFor(`${file.name} is still being converted`);
      const { markdown, warnings } = await session.services.documents.run('convert', { ...file, password }, { signal });
      step.context.downloads.unread = undefined;
      for (const warning of warnings) output.log(`${file.name}: ${warning}`);
      return markdown;
    },
  }),
];

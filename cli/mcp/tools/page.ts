import { z } from 'zod';
import type { MessageReply } from '../../../sdk/index.ts';
import { describeFailure } from '../../program-output.ts';
import { cut, imageOf, textReply } from '../replies.ts';
import { defineTool } from '../tool.ts';

const most = { valueChars: 10_000, logChars: 3000, snapshotChars: 10_000, problems: 5, pictures: 3 };

const within = z.string().min(1).optional().describe('Only this element.');

export const runProgram = defineTool({
  name: 'run_program',
  description: `Run a short JavaScript-like program in the browser, and get the value of its last expression.
Commands are plain functions that wait until they can act and throw when they cannot:
navigate(url), click(sel), fill(sel, text), press(key), selectOption(sel, label), getInnerText(sel), assertText(sel, text), markdown(). list_commands has the rest.
A selector is ref=e12 (from a snapshot), role=button[name="Save"], label=Email, text=Sign in, or CSS.`,
  scope: 'browser',
  readOnly: false,
  input: z.strictObject({
    program: z.string().min(1),
    snapshot: z.boolean().optional().describe('Also give a snapshot of the page afterwards.'),
    fresh: z.boolean().optional().describe('Start from a new, blank browser.'),
    timeout: z.string().optional().describe('The limit of the program, such as 2m. 30s by default.'),
  }),
  run: ({ program, snapshot, fresh, timeout }, { browser, signal }) =>
    browser.use(
      async (session) => {
        const reply = await session.tryRun(program, { timeout, signal });
        const failure = reply.failure ? describeFailure(reply.failure, { source: program }) : reply.error;
        const value = typeof reply.value === 'string' ? reply.value : JSON.stringify(reply.value);
        const product = value ?? (reply.outHtml || reply.readabilityArticle?.textContent);
        // The program has acted, so a page that cannot be read must not hide its outcome.
        const outline = snapshot
          ? await session.snapshot({ maxChars: most.snapshotChars, signal }).catch(() => 'No snapshot could be taken.')
          : undefined;
        const { content } = textReply(
          failure && cut(failure, most.logChars),
          product ? cut(browser.mask(product), most.valueChars) : !failure && (value === '' ? '""' : 'Done.'),
          ...sideNotes(reply),
          outline,
        );
        const pictures = Object.values(reply.screenshots ?? {}).slice(-most.pictures);
        const images = await Promise.all(pictures.map((base64) => imageOf(Buffer.from(base64, 'base64'))));
        return { content: [...content, ...images], isError: Boolean(failure) };
      },
      { fresh },
    ),
});

export const snapshot = defineTool({
  name: 'snapshot',
  description: 'Read the page as an outline of roles, names and states. Each [ref=e12] in it is a selector.',
  scope: 'browser',
  readOnly: true,
  input: z.strictObject({
    selector: within,
    maxChars: z.int().min(500).max(100_000).default(most.snapshotChars),
  }),
  run: ({ selector, maxChars }, { browser, signal }) =>
    browser.use(async (session) => {
      const outline = await session.snapshot({ selector, maxChars, signal });
      return textReply(`Page: ${cut(browser.mask(await session.getURL({ signal })), 300)}`, outline || 'It is empty.');
    }),
});

export const screenshot = defineTool({
  name: 'screenshot',
  description: 'See the page. Use it for looks; snapshot is cheaper for text and for finding elements.',
  scope: 'browser',
  readOnly: true,
  input: z.strictObject({
    selector: within,
    fullPage: z.boolean().optional().describe('The whole page, not only the window.'),
  }),
  run: ({ selector, fullPage }, { browser, signal }) =>
    browser.use(async (session) => {
      const viewport = !fullPage && !selector;
      return {
        content: [await imageOf(await session.takeScreenshot({ selector, viewport, signal }))],
      };
    }),
});

function sideNotes(reply: MessageReply): string[] {
  const { log = [], problems, screenshots = {}, downloadedFileName, earlierFiles = [], warnings = [], url } = reply;
  const more = (count: number, what: string): string[] => (count > 0 ? [`Left out: ${count} ${what}.`] : []);
  return [
    ...(log.length > 0 ? [cut(log.map((line) => `Log: ${line}`).join('\n'), most.logChars)] : []),
    ...warnings.slice(0, most.problems).map((text) => `Warning: ${cut(text, 300)}`),
    ...more(warnings.length - most.problems, 'more warnings'),
    ...problems.slice(0, most.problems).map(({ text }) => `Problem in the page: ${cut(text, 300)}`),
    ...more(problems.length - most.problems, 'more problems'),
    ...more(Object.keys(screenshots).length - most.pictures, 'earlier screenshots'),
    ...(downloadedFileName ? [`Got the file ${cut(downloadedFileName, 200)}, which is not saved to disk.`] : []),
    ...more(earlierFiles.length, 'earlier files'),
    `Page: ${cut(url || 'about:blank', 300)}`,
  ];
}

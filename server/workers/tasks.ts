import type { DocumentLimits } from '../documents/limits.ts';

type Loader = () => Promise<(input: never, limits: DocumentLimits) => unknown>;

/**
 * What a worker can do; a new kind of task is one more line. Inputs and outputs cross between processes, so they are
 * plain data and buffers.
 */
export const tasks = {
  convert: async () => (await import('../documents/tasks/convert.ts')).convert,
  article: async () => (await import('../documents/tasks/article.ts')).readArticle,
  blocks: async () => (await import('../documents/tasks/blocks.ts')).readBlocks,
  html: async () => (await import('../documents/tasks/html.ts')).convertHtml,
  pdfImages: async () => (await import('../documents/tasks/pdf-images.ts')).renderPages,
  cleanHtml: async () => (await import('../rendering/clean-html.ts')).cleanHtml,
  parseMarkdown: async () => (await import('../rendering/parse.ts')).parseMarkdown,
  writeWebPage: async () => (await import('../rendering/page.ts')).writeWebPage,
  writePrintablePage: async () => (await import('../rendering/page.ts')).writePrintablePage,
  writeDocx: async () => (await import('../rendering/docx/document.ts')).writeDocx,
} satisfies Record<string, Loader>;

export type TaskName = keyof typeof tasks;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

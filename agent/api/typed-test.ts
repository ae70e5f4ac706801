import { join } from 'node:path';
import { stringify } from 'yaml';
import { writeAtomically } from '../base/files.ts';
import { digest } from '../learning/memory/entry.ts';
import { safeFileName } from '../results/store/files.ts';
import { Refusal } from './refusal.ts';

interface Typed {
  /** One step on each line, or a whole test in Markdown. */
  text: string;
  name?: string;
  login?: string;
}

const listMarker = /^(\d+[.)]|[-*•])(\s+|$)/;
/** A heading, a table, or a labelled step. */
const markdownLine = /^(#{1,6} |\||\**(action|expected( results?)?)\**:)/i;
const titleLine = /^# +(?:Scenario: *)?(.+)/im;
const longestTitle = 80;

/** Typed steps become a file like any test's. Its place follows from its name, which so gathers a history. */
export async function writeTypedTest(
  projectDir: string,
  { text: given, name, login }: Typed,
): Promise<{ title: string; path: string }> {
  // Text that is copied from a ticket or a wiki has spaces that only look like spaces.
  const text = given.replaceAll('\u00a0', ' ');
  const steps = text
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(listMarker, ''))
    .filter(Boolean);
  const last = steps.at(-1);
  if (!last) throw new Refusal('INVALID_REQUEST', 'There are no steps.', 'Write one on each line.');

  const isMarkdown = steps.some((line) => markdownLine.test(line));
  const heading = titleLine.exec(text)?.[1];
  const title = name ?? shortened(heading ?? last.replaceAll('**', ''));
  const stem = `${[...safeFileName(title)].slice(0, 40).join('').toLowerCase()}-${digest(name ?? steps).slice(0, 6)}`;
  const path = `.baas/typed/${stem}.${isMarkdown ? 'md' : 'yaml'}`;
  const content = isMarkdown ? asMarkdown(text, title, login) : stringify({ name: title, login, steps });
  await writeAtomically(join(projectDir, path), content);
  return { title, path };
}

function asMarkdown(text: string, title: string, login: string | undefined): string {
  const [, fields = '', body = text] = /^---\r?\n(.*?\n)---\r?\n(.*)/s.exec(text) ?? [];
  const lines = body.split(/\r\n?|\n/);
  const isListed = (line: string): boolean => listMarker.test(line) || line.startsWith('|');
  // In a document, a bare line is a remark. Anywhere else it is a step, which the reader of files would skip.
  const isDocument = titleLine.test(body) && lines.some(isListed);
  const listed = lines.map((line) => (isDocument || isListed(line) || /^(#|\s|$)/.test(line) ? line : `- ${line}`));
  const frontMatter = (login ? stringify({ login }) : '') + fields;
  const heading = `# Scenario: ${title.replace(/\s+/g, ' ')}`;
  const rest = listed.join('\n');
  const titled = titleLine.test(rest) ? rest.replace(titleLine, () => heading) : `${heading}\n${rest}`;
  return `${frontMatter && `---\n${frontMatter}---\n`}${titled}\n`;
}

function shortened(text: string): string {
  const characters = [...text.trim()];
  return characters.length > longestTitle ? `${characters.slice(0, longestTitle - 1).join('')}…` : text.trim();
}

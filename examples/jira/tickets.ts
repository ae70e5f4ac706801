import { readFileSync } from 'node:fs';
import { adf } from './stand-in/adf.ts';
import type { IssueSeed } from './stand-in/state.ts';

/** One of the files in tickets/, as Jira Cloud would hold it. */
export function exampleTicket(key: string): IssueSeed {
  const [title = '', ...lines] = readFileSync(new URL(`tickets/${key}.md`, import.meta.url), 'utf8').split(/\r?\n/);
  return { key, summary: title.replace(`# ${key}: `, ''), description: adf(lines.join('\n')) };
}

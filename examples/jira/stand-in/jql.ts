import { Refusal } from './refusal.ts';
import type { Issue } from './state.ts';

const fields: Record<string, (issue: Issue) => string> = {
  project: ({ key }) => key.replace(/-\d+$/, ''),
  status: ({ status }) => status,
  key: ({ key }) => key,
};

/** As much of JQL as a QA column needs: `=` and `!=` on project, status and key, joined by AND. */
export function matcherOf(jql: string): (issue: Issue) => boolean {
  const restriction = jql.replace(/\border by\b.*$/i, '').trim();
  if (restriction === '') throw new Refusal(400, 'The query needs a restriction.');
  const clauses = restriction.split(/\s+and\s+/i).map((clause) => {
    const [, name = '', operator, quoted, bare] = /^(\w+)\s*(!?=)\s*(?:["'](.*)["']|([\w-]+))$/.exec(clause) ?? [];
    if (!operator) throw new Refusal(400, `Error in the JQL Query near '${clause}'.`);
    const read = fields[name.toLowerCase()];
    if (!read) throw new Refusal(400, `Field '${name}' does not exist.`);
    return (issue: Issue) => (read(issue).toLowerCase() === (quoted ?? bare)?.toLowerCase()) === (operator === '=');
  });
  return (issue) => clauses.every((holds) => holds(issue));
}

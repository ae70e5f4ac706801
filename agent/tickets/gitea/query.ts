import { SetupError } from '../../base/errors.ts';
import { forgeKey } from '../forge/keys.ts';

export interface Query {
  repositories: string[];
  /** A ticket must have them all. */
  labels: string[];
  state: string;
  type?: string;
  words: string[];
}

const kinds = new Map<string, Partial<Query>>([
  ['open', { state: 'open' }],
  ['closed', { state: 'closed' }],
  ['issue', { type: 'issues' }],
  ['pr', { type: 'pulls' }],
]);

const hint = 'Write it as: repo:acme/shop label:"needs qa" is:issue. It knows repo:, label:, is: and plain words.';

/** Gitea has no query language, so it is given the everyday part of GitHub's. */
export function parseQuery(text: string): Query {
  const query: Query = { repositories: [], labels: [], state: 'open', words: [] };
  for (const [term, name, quoted, bare = ''] of text.matchAll(/(?:([^\s:"]+):)?(?:"([^"]*)"|(\S+))/g)) {
    const value = quoted ?? bare;
    if (name === undefined) query.words.push(value);
    else if (name === 'repo' && forgeKey(`${value}#1`)) query.repositories.push(value);
    else if (name === 'label') query.labels.push(value);
    else if (name === 'is' && kinds.has(value)) Object.assign(query, kinds.get(value));
    else throw new SetupError(`Gitea cannot search for ${term}.`, hint);
  }
  if (query.repositories.length === 0) throw new SetupError('The query names no repository.', hint);
  return query;
}

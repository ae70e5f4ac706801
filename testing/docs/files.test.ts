// The files that the docs show go through the readers that would read them.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { parseLearned } from '../../agent/learning/knowledge/learned.ts';
import { proceduresIn } from '../../agent/learning/knowledge/procedures.ts';
import { entrySchema } from '../../agent/learning/memory/entry.ts';
import { readConfig as readQaConfig } from '../../agent/project/config.ts';
import { readTestFile } from '../../agent/tests/files.ts';
import { readSuite } from '../../agent/tests/suite.ts';
import { parseEnv } from '../../cli/env-file.ts';
import { readConfig } from '../../server/index.ts';
import { NetworkPolicy } from '../../server/network/index.ts';
import { scratchFolder } from '../scratch-folder.ts';
import { blocksIn } from './pages.ts';

async function readsAsTests(name, code) {
  if (readSuite(code, name)) return;
  const project = scratchFolder({ [name]: code });
  const tests = await readTestFile(join(project, name), project);
  expect(tests.flatMap(({ steps }) => steps)).not.toEqual([]);
}

test.each(blocksIn('md'))('the Markdown at $where is a test, a suite or a procedure', async ({ code }) => {
  if (/^#+ Procedure/m.test(code)) expect(proceduresIn(code, 'example.md', expect.fail)).not.toEqual([]);
  else await readsAsTests('example.md', code);
});

test.each(blocksIn('gherkin'))('the feature at $where is read', ({ code }) => readsAsTests('example.feature', code));

test.each(blocksIn('csv'))('the table at $where is read', ({ code }) => readsAsTests('example.csv', code));

test.each(blocksIn('yaml'))('the YAML at $where is read, unless it is another tool’s', async ({ code }) => {
  const documents = parseAllDocuments(code);
  expect(documents.flatMap(({ errors }) => errors)).toEqual([]);
  const content = documents[0].toJS();
  if (content.apiVersion || content.jobs) return;
  if (/^(step|popup)$/.test(content.kind)) entrySchema.parse(content);
  else if (content.kind) expect(parseLearned(code)).toMatchObject({ kind: content.kind });
  else if (content.steps || content.tests) await readsAsTests('example.yaml', code);
  else await readQaConfig(scratchFolder({ 'qa/config.yaml': code }));
});

test.each(blocksIn('json').filter(({ code }) => !code.includes('...')))('the JSON at $where parses', ({ code }) => {
  expect(JSON.parse(code)).toBeTypeOf('object');
});

const settings = blocksIn('sh').filter(({ code }) =>
  code.split('\n').every((line) => /^($|#|[A-Z_]+=\S*$)/.test(line)),
);

test.each(settings)('the settings at $where are accepted', ({ code }) => {
  const { values, problems } = parseEnv(code);
  expect(problems).toEqual([]);
  expect(
    () => new NetworkPolicy({ ...readConfig(Object.fromEntries(values)), listensOnLoopback: false }),
  ).not.toThrow();
});

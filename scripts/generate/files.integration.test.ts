import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseEnv } from '../../cli/env-file.ts';
import { readConfig } from '../../server/index.ts';
import { generatedFiles } from './files.ts';
import { typeOf } from './schema-type.ts';
import { envExample, settingGroups } from './settings.ts';

const settings = Object.values(settingGroups).flat();

test.each(Object.entries(generatedFiles()))('%s is up to date', (path, text) => {
  expect(readFileSync(path, 'utf8').replaceAll('\r\n', '\n'), 'Run `npm run generate`.').toBe(text);
});

test('every BAAS_ variable that the source names is a listed setting', () => {
  const sources = ['cli', 'llm', 'sdk', 'server'].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => /(?<!\.test)\.ts$/.test(file) && !file.includes('testing'))
      .map((file) => readFileSync(`${folder}/${file}`, 'utf8')),
  );
  const named = new Set(sources.join('\n').match(/\bBAAS_[A-Z_]+\b/g));
  expect(named).toContain('BAAS_URL');
  expect([...named].filter((name) => !settings.some((setting) => setting.name === name))).toEqual([]);
});

test('.env.example sets nothing as it is, and only defaults once its settings are uncommented', () => {
  expect(parseEnv(envExample())).toEqual({ values: new Map(), problems: [] });

  const { values, problems } = parseEnv(envExample().replace(/^# (?=[A-Z_]+=)/gm, ''));
  expect(problems).toEqual([]);
  expect([...values.keys()]).toEqual(settings.map(({ name }) => name));
  expect({ ...readConfig(Object.fromEntries(values)), env: {} }).toEqual(readConfig({}));
});

test.each([
  [{ type: 'array', items: { anyOf: [{ type: 'integer' }, { type: 'null' }] } }, '(number | null)[]'],
  [{ enum: ['a', 'b'] }, '"a" | "b"'],
  [{ type: 'object', properties: { a: {}, 'b-c': { const: 1 } }, required: ['a'] }, '{ a: Json; "b-c"?: 1 }'],
  [{ type: 'object', additionalProperties: { type: 'string' } }, '{ [key: string]: string }'],
])('the schema %j is the type %s', (schema, type) => {
  expect(typeOf(schema)).toBe(type);
});

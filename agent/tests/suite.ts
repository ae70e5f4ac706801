import { basename, dirname, extname } from 'node:path';
import { SetupError } from '../base/errors.ts';
import { isMapping, parseYaml, settings, text, validate } from '../project/yaml-file.ts';
import { readMarkdown, readSettings, splitFrontMatter } from './markdown.ts';
import { splitLines, splitSections } from './markdown-lines.ts';
import type { Settings, Suite, Test } from './test.ts';
import { parseTest, sharedFields, withFieldNames } from './test-fields.ts';
import { withSteps } from './yaml.ts';

const form = `A suite looks like this:

suite: Checkout
tests:
  - tests/add-to-cart.md
  - tests/pay.md`;

export interface SuiteFile {
  suite: Suite;
  settings: Settings;
  /** Tests that are written in it, and those that it names, with the settings that it gives them. */
  members: (Test | { reference: string; settings: Settings })[];
}

interface Draft {
  fields: Record<string, unknown>;
  entries: unknown[];
}

const head = settings({ name: text.optional(), objective: text.optional(), ...sharedFields });
const entry = settings({ test: text, ...sharedFields });

/** The suite in a file, or `undefined` when the file holds something else. */
export function readSuite(content: string, location: string): SuiteFile | undefined {
  if (content.includes('\0')) return undefined;
  const kind = /\.ya?ml$/i.test(location) ? 'yaml' : 'markdown';
  const draft = (kind === 'yaml' ? yamlDraft : markdownDraft)(content, location);
  if (!draft) return undefined;
  if (draft.entries.length === 0) throw new SetupError(`The suite ${location} has no tests.`, form);
  const {
    name = basename(location, extname(location)).replace(/\.suite$/i, ''),
    objective: _aim,
    setup,
    teardown,
    ...shared
  } = validate(head, withFieldNames(draft.fields), location);

  const members = draft.entries.map((given, index): SuiteFile['members'][number] => {
    if (typeof given === 'string') return { reference: given.trim(), settings: {} };
    const where = `${location}, test ${index + 1}`;
    const reference = isMapping(given) && referenceOf(given);
    if (reference) {
      const { test, ...own } = validate(entry, reference, where);
      return { reference: test, settings: own };
    }
    const test = parseTest(kind === 'yaml' ? withSteps([given], where)[0] : given, where);
    return { ...test, name: test.name ?? `${name} ${index + 1}`, source: { kind, location } };
  });
  return { suite: { name, location, login: shared.login, setup, teardown }, settings: shared, members };
}

/** A test's own settings win over the suite's, but for the app and the login, which are those of the one browser. */
export function inSuite(test: Test, { suite, settings: shared }: SuiteFile, forThisOne: Settings): Test {
  const layers = [shared, test, forThisOne];
  const all = (field: 'tags' | 'expectErrors'): string[] => [...new Set(layers.flatMap((one) => one[field] ?? []))];
  return {
    ...shared,
    ...test,
    ...forThisOne,
    suite,
    target: forThisOne.target ?? shared.target ?? test.target,
    login: forThisOne.login ?? shared.login ?? test.login,
    tags: all('tags'),
    expectErrors: all('expectErrors'),
    variables: Object.assign({}, test.variables, shared.variables, forThisOne.variables),
    notes: layers.flatMap(({ notes }) => notes ?? []).join('\n') || undefined,
  };
}

function isNamedAsSuite(location: string): boolean {
  return basename(dirname(location)) === 'suites' || /\.suite\.\w+$/i.test(location);
}

/** The entry with its path under `test`, when it names a test and has no steps of its own. */
function referenceOf(given: Record<string, unknown>): Record<string, unknown> | undefined {
  const key = Object.keys(given).find((one) => /^(test|file|path|ticket)$/i.test(one));
  if (!key) return undefined;
  const { [key]: test, ...rest } = given;
  const fields = withFieldNames(rest);
  return isMapping(fields) && !('steps' in fields) ? { ...fields, test } : undefined;
}

/** Takes `suite` out of the fields. Its value is the suite's name, or just `true`. */
function withoutSuiteKey(given: Record<string, unknown>): Record<string, unknown> | undefined {
  const key = Object.keys(given).find((one) => /^suite$/i.test(one));
  if (!key) return undefined;
  const { [key]: value, ...rest } = given;
  if (isMapping(value)) return { ...rest, ...value };
  return /^(true|yes|)$/i.test(String(value)) ? rest : { ...rest, name: value };
}

function yamlDraft(content: string, location: string): Draft | undefined {
  const [document, ...others] = parseYaml(content, location);
  const isPaths = (list: unknown[]): boolean => list.every((item) => /^\S+\.(md|markdown|ya?ml)$/i.test(String(item)));
  if (Array.isArray(document) && isPaths(document)) return { fields: {}, entries: document };
  if (!isMapping(document)) return undefined;
  const declared = withoutSuiteKey(document);
  const given = declared ?? document;
  const { [Object.keys(given).find((key) => /^tests$/i.test(key)) ?? '']: tests, ...fields } = given;
  const entries = Array.isArray(tests) ? tests.filter(Boolean) : [];
  const namesTests = entries.some((one) => typeof one === 'string' || (isMapping(one) && referenceOf(one)));
  if (!declared && !namesTests && !(tests && isNamedAsSuite(location))) return undefined;
  return { fields, entries: [...entries, ...others] };
}

/** Settings and a list of paths stand under `# Suite: Name`. Each later heading begins a test. */
function markdownDraft(content: string, location: string): Draft | undefined {
  const { shared, body } = splitFrontMatter(content, location);
  const sections = splitSections(body);
  const first = sections.find(({ heading }) => heading);
  const title = /^(?:test )?suite(?:\s*:|\s+[–—-]\s)\s*(.*)$/i.exec(first?.heading?.whole ?? '')?.[1];
  const declared = withoutSuiteKey(shared);
  if (title === undefined && !declared && !isNamedAsSuite(location)) return undefined;

  const isOfSuite = (section: (typeof sections)[number]): boolean =>
    /^((tests|notes|variables):?)?$/i.test(section.heading?.whole ?? '') ||
    (section === first ? title !== undefined || itemsOf(section.text).every(namesTest) : listsTests(section.text));
  const end = sections.findIndex((section) => !isOfSuite(section));
  const texts = sections.map(({ text }) => text);
  const [top, rest] = end < 0 ? [texts, []] : [texts.slice(0, end), texts.slice(end)];
  const { fields, items } = readSettings(withPathsForLinks(top.join('')), location);
  return {
    fields: {
      ...fields,
      name: title || (first && isOfSuite(first) ? first.heading?.whole : undefined),
      ...(declared ?? shared),
    },
    entries: [
      ...items.map((item) => item.replace(/^"(.*)"$/, '$1')),
      ...(rest.length > 0 ? readMarkdown(rest.join(''), location) : []),
    ],
  };
}

function withPathsForLinks(markdown: string): string {
  return markdown.replace(
    /\[[^\]]*\]\(<?([^)>]+\.(?:md|ya?ml))>?\)/gi,
    (_link, path) => `"${path.replaceAll('%20', ' ')}"`,
  );
}

/** What could be steps. */
function itemsOf(markdown: string): string[] {
  return splitLines(withPathsForLinks(markdown))
    .filter(
      ({ kind, field, depth }) =>
        kind === 'row' || /^(action|expected)$/.test(field ?? '') || (kind === 'item' && !field && depth < 2),
    )
    .map(({ whole }) => whole);
}

function namesTest(item: string): boolean {
  return /^"?[^"]+\.(md|ya?ml)"?$|^[A-Z][A-Z\d_]*-\d+$/.test(item);
}

function listsTests(markdown: string): boolean {
  const items = itemsOf(markdown);
  return items.length > 0 && items.every(namesTest);
}

import { basename, dirname, extname } from 'node:path';
import { isObject } from '../../util/json.ts';
import { SetupError } from '../base/errors.ts';
import { lettersOf, unique } from '../base/text.ts';
import { parseYaml, type Source, settings, text, validate } from '../project/yaml-file.ts';
import { type Block, sectionsOf } from './blocks.ts';
import { parseTests, withOwnNames } from './examples.ts';
import { formatOf } from './formats.ts';
import { readDocument, readPart, refuse, testsIn } from './markdown.ts';
import { type Settings, type Suite, stepText, type Test, type TestStep, ticketKey } from './test.ts';
import { type Fields, layered, sharedFields, unquoted, withFieldNames, withNotes } from './test-fields.ts';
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
  fields: Fields;
  entries: unknown[];
}

const head = settings({ name: text.optional(), objective: text.optional(), ...sharedFields });
const entry = settings({ test: text, ...sharedFields });

/** The suite in a file, or `undefined` when the file holds something else. */
export function readSuite(content: string, location: string): SuiteFile | undefined {
  if (content.includes('\0')) return undefined;
  const kind = formatOf(location)?.id ?? 'markdown';
  const source = { file: location, text: content };
  const draft = (kind === 'yaml' ? yamlDraft : markdownDraft)(source);
  if (!draft) return undefined;
  if (draft.entries.length === 0) throw new SetupError(`The suite ${location} has no tests.`, form);
  const { name: title, objective, setup, teardown, ...rest } = validate(head, withFieldNames(draft.fields), source);
  const name = title ?? basename(basename(location, extname(location)), '.suite');
  const shared = withNotes({ ...rest, notes: objective ? [`Objective: ${objective}`, ...rest.notes] : rest.notes });

  const members = draft.entries.flatMap((given, index): SuiteFile['members'] => {
    if (typeof given === 'string') return [{ reference: given.trim(), settings: {} }];
    const where = { ...source, part: `test ${index + 1}` };
    const reference = isObject(given) && referenceOf(given);
    if (reference) {
      const { test, ...own } = validate(entry, reference, where);
      return [{ reference: test, settings: withNotes(own) }];
    }
    const [fields = {}] = withSteps([given], `${location}, ${where.part},`);
    const tests = withOwnNames(parseTests(fields, where, `${name} ${index + 1}`));
    return tests.map((test) => ({ ...test, source: { kind, location } }));
  });
  return { suite: { name, location, login: shared.login, setup, teardown }, settings: shared, members };
}

/** A test's own settings win over the suite's, but for the app and the login, which are those of the one browser. */
export function inSuite(test: Test, { suite, settings: shared }: SuiteFile, forThisOne: Settings): Test {
  const layers = [shared, test, forThisOne];
  const all = (field: 'tags' | 'expectErrors' | 'notesNotRun'): string[] =>
    unique(layers.flatMap((one) => one[field] ?? []));
  return {
    ...shared,
    ...test,
    ...forThisOne,
    suite,
    target: forThisOne.target ?? shared.target ?? test.target,
    login: forThisOne.login ?? shared.login ?? test.login,
    ...[forThisOne, shared, test].flatMap(({ device, viewport }) =>
      device || viewport ? { device, viewport } : [],
    )[0],
    tags: all('tags'),
    expectErrors: all('expectErrors'),
    variables: Object.assign({}, test.variables, shared.variables, forThisOne.variables),
    ...withNotes({ notes: all('notesNotRun') }),
  };
}

function isNamedAsSuite(location: string): boolean {
  return (
    basename(dirname(location)) === 'suites' || basename(location, extname(location)).toLowerCase().endsWith('.suite')
  );
}

/** The value under one of these keys, in any letter case, and the other fields. */
function take(given: Fields, ...names: string[]): [value: unknown, rest: Fields] {
  const key = Object.keys(given).find((one) => names.includes(one.toLowerCase()));
  if (!key) return [undefined, given];
  const { [key]: value, ...rest } = given;
  return [value, rest];
}

/** The entry with its path under `test`, when it names a test and has no steps of its own. */
function referenceOf(given: Fields): Fields | undefined {
  const [test, rest] = take(given, 'test', 'file', 'path', 'ticket');
  const fields = withFieldNames(rest);
  return test === undefined || 'steps' in fields ? undefined : { ...fields, test };
}

/** Takes `suite` out of the fields. Its value is the suite's name, or just `true`. */
function withoutSuiteKey(given: Fields): Fields | undefined {
  const [value, rest] = take(given, 'suite');
  if (value === undefined) return undefined;
  if (isObject(value)) return { ...rest, ...value };
  return ['true', 'yes', ''].includes(String(value).toLowerCase()) ? rest : { ...rest, name: value };
}

function yamlDraft(source: Source): Draft | undefined {
  const [document, ...others] = parseYaml(source);
  const isPath = (item: unknown): boolean => typeof item === 'string' && !item.includes(' ') && !!formatOf(item);
  if (Array.isArray(document) && document.every(isPath)) return { fields: {}, entries: [...document, ...others] };
  if (!isObject(document)) return undefined;
  const declared = withoutSuiteKey(document);
  const [tests, fields] = take(declared ?? document, 'tests');
  const entries = Array.isArray(tests) ? tests.filter(Boolean) : [];
  const namesTests = entries.some((one) => typeof one === 'string' || (isObject(one) && referenceOf(one)));
  if (!declared && !namesTests && !(tests && isNamedAsSuite(source.file))) return undefined;
  return { fields, entries: [...entries, ...others] };
}

/** Settings and a list of paths stand under `# Suite: Name`. Each later heading begins a test. */
function markdownDraft(source: Source): Draft | undefined {
  const { shared, blocks } = readDocument(source);
  const sections = sectionsOf(blocks);
  const first = sections[1]?.heading;
  const title = /^(?:test )?suite(?:\s*:|\s+[–—-]\s)\s*(.*)$/i.exec(first?.text ?? '')?.[1];
  const declared = withoutSuiteKey(shared);
  if (title === undefined && !declared && !isNamedAsSuite(source.file)) return undefined;

  const firstTest = sections.find(({ heading, body }) => {
    if (!heading || ['tests', 'notes', 'variables'].includes(lettersOf(heading.text))) return false;
    if (heading === first && title !== undefined) return false;
    const paths = readPart(body.map(withPaths)).steps.map(pathIn);
    return !paths.every(namesTest) || (paths.length === 0 && heading !== first);
  })?.heading;
  const namesSuite = first !== firstTest && !['notes', 'variables'].includes(lettersOf(first?.text ?? ''));
  const end = firstTest ? blocks.indexOf(firstTest) : blocks.length;
  const above = blocks.slice(0, end).filter((block) => block !== first || !namesSuite);
  const { fields, steps, doubts } = readPart(above.map(withPaths));
  refuse(doubts, source.file);
  return {
    fields: layered(source.file, fields, namesSuite ? { name: title || first?.text } : {}, declared ?? shared),
    entries: [...steps.map(pathIn), ...(firstTest ? testsIn(blocks.slice(end), source.file) : [])],
  };
}

/** A link to a test stands for its path. */
function withPaths(block: Block): Block {
  const link = block.kind === 'item' && block.links.find(({ href }) => formatOf(href));
  return link && link.text === block.text ? { ...block, text: link.href, label: undefined, bold: undefined } : block;
}

function pathIn(step: TestStep): string {
  return unquoted(stepText(step));
}

function namesTest(item: string): boolean {
  return ticketKey.test(item) || (!item.includes('"') && formatOf(item) !== undefined);
}

// Gherkin's `.feature` files.
import { AstBuilder, type Dialect, dialects, Errors, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import type { Background, Feature, Rule, Scenario, Step, TableRow, Tag } from '@cucumber/messages';
import { SetupError } from '../base/errors.ts';
import type { Source } from '../project/yaml-file.ts';
import { rowsOf } from './examples.ts';
import { fieldOf } from './labels.ts';
import { isLiteral, isLiteralAction } from './prose.ts';
import type { TestStep } from './test.ts';
import { type Fields, layered } from './test-fields.ts';

const form = `A feature looks like this:

Feature: Cart
  Scenario: Buy a cap
    Given I visit /
    When I click "Add to cart"
    Then "Total $36.00" is shown`;

type Described = Pick<Scenario, 'description' | 'location'> & { tags?: readonly Tag[]; steps?: readonly Step[] };

/** `placeOf` names a line of the text in a message. */
type Placed = Source & { placeOf(line: number): string };

/** What scenarios inherit from their feature or rule. */
interface Inherited {
  layers: Fields[];
  steps: TestStep[];
}

/** The tests of a feature, not yet validated: one for each scenario, and for each table of examples. */
export function readGherkin(source: Source): Fields[] {
  return testsOf({ ...source, placeOf: (line) => `${source.file}:${line}` });
}

/** The same for the cell of a sheet, which may leave out the lines `Feature:` and `Scenario:`. */
export function readScenarios(cell: string, place: string): Fields[] {
  const has = (keywords: string): boolean => new RegExp(`^\\s*(?:${keywords}):`, 'm').test(cell);
  const scenario = has('Scenario(?: Outline| Template)?|Example') ? '' : 'Scenario:\n';
  const text = has('Feature|#\\s*language') ? cell : `Feature:\n${scenario}${cell}`;
  return testsOf({ file: place, text, placeOf: () => place });
}

function testsOf(source: Placed): Fields[] {
  const feature = parse(source);
  const tests = feature ? new FeatureReader(source, feature.language).group(feature, { layers: [], steps: [] }) : [];
  if (tests.length === 0) throw new SetupError(`${source.file} has no scenario.`, form);
  return tests;
}

function parse({ text, placeOf }: Placed): Feature | undefined {
  const plain = text.replaceAll('\u00a0', ' ').replaceAll('\u200b', '');
  // People leave out the line `# language: de`.
  const first = plain.split('\n').find((line) => /^\s*[^\s#@]/.test(line)) ?? '';
  const language = ['en', ...Object.keys(dialects)].find((code) =>
    dialects[code]?.feature.some((keyword) => first.trim().startsWith(`${keyword}:`)),
  );
  try {
    return new Parser(new AstBuilder(() => ''), new GherkinClassicTokenMatcher(language)).parse(plain).feature;
  } catch (error) {
    if (!(error instanceof Errors.GherkinException)) throw error;
    const [cause = error] = error.errors ?? [];
    const { line } = (cause instanceof Errors.GherkinException ? cause : error).location;
    const words = plain.split('\n')[line - 1]?.trim();
    throw new SetupError(
      `${placeOf(line)}: ${words ? `"${words}" cannot stand here in Gherkin` : 'the feature ends too early'}.`,
      `A step begins with a keyword, a comment with #, and the rows of a table have equally many cells. ${form}`,
    );
  }
}

class FeatureReader {
  readonly #dialect: Dialect | undefined;
  readonly #source: Placed;

  constructor(source: Placed, language: string) {
    this.#source = source;
    this.#dialect = dialects[language];
  }

  group(group: Feature | Rule, outer: Inherited): Fields[] {
    const inherited = { layers: [...outer.layers, this.#fieldsOf(group)], steps: [...outer.steps] };
    const tests = group.children.flatMap((child) => {
      if (child.scenario) return this.#scenario(child.scenario, inherited);
      if ('rule' in child && child.rule) return this.group(child.rule, inherited);
      if (child.background) {
        inherited.layers.push(this.#fieldsOf(child.background));
        inherited.steps.push(...stepsOf(child.background));
      }
      return [];
    });
    if (tests.length === 0) this.#refuse(group.location.line, `"${group.name}" has no scenario.`, form);
    return tests;
  }

  #scenario(scenario: Scenario, { layers, steps }: Inherited): Fields[] {
    const { name, examples, keyword, location } = scenario;
    const own = [...layers, this.#fieldsOf(scenario)];
    if (scenario.steps.length === 0) this.#refuse(location.line, `"${name}" has no steps.`, form);
    const isOutline = this.#dialect?.scenarioOutline.includes(keyword) && !this.#dialect.scenario.includes(keyword);
    if (isOutline && examples.length === 0)
      this.#refuse(location.line, `"${name}" has no examples.`, 'Add a table under "Examples:".');
    const test = (all: Fields[], more: Fields = {}): Fields => ({
      ...layered(this.#source.file, ...all),
      ...{ name, steps: [...steps, ...stepsOf(scenario)], tags: all.flatMap(({ tags }) => tags), ...more },
    });
    if (examples.length === 0) return [test(own)];
    return examples.map((table) => {
      const cells = [table.tableHeader ?? [], table.tableBody].flat().map(cellsOf);
      const rows = rowsOf(cells, this.#source.placeOf(table.location.line));
      return test([...own, this.#fieldsOf(table)], { examples: rows });
    });
  }

  /** Gherkin has no settings, so tags such as `@login:admin` stand for them. */
  #fieldsOf(part: Described): Fields {
    const tags: string[] = [];
    const fields: Fields = { tags, notes: this.#notesOf(part) };
    for (const { name } of part.tags ?? []) {
      const [, key = '', value] = /^@([\w-]+)(?:[:=](.+))?$/.exec(name) ?? [];
      const field = fieldOf(key);
      if (field && value && settingsByTag.includes(field)) fields[field] = value;
      else if (field === 'quarantine') fields[field] = 'true';
      else tags.push(name);
    }
    return fields;
  }

  /** To the parser, a misspelt keyword begins a description, which then swallows the steps below it. */
  #notesOf({ description, location, steps }: Described): string[] {
    const lines = description.split('\n').map((line) => line.trim());
    const { given = [], when = [], then = [], and = [], but = [] } = this.#dialect ?? {};
    const keywords = [given, when, then, and, but].flat().filter((keyword) => keyword !== '* ');
    const swallowed = lines.find((line, index) => {
      const hasKeyword = keywords.some((keyword) => line.toLowerCase().startsWith(keyword.toLowerCase()));
      const followsTitle = steps !== undefined || lines.slice(0, index).some((above) => above.includes(':'));
      return (hasKeyword && followsTitle) || isLiteral(line) || isLiteral(line.slice(line.indexOf(' ') + 1));
    });
    if (swallowed === undefined) return description.trim() ? [lines.join(' ').trim()] : [];
    const at = this.#source.text.split('\n').findIndex((line, at) => at >= location.line && line.includes(swallowed));
    return this.#refuse(
      at < 0 ? location.line : at + 1,
      `"${swallowed}" reads as a step, but Gherkin takes it for a description.`,
      'Check the spelling and the letter case of its keyword and of those above it, or reword the description.',
    );
  }

  #refuse(line: number, problem: string, advice: string): never {
    throw new SetupError(`${this.#source.placeOf(line)}: ${problem}`, advice);
  }
}

const settingsByTag = [
  'login',
  'target',
  'device',
  'viewport',
  'model',
  'timeout',
  'setup',
  'teardown',
  'parallel',
  'quarantine',
];

function cellsOf({ cells }: TableRow): string[] {
  return cells.map(({ value }) => value);
}

/** What follows `Then` is an expected result, so the agent only checks it and never acts to make it true. */
function stepsOf({ steps }: Background | Scenario): TestStep[] {
  let isResult = false;
  return steps.flatMap((step) => {
    if (step.keywordType !== 'Conjunction' && step.keyword.trim() !== '*') isResult = step.keywordType === 'Outcome';
    return wordingsOf(step).map((text) => (isResult && !isLiteralAction(text) ? { expected: text } : { action: text }));
  });
}

/** A table or a doc string joins the step as quoted values. A list that completes a literal step repeats it. */
function wordingsOf({ text, dataTable, docString }: Step): string[] {
  const rows = dataTable?.rows.map(cellsOf) ?? (docString && [[docString.content]]);
  if (!rows) return [text];
  const start = text.replace(/\s*:$/, '');
  const quoted = rows.map((cells) => cells.map((cell) => JSON.stringify(cell)).join(' | '));
  const each = quoted.map((row) => `${start} ${row}`);
  return each.every(isLiteral) && !docString?.content.includes('\n') ? each : [`${start}: ${quoted.join('; ')}`];
}

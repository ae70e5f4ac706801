import { SetupError } from '../base/errors.ts';
import { isMapping, parseYaml } from '../project/yaml-file.ts';
import { type Line, plain, splitLines } from './markdown-lines.ts';
import type { TestStep } from './test.ts';
import { type Field, fieldOf, withFieldNames } from './test-fields.ts';
import { plainExpectation } from './words/language.ts';

const form = `Write them as a list:

# Scenario: Buy a cap
1. Visit /
2. Click "Add to cart"
3. Verify "Total $36.00" is shown`;

interface Draft {
  fields: Partial<Record<Field, string>>;
  steps: TestStep[];
  /** The level of the `Scenario:` heading that began it. Deeper headings are only its parts. */
  scenarioDepth?: number;
}

export function splitFrontMatter(markdown: string, file: string): { shared: Record<string, unknown>; body: string } {
  const [frontMatter = '', yaml = ''] = /^\s*---\s*\n(\w[\w -]*:[\s\S]*?)\n---\s*(?:\n|$)/.exec(markdown) ?? [];
  const shared = withFieldNames(parseYaml(yaml, file)[0]);
  return { shared: isMapping(shared) ? shared : {}, body: markdown.slice(frontMatter.length) };
}

/** The settings in a stretch of Markdown, and its other list items. */
export function readSettings(markdown: string, file: string): { fields: Record<string, unknown>; items: string[] } {
  const reader = new Reader();
  reader.read(splitLines(markdown));
  const { variables, ...fields }: Draft['fields'] = Object.assign({}, ...reader.drafts.map((draft) => draft.fields));
  return {
    fields: { ...fields, ...(variables && { variables: readVariables(variables, file) }) },
    items: reader.drafts.flatMap(({ steps }) => steps.flatMap(({ action }) => action ?? [])),
  };
}

/** The tests of a Markdown file, not yet validated. */
export function readMarkdown(markdown: string, file: string): unknown[] {
  const { shared, body } = splitFrontMatter(markdown, file);
  const reader = new Reader();
  reader.read(splitLines(body));

  const empty = reader.drafts.find(({ steps, scenarioDepth }) => scenarioDepth !== undefined && steps.length === 0);
  const tests = reader.drafts.filter(({ steps }) => steps.length > 0);
  if (tests.length === 0) throw new SetupError(`${file} has no steps.`, form);
  if (empty) throw new SetupError(`"${empty.fields.name}" in ${file} has no steps.`, form);
  // Settings above the first test are those of all.
  const above = reader.drafts.slice(
    0,
    reader.drafts.findIndex(({ steps }) => steps.length > 0),
  );
  const {
    name: _title,
    objective: _aim,
    ...common
  }: Draft['fields'] = Object.assign({}, ...above.map(({ fields }) => fields));
  return tests.map(({ fields, steps }) => {
    const { variables, ...rest } = { ...common, ...fields };
    return {
      ...shared,
      ...rest,
      ...(variables && { variables: readVariables(variables, file) }),
      steps,
    };
  });
}

function readVariables(lines: string, file: string): Record<string, string> {
  const pairs = lines.split(/\n|[,;] (?=[\w-]+\s*[=:])/).map((line) => {
    const [, name, value = ''] = /^"?([\w-]+)"?\s*[=:]\s*(.*)$/.exec(line) ?? [];
    if (!name) throw new SetupError(`${file}: "${line}" is not a variable.`, 'Write it as name = value.');
    return [name, value.replace(/^["“](.*)["”]$/, '$1')];
  });
  return Object.fromEntries(pairs);
}

class Reader {
  #draft: Draft = { fields: {}, steps: [] };
  readonly drafts: Draft[] = [this.#draft];
  /** What the lines now being read belong to, and the indent of the item that said so, if it was one. */
  #section: { field: Field; itemDepth?: number } = { field: 'steps' };
  /** The last item, for the lines that go on with it. */
  #open: { depth: number; extend(text: string, separator: string): void } | undefined;
  #columns: (Field | undefined)[] | undefined;

  read(lines: Line[]): void {
    for (const [index, line] of lines.entries()) {
      if (line.kind === 'heading')
        this.#heading(
          line,
          lines.slice(index + 1).find(({ kind }) => kind === 'item'),
        );
      else if (line.kind === 'row') this.#row(line);
      else if (line.kind !== 'blank') this.#content(line, lines[index - 1]?.kind === 'blank');
    }
  }

  #heading(line: Line, nextItem: Line | undefined): void {
    this.#open = this.#columns = undefined;
    this.#section = { field: 'steps' };
    const scenario = /^(?:scenario|test(?: case)?)\s*#?[\w.-]{0,8}\s*[:–—-]\s+(.*)$/i.exec(line.whole)?.[1];
    const section = fieldOf(line.whole);
    const { scenarioDepth, fields, steps } = this.#draft;
    const numberedStep = /^step \d+\s*[:.–-]\s*(.+)/i.exec(line.whole)?.[1];
    if (scenario || (line.field === 'name' && line.text)) this.#begin(scenario ?? line.text, line.depth);
    else if (numberedStep) this.#add('action', numberedStep, -1);
    // "# Login" and "## Tags" are more often the names of tests than of settings.
    else if (
      section &&
      /^(steps|action|expected|objective|notes|variables)$/.test(section) &&
      (line.depth > 1 || fields.name)
    ) {
      this.#section = { field: section };
    } else if (line.field === 'objective') this.#add('objective', line.text, -1);
    else {
      const isPart =
        (scenarioDepth !== undefined && line.depth > scenarioDepth) ||
        (steps.length > 0 && (nextItem?.number ?? 1) > 1);
      if (!isPart) this.#begin(line.whole);
    }
  }

  #begin(name: string, scenarioDepth?: number): void {
    this.#draft = { fields: { name }, steps: [], scenarioDepth };
    this.#section = { field: 'steps' };
    this.drafts.push(this.#draft);
  }

  #row({ text }: Line): void {
    const cells = text
      .replace(/^\||\|$/g, '')
      .split(/(?<!\\)\|/)
      .map(plain);
    const header = cells.map((cell) => (/^(input( data)?|data|values?)$/i.test(cell) ? 'notes' : fieldOf(cell)));
    if (!this.#columns) {
      if (!header.includes('action') && !header.includes('steps')) return;
      this.#columns = header;
      return;
    }
    // Under "Step" a number only counts the rows. Elsewhere it is something to type or to expect.
    const saysNothing = (cell: string, field: string): boolean =>
      /^([-–—]|n\/a)?$/i.test(cell) || (/^(action|steps)$/.test(field) && /^\d*\.?$/.test(cell));
    const under = (fields: RegExp): string | undefined =>
      cells
        .filter(
          (cell, index) =>
            fields.test(this.#columns?.[index] ?? '') && !saysNothing(cell, this.#columns?.[index] ?? ''),
        )
        .join(': ') || undefined;
    this.#draft.steps.push({ action: under(/^(action|steps|notes)$/), expected: under(/^expected$/) });
  }

  #content(line: Line, afterBlank: boolean): void {
    const { itemDepth } = this.#section;
    if (itemDepth !== undefined && line.depth <= itemDepth) this.#section = { field: 'steps' };
    const open = this.#open;
    const isNested = open !== undefined && open.depth >= 0 && line.depth > open.depth + 1;
    const isStepLabel = /^(action|expected|notes)$/.test(line.field ?? '');
    // Under or among the steps, "Name: Ann" is something to type and not a setting.
    const isData = !isStepLabel && (isNested || this.#section.field === 'variables' || line.number !== undefined);
    const field = isData && line.field !== 'objective' ? undefined : line.field;

    if (field === 'name' && line.text) this.#name(line);
    else if (field && !line.text) {
      this.#section = { field, itemDepth: line.kind === 'item' ? line.depth : undefined };
      this.#open = undefined;
    } else if (field) this.#add(field, line.text, line.depth);
    else if (line.kind === 'item' && isNested) open.extend(line.whole, '; ');
    else if (line.kind === 'item') this.#add(this.#section.field, line.whole, line.depth);
    else if (open && (!afterBlank || isNested)) open.extend(line.whole, ' ');
    else if (fieldOf(line.whole) === 'steps') this.#section = { field: 'steps' };
    else if (
      /^(given|when|then|and|but) /i.test(line.whole) &&
      this.#draft.scenarioDepth !== undefined &&
      !/[.!?]$/.test(line.whole)
    ) {
      this.#add(/^then/i.test(line.whole) ? 'expected' : 'action', line.whole.replace(/^\w+ /, ''), line.depth);
      this.#open = undefined;
    } else if (this.#section.field !== 'steps') this.#add(this.#section.field, line.whole, -1);
    // A paragraph among the steps that says what should happen must not go unchecked.
    else this.#add(this.#draft.steps.length > 0 && plainExpectation(line.whole) ? 'action' : 'notes', line.whole, -1);
  }

  #name({ whole, text }: Line): void {
    if (/^(scenario|test)/i.test(whole) && (this.#draft.steps.length > 0 || !this.#draft.fields.name))
      this.#begin(text, 1);
    else if (this.#draft.steps.length > 0) this.#add('action', whole, 0);
    else this.#draft.fields.name = text;
  }

  #add(field: Field, text: string, depth: number): void {
    const { fields, steps } = this.#draft;
    const joined = (start: string | undefined, more: string, separator: string): string =>
      start ? start + (start.endsWith(':') ? ' ' : separator) + more : more;
    // A list after the objective's paragraph is the steps, also without a heading of its own.
    if (field === 'objective' && this.#section.field === 'objective') this.#section = { field: 'steps' };
    if (field !== 'steps' && field !== 'action' && field !== 'expected') {
      const extend = (more: string, separator: string): void => {
        if (field !== 'unused') fields[field] = joined(fields[field], more, field === 'variables' ? '\n' : separator);
      };
      extend(text, field === 'tags' ? ', ' : '\n');
      this.#open = /^(objective|notes|variables)$/.test(field)
        ? { depth: field === 'objective' ? -1 : depth, extend }
        : undefined;
      return;
    }
    const part = field === 'expected' ? 'expected' : 'action';
    const last = steps.at(-1);
    const step = part === 'expected' && last?.action && !last.expected ? last : {};
    if (step !== last) steps.push(step);
    const extend = (more: string, separator: string): void => {
      step[part] = joined(step[part], more, separator);
    };
    extend(text, '');
    this.#open = { depth, extend };
  }
}

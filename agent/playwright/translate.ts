// A program of ours as the body of an async function that drives Playwright.
import { descendants, type Node, parse } from '../../grammar/index.ts';
import { isFunction, traverse } from '../../grammar/syntax/walk.ts';
import { type Edit, edit, outline } from '../code/outline.ts';
import { looksLikeSelector } from '../code/selectors.ts';
import { type Call, translations } from './commands.ts';
import { inPlaywrightSyntax, isLoose, locatorSource } from './locators.ts';
import { textSource, Untranslatable } from './text.ts';

export interface Scope {
  /** The variable that holds the page. */
  page: string;
  /** What a path begins with, so that it stays within the folder of `baseURL`. */
  root: '/' | './';
  variables: Record<string, string>;
  /** Other names for those that the code uses. */
  renamed?: Record<string, string>;
}

type CallNode = Extract<Node, { type: 'CallExpression' }>;

const stringOption =
  /^(anyMatch|ignoreCase|strict|withoutTimeout|secretArgs|(timeout|delay|iframe):.*|waitForNetworkIdle.*)$/s;
/** The names of the spec, which a program's own must not hide. */
const taken = [
  'page',
  'values',
  'expect',
  'test',
  'words',
  'date',
  'column',
  'secret',
  'settled',
  'containing',
  'inbox',
];

export function translate(code: string, scope: Scope): string {
  const program = parse(code);
  const declared = new Set(
    descendants(program).flatMap((node) =>
      (node.type === 'VariableDeclarator' || node.type === 'FunctionDeclaration') && node.id.type === 'Identifier'
        ? node.id.name
        : [],
    ),
  );
  const commandOf = (node: Node): string | undefined => {
    const name = node.type === 'CallExpression' && node.callee.type === 'Identifier' ? node.callee.name : undefined;
    return name === undefined || declared.has(name) || name in globalThis ? undefined : name;
  };

  function sourceOf(root: Node): string {
    const edits: Edit[] = [];
    traverse<{ parent?: Node }>(root, {}, (node, { parent }) => {
      const text = replacementOf(node, parent);
      if (text === undefined) return { parent: node };
      edits.push({ start: node.start - root.start, end: node.end - root.start, text });
      return undefined;
    });
    return edit(code.slice(root.start, root.end), edits);
  }

  function replacementOf(node: Node, parent: Node | undefined): string | undefined {
    if (isFunction(node) && descendants(node).some(commandOf))
      throw new Untranslatable('it calls a command inside a function');
    if (node.type === 'Identifier')
      return scope.renamed?.[node.name] ?? (taken.includes(node.name) ? `${node.name}_` : undefined);
    if (node.type === 'Literal' && typeof node.value === 'string' && `'"`.includes(code.charAt(node.start)))
      return textSource(looksLikeSelector(node.value) ? inPlaywrightSyntax(node.value) : node.value);
    const name = commandOf(node);
    if (name === undefined || node.type !== 'CallExpression') return undefined;
    if (!Object.hasOwn(translations, name)) throw new Untranslatable(`it uses ${name}()`);
    const text = translations[name]?.(callOf(name, node)) ?? '';
    const isOperand = ['MemberExpression', 'BinaryExpression', 'UnaryExpression'].includes(parent?.type ?? '');
    return isOperand && text.startsWith('await ') ? `(${text})` : text;
  }

  function callOf(name: string, node: CallNode): Call {
    const constantOf = (one: Node | undefined): unknown => (one?.type === 'Literal' ? one.value : undefined);
    // The first arguments are never options, whatever they say.
    const isOption = (one: Node, index: number): boolean =>
      index >= (['fill', 'assertText', 'assertValue'].includes(name) ? 2 : Number(!name.startsWith('wait'))) &&
      stringOption.test(String(constantOf(one)));
    const options = node.arguments.filter(isOption).map((one) => String(constantOf(one)));
    const given = node.arguments.filter((one, index) => !isOption(one, index));
    const constants = given.map(constantOf);
    const frames = options
      .filter((option) => option.startsWith('iframe:'))
      .map((option) => option.slice('iframe:'.length));
    const root = scope.page + frames.map((frame) => `.frameLocator(${textSource(frame)})`).join('');
    const locator = (index: number, withHidden = false): string => {
      const [selector, argument] = [constants[index], given[index]];
      if (typeof selector === 'string') return locatorSource(root, selector, { withHidden });
      return `${root}.locator(${argument && sourceOf(argument)})${withHidden ? '' : '.visible()'}`;
    };
    const path = String(constants[0]);
    return {
      page: scope.page,
      constants,
      // A constant selector is written by `locator`, and never as an argument.
      args: given.map((one, index) =>
        typeof constants[index] === 'string' ? textSource(constants[index]) : sourceOf(one),
      ),
      has: (option) => options.includes(option),
      all: () => locator(0),
      every: () => locator(0, true),
      one: (index = 0) =>
        locator(index) + (options.includes('anyMatch') || isLoose(String(constants[index])) ? '.first()' : ''),
      address: () => (path.startsWith('/') ? textSource(scope.root + path.slice(1)) : given.map(sourceOf).join(', ')),
      variable: (key) =>
        key === 'url'
          ? 'appUrl()'
          : Object.hasOwn(scope.variables, key)
            ? textSource(scope.variables[key] ?? '')
            : undefined,
    };
  }

  return sourceOf(program).trim();
}

/** Whether a check reads the page once, where Playwright's own assertions would try again. */
export function needsRetrying(code: string): boolean {
  return outline(code).calls.some(
    ({ name }) => name === 'assertThat' || (name in translations && !name.startsWith('assert')),
  );
}

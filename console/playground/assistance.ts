// What the editor knows of the language. All of it comes from the server, so a plugin's commands are there too.
import { type Completion, type CompletionSource, ifNotIn, snippetCompletion } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import type { Diagnostic as Mark } from '@codemirror/lint';
import type { Extension, Text } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import type { CommandInfo, Diagnostic } from '../../sdk/index.ts';

export function parametersOf({ parameters }: CommandInfo): string {
  return `(${parameters.map(({ name, required }) => (required ? name : `${name}?`)).join(', ')})`;
}

export function commandCompletion(commands: () => CommandInfo[]): CompletionSource {
  const notCode = ['String', 'TemplateString', 'RegExp', 'LineComment', 'BlockComment', 'VariableDefinition'];
  return ifNotIn(notCode, (context) => {
    const word = context.matchBefore(/\.?[\w$]*/);
    if (!word || word.text.startsWith('.') || (word.text === '' && !context.explicit)) return null;
    return { from: word.from, options: commands().map(completionOf), validFor: /^[\w$]*$/ };
  });
}

function completionOf(command: CommandInfo): Completion {
  const fields = command.parameters
    .filter(({ required }) => required)
    .map(({ name, schema }) => (schema.type === 'string' ? `'#{${name}}'` : `#{${name}}`));
  return snippetCompletion(`${command.name}(${fields.join(', ')})#{}`, {
    label: command.name,
    detail: parametersOf(command),
    info: () => helpOf(command),
  });
}

export function commandHover(commands: () => CommandInfo[]): Extension {
  return hoverTooltip(({ state }, position, side) => {
    const { name, from, to } = syntaxTree(state).resolveInner(position, side);
    const command = name === 'VariableName' && commands().find((known) => known.name === state.sliceDoc(from, to));
    return command ? { pos: from, end: to, above: true, create: () => ({ dom: helpOf(command) }) } : null;
  });
}

function helpOf(command: CommandInfo): HTMLElement {
  const element = (tag: string, textContent: string): HTMLElement =>
    Object.assign(document.createElement(tag), { textContent });
  const help = Object.assign(document.createElement('div'), { className: 'command-help' });
  help.append(
    element('strong', command.name + parametersOf(command)),
    element('p', command.summary),
    element('pre', command.example),
  );
  return help;
}

/** The server gives only where an error starts. Underline the word there, or the last character at the end. */
export function markOf(doc: Text, { line, column, message, hint }: Diagnostic): Mark {
  const row = doc.line(Math.min(Math.max(line, 1), doc.lines));
  const from = Math.max(row.from, Math.min(row.from + column - 1, row.to - 1));
  const length = /^[\w$]+|^./.exec(doc.sliceString(from, row.to))?.[0].length ?? 0;
  return { from, to: from + length, severity: 'error', message: hint ? `${message}\n${hint}` : message };
}

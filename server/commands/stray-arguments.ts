// The established protocol ignores an argument that it does not know, and models that write its programs add many.
// Its commands go on with a warning, unless the argument asks for another action than the one that would be done.
import type { Json } from '../../sdk/protocol.ts';
import { misspelt } from '../misspelt-name.ts';
import type { Command } from './define.ts';
import { optionsOf } from './options.ts';

const establishedActions = new Set(
  `navigate navigateStatus navigateResponse reload click clickN sendKeys sendKeysToElement setValueN submit
  dragAndDropBySelectors scrollIntoView scrollIntoViewN scrollToBottom replaceInnerHtml evaluateJS uploadFileFromUrl
  llmClick llmClickElement llmSetValue llmSetValueSkipVerify llmSendKeys llmText llmLogin`.split(/\s+/),
);

/** A larger number is a time in milliseconds. */
const isIndex = (given: Json): boolean => /^[1-9]\d?$/.test(String(given));
const isText = (given: Json): boolean => !/^\w+:/.test(String(given));

/** Commands that are mistaken for one with an argument more, and how that argument is known. */
const longerForms = new Map([
  ['click', { name: 'clickN', takes: isIndex }],
  ['scrollIntoView', { name: 'scrollIntoViewN', takes: isIndex }],
  ['sendKeys', { name: 'sendKeysToElement', takes: isText }],
]);

/** The option of which a word is one of the few values, as `right` is of `button`. */
function optionWithValue({ options = {} }: Command, word: string): string | undefined {
  if (!/^[a-z]+$/i.test(word)) return undefined;
  const found = Object.entries(options).find(
    ([, type]) => type.safeParse(word).success && !type.safeParse(`${word}?`).success,
  );
  return found?.[0];
}

/**
 * Undefined if the command may go on without the argument. `optionNames` are those of all commands. The advice quotes
 * nothing of the argument, which may be a password.
 */
export function objectionTo(
  given: Json,
  command: Command,
  optionNames: ReadonlySet<string>,
): { advice?: string } | undefined {
  const { name, kind } = command;
  if (kind === 'read' || kind === 'wait') return undefined;
  if (!establishedActions.has(name) || typeof given === 'object') return {};
  const [word = ''] = String(given).split(':', 1);
  const longer = longerForms.get(name);
  const meant = misspelt(word, Object.keys(optionsOf(command))) ?? optionWithValue(command, word);
  if (meant) return { advice: `Give it as the option ${meant}, as in { ${meant}: ... }.` };
  if (longer?.takes(given)) return { advice: `${longer.name} takes that argument.` };
  return optionNames.has(word) ? {} : undefined;
}

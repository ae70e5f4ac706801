import { z } from 'zod';
import { messageOf } from '../../util/errors.ts';
import { CallError } from '../browser/call-error.ts';
import { fill, typeInto } from '../browser/input/forms.ts';
import { typeText } from '../browser/input/keyboard.ts';
import { click } from '../browser/input/mouse.ts';
import { waitForSettled } from '../browser/waiting/settling.ts';
import type { CommandCall } from './command-call.ts';
import { type Command, defineCommand, input, text } from './define.ts';
import { logIn } from './model-login.ts';
import { commaList, viewOptions } from './options.ts';
import { askAboutPage, none, refSchema, refsIn } from './page-question.ts';
import { readProperty } from './reading.ts';

const anyRole = /./;
const fieldRoles = /^(textbox|searchbox|combobox|spinbutton|slider)$/;
const maxPicks = 3;
const htmlTags = new Set(
  `a abbr article aside b button dd details dialog div dt em footer form h1 h2 h3 h4 h5 h6 header i img input label li
  main nav ol option p path section select small span strong summary svg table td textarea th tr ul`.split(/\s+/),
);

const description = (of: string): z.ZodString => z.string().trim().min(1).describe(`The ${of}, in plain words.`);

/** A name with a dash may be a custom element, or a description such as "sign-in", so it counts for less. */
function likenessToTags(list: string): number {
  const names = commaList(list);
  if (names.every((name) => htmlTags.has(name))) return 2;
  return names.every((name) => htmlTags.has(name) || /^[a-z]+-[a-z-]+$/.test(name)) ? 1 : 0;
}

/** Gives a selector for the element that the model picks, or why it picked none. */
async function pick(
  call: CommandCall,
  wanted: string,
  roles: RegExp,
  typed: string[] = [],
  aside = '',
): Promise<{ selector?: string; reason: string }> {
  const answer = await askAboutPage(call, {
    name: 'pick_element',
    task: `Which element is meant by ${JSON.stringify(wanted)}? ${aside}Give a short reason, then its ref, or "${none}" if no element fits.`,
    typed,
    schema(outline) {
      const refs = refsIn(outline, roles);
      return refs.length > 0 ? z.object({ reason: z.string(), ref: refSchema(refs) }) : undefined;
    },
  });
  const { ref = none, reason = 'the page has no element of that kind' } = answer ?? {};
  return { selector: ref === none ? undefined : `ref=${ref}`, reason };
}

/** Asks again only if the element was gone before anything was done to it, or if the page was still being built. */
async function actOnPick(
  call: CommandCall,
  choose: () => ReturnType<typeof pick>,
  act: (selector: string) => Promise<void>,
): Promise<void> {
  for (let picks = 1; ; picks++) {
    if (call.progress.remainingMs > 0) await waitForSettled(call, 100, 2000);
    const { selector, reason } = await choose();
    if (!selector) {
      throw new CallError('ELEMENT_NOT_FOUND', `nothing on the page fits the description: ${reason}`, {
        hint: 'Describe it by the words that the page shows, or wait for it first.',
      });
    }
    try {
      return await act(selector);
    } catch (error) {
      if (!(error instanceof CallError && error.code === 'STALE_REF') || picks === maxPicks) throw error;
    }
  }
}

function setValueCommand(name: string, summary: string): Command {
  return defineCommand({
    name,
    kind: 'model',
    summary,
    parameters: { description: description('field'), value: input('Its new content. The model never sees it.') },
    options: viewOptions,
    example: `${name}('the email field', 'ann@example.com')`,
    run: ({ description, value }, call) =>
      actOnPick(
        call,
        () => pick(call, description, fieldRoles, [value], 'It is a field to type in. '),
        async (selector) => {
          // Established programs end a value with \n to press Enter.
          const [, content = '', keys = ''] = /^(.*?)([\n\r\t]*)$/s.exec(value) ?? [];
          await fill(call.locate(selector), content);
          if (keys) await typeText(call.context.tab.mainFrame, keys, call.progress);
        },
      ),
  });
}

function schemaFrom(given: string | Record<string, unknown>): z.ZodType {
  try {
    const schema: unknown = typeof given === 'string' ? JSON.parse(given) : given;
    if (!(schema instanceof Object && ['type', 'anyOf', 'enum', 'properties'].some((keyword) => keyword in schema))) {
      throw new Error('it has no "type"');
    }
    return z.fromJSONSchema({ ...('properties' in schema && { type: 'object' }), ...schema });
  } catch (error) {
    throw new CallError('INVALID_ARGUMENT', `the schema is not a usable JSON Schema: ${messageOf(error)}`, {
      hint: "For example: { type: 'array', items: { type: 'string' } }",
    });
  }
}

export const modelCommands = [
  defineCommand({
    name: 'llmClick',
    kind: 'model',
    summary: 'Clicks the element that a model picks for a description. Fails if nothing fits.',
    parameters: { description: description('element') },
    options: viewOptions,
    example: "llmClick('the button that saves the draft')",
    run: ({ description }, call) =>
      actOnPick(
        call,
        () => pick(call, description, anyRole, [], 'It is to be clicked. '),
        (selector) => click(call.locate(selector)),
      ),
  }),
  defineCommand({
    name: 'llmClickElement',
    kind: 'model',
    summary:
      'As llmClick, telling the model which HTML tags the element has. The two arguments may come in either order.',
    parameters: { tags: text('Tag names, with commas between.'), description: description('element') },
    options: viewOptions,
    example: "llmClickElement('button,a', 'Save')",
    run(args, call) {
      const swapped = likenessToTags(args.description) > likenessToTags(args.tags);
      const [tags, wanted] = swapped ? [args.description, args.tags] : [args.tags, args.description];
      const aside = `It is to be clicked, and its HTML tag is one of: ${commaList(tags).join(', ')}. `;
      return actOnPick(
        call,
        () => pick(call, wanted, anyRole, [], aside),
        (selector) => click(call.locate(selector)),
      );
    },
  }),
  setValueCommand(
    'llmSetValue',
    'Fills the field that a model picks for a description, and checks that the value stayed.',
  ),
  setValueCommand('llmSetValueSkipVerify', 'The same as llmSetValue.'),
  defineCommand({
    name: 'llmSendKeys',
    kind: 'model',
    summary: 'Types, key by key, at the end of the field that a model picks for a description.',
    parameters: { description: description('field'), keys: input('What to type. The model never sees it.') },
    options: viewOptions,
    example: "llmSendKeys('the search box', 'red cap\\n')",
    run: ({ description, keys }, call) =>
      actOnPick(
        call,
        () => pick(call, description, fieldRoles, [keys], 'It is a field to type in. '),
        (selector) => typeInto(call.locate(selector), keys),
      ),
  }),
  defineCommand({
    name: 'llmText',
    kind: 'model',
    summary:
      "Gives the page's own text of the element that a model picks for a description, or an empty text if nothing fits.",
    parameters: { description: description('text') },
    returns: z.string(),
    options: viewOptions,
    example: "llmText('the order number')",
    async run({ description }, call) {
      const { selector } = await pick(
        call,
        description,
        anyRole,
        [],
        'Pick the smallest element that holds that text. ',
      );
      return selector ? readProperty(call, selector, 'innerText') : '';
    },
  }),
  defineCommand({
    name: 'llmLogin',
    kind: 'model',
    summary:
      'Fills in and sends a login form of one or two pages, which a model finds. It does not check that the site accepted the login.',
    parameters: {
      user: input('The user name or email address.'),
      password: input('The password. The model sees neither.'),
    },
    secretArgs: true,
    options: viewOptions,
    example: "llmLogin('ann@example.com', getSecret('password'))",
    run: ({ user, password }, call) => logIn(call, user, password),
  }),
  defineCommand({
    name: 'llmAssert',
    kind: 'model',
    summary:
      'Fails unless a model finds that the page shows a claim to be true. It does not retry, and does not see what fields hold.',
    parameters: { claim: description('claim') },
    options: viewOptions,
    example: "llmAssert('the cart holds two items')",
    async run({ claim }, call) {
      const answer = await askAboutPage(call, {
        name: 'judge_claim',
        task: `Is this claim true of the page? ${JSON.stringify(claim)}\nQuote the evidence, then answer "true", "false", or "unknown" if the outline does not tell.`,
        schema: () => z.object({ evidence: z.string(), verdict: z.enum(['true', 'false', 'unknown']) }),
      });
      if (answer?.verdict === 'true') return;
      const finding =
        answer?.verdict === 'false' ? 'the claim is false' : 'the page does not show whether the claim is true';
      throw new CallError('ASSERTION_FAILED', `${finding}: ${answer?.evidence}`, {
        expected: claim,
        actual: answer?.evidence,
      });
    },
  }),
  defineCommand({
    name: 'llmExtract',
    kind: 'model',
    summary:
      'Gives data that a model reads from the page, checked against a JSON Schema, or null if the page does not hold it.',
    parameters: {
      description: description('data'),
      schema: z.union([z.record(z.string(), z.unknown()), z.string()]).describe('The JSON Schema of the result.'),
    },
    returns: z.unknown(),
    options: viewOptions,
    example: "llmExtract('the names of the products', { type: 'array', items: { type: 'string' } })",
    async run({ description, schema }, call) {
      const data = schemaFrom(schema).nullable();
      const answer = await askAboutPage(call, {
        name: 'extract_data',
        task: `Extract this from the page: ${JSON.stringify(description)}\nCopy values as they stand. If the page does not hold it, answer found: false and data: null.`,
        schema: () => z.object({ found: z.boolean(), data }),
      });
      return answer?.found ? answer.data : null;
    },
  }),
];

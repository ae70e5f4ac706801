// A model that knows the pantry's steps by heart. It shows the agent's plumbing and its rules, and nothing of judgement.
import { startModelEndpoint } from '../../llm/testing/endpoint.ts';

export function section(prompt: string, title: string): string {
  return (
    prompt
      .split(/^## /m)
      .find((part) => part.startsWith(`${title}\n`) || part.startsWith(`${title} (`))
      ?.replace(/^.*\n/, '')
      .trim() ?? ''
  );
}

/** The ref of the first element of the page whose role or name starts so. */
export function ref(prompt: string, start: string): string {
  const elements = [...section(prompt, 'The page now').matchAll(/\b(e\d+) (?=(.*))/g)];
  return elements.find(([, , rest]) => rest.startsWith(start) || rest.startsWith(`"${start}`))?.[1] ?? 'e9999';
}

export const fromTest = (...values: string[]) => values.map((value) => ({ from: 'test', value }));
export const shows = (target: string, ...values: string[]) => ({ target, is: 'shows', expected: fromTest(...values) });

const table = 'role=table[name="Items"]';
const addItem = (prompt, name) =>
  `fill('${ref(prompt, 'textbox "Name"')}', ${JSON.stringify(name)}); click('${ref(prompt, 'button "Add item"')}')`;

/** For each step: its words, its program, and its claims with their checks. Its action is what comes before them. */
const steps = [
  {
    words: /^(?:Add|Put) (?:an item called )?"(.*)" (?:to|in) the pantry(?:; it should be listed)?$/,
    program: (prompt, _all, name) => addItem(prompt, name),
    claims: (all) => (all.endsWith('listed') ? ['it should be listed'] : []),
    check: (prompt, _all, name) => shows(ref(prompt, 'table "Items"'), name),
  },
  {
    words: /^Remove "(.*)" → It is gone$/,
    program: (_prompt, _all, name) => `click('role=row:has-text("${name}") >> role=button')`,
    claims: () => ['It is gone'],
    check: (_prompt, _all, name) => ({ ...shows(table, name), not: true }),
  },
  {
    words: /^Verify the total is the sum of the prices$/,
    claims: (all) => [{ words: all, kind: 'unchanged' }],
    check: (prompt) => ({
      target: prompt.includes('The saved checks') ? 'text=Total >> b' : 'testid=total',
      is: 'shows',
      expected: [{ from: 'sum', value: 'role=cell:has-text("$")' }],
    }),
  },
  {
    words: /^Verify there is one row more than before$/,
    claims: (all) => [{ words: all, values: [{ words: 'one', type: 'number', value: '1' }] }],
    check: () => ({
      target: 'role=row',
      is: 'count',
      expected: [{ from: 'count', value: 'role=row', before: true }, ...fromTest('one')],
    }),
  },
  {
    words: /^Open the first item$/,
    program: () => `const first = 'role=row >> nth=0 >> role=link'; remember('item', text(first)); click(first)`,
  },
  {
    words: /^Pick a size if required$/,
    optional: true,
    program: (prompt) =>
      prompt.includes('"Size"') ? `if (isShown('label=Size')) { selectOption('label=Size', 'Small') }` : '',
  },
  { words: /^Order it$/, program: (prompt) => `click('${ref(prompt, 'button "Order"')}')` },
  {
    words: /^Validate that the confirmation loads$/,
    claims: (all) => [all],
    holds: (prompt) => section(prompt, 'The page now').includes('heading "Thank you"'),
    check: () => [{ target: 'role=heading[name="Thank you"]', is: 'visible' }, shows('text=For', '{{item}}')],
  },
  {
    words: /^Remember the order number as \{\{order\}\}$/,
    program: (prompt) => `remember('order', text('${ref(prompt, 'Your order is')}').match(/\\d+/)[0])`,
  },
  {
    words: /^Go to the orders → They list \{\{order\}\}$/,
    program: (prompt) => `click('${ref(prompt, 'link "Orders"')}')`,
    claims: () => ['They list {{order}}'],
    check: (prompt) => shows(ref(prompt, 'list "Orders"'), '{{order}}'),
  },
  {
    words: /^Export the stock → stock.csv is downloaded$/,
    program: (prompt) => `click('${ref(prompt, 'link "Export"')}')`,
    claims: () => ['stock.csv is downloaded'],
    check: () => ({ is: 'fileName', expected: fromTest('stock.csv') }),
  },
  { words: /^Hand in the receipt$/, program: () => `upload('label=Receipt', 'receipt.txt')` },
  { words: /^Verify the heading looks bold$/, claims: (all) => [{ words: all, kind: 'appearance' }] },
];

function find(text: string, own = []) {
  for (const step of [...own, ...steps]) {
    const match = step.words.exec(text);
    if (match) return { step, match: [...match] };
  }
  throw new Error(`The script has no step "${text}"`);
}

const stepOf = (prompt) => section(prompt, 'Step').replace(/^\d+\. /, '');

export const isControl = ({ prompt }) => prompt.includes('Review your booking');
export const isSecondOpinion = ({ prompt }) => prompt.includes('## Why it stopped');
/** The judge is asked for checks. */
export const isJudging = (asked) => asked.name === 'judge' && !isControl(asked) && !isSecondOpinion(asked);

const roles = {
  reader: ({ prompt }, own) => ({
    steps: section(prompt, 'Answer for these steps')
      .split(', ')
      .map(Number)
      .map((number) => {
        const text = section(prompt, 'Steps')
          .split('\n')
          [number - 1].replace(/^\d+\. /, '');
        const { step, match } = find(text, own);
        const claims = (step.claims?.(...match) ?? []).map((claim) => ({
          kind: 'change',
          ...(typeof claim === 'string' ? { words: claim } : claim),
        }));
        const words = claims[0] ? text.slice(0, text.lastIndexOf(claims[0].words)) : text;
        const action = words.trim() ? [{ words, kind: 'action', optional: step.optional }] : [];
        return { number, parts: step.parts ?? [...action, ...claims], expectsError: step.expectsError };
      }),
  }),
  actor: ({ prompt }, own) => {
    const { step, match } = find(stepOf(prompt), own);
    return { reason: 'As the step says.', program: step.program(prompt, ...match), status: 'done' };
  },
  judge: (asked, own) => {
    const { prompt } = asked;
    if (isControl(asked))
      return {
        claims: ['no', 'yes', 'no', 'no', 'yes'].map((holds, index) => ({ number: index + 1, seen: '', holds })),
      };
    if (isSecondOpinion(asked)) return { on: 'app', why: 'The steps were done as they say.' };
    if (stepOf(prompt).includes('objective'))
      return { claims: [{ number: 1, seen: 'The steps proved it.', holds: 'yes', checks: [] }] };
    const { step, match } = find(stepOf(prompt), own);
    const checks = [step.check?.(prompt, ...match) ?? []].flat();
    // It has no eyes of its own, and believes a check that has failed.
    const holds = step.holds?.(prompt) ?? !/Refused: .* does not hold/.test(prompt);
    return { claims: [{ number: 1, seen: 'The page.', holds: { true: 'yes', false: 'no' }[holds] ?? holds, checks }] };
  },
  reviewer: () => ({ failures: [], lessons: [] }),
  verifier: ({ prompt }) => ({
    statements: [...section(prompt, 'Statements').matchAll(/^(\d+)\. /gm)].map(([, number]) => ({
      number: Number(number),
      reason: 'A step shows it.',
      finding: 'supported',
    })),
  }),
  matcher: ({ prompt }) => ({
    steps: section(prompt, 'Steps done before')
      .split('\n')
      .map((line, index) => ({ number: index + 1, reason: '', same: !/do not|administrator/.test(line) })),
  }),
  healer: ({ prompt }) => {
    const answer = (finding, start) => ({
      reason: `It is ${finding}.`,
      finding,
      selector: start && ref(prompt, start),
    });
    if (prompt.includes('"Got it"')) return answer('popup', 'button "Got it"');
    return prompt.includes('"Put on the shelf"') ? answer('moved', 'button "Put on the shelf"') : answer('missing');
  },
};

/** `instead` may answer in its place. It gets the question, and a function that gives the scripted answer. */
export function startScriptedModel({ instead, steps: own, ...options } = {}) {
  return startModelEndpoint({
    ...options,
    answer: (asked) => {
      const usual = () => roles[asked.name](asked, own);
      return instead?.(asked, usual) ?? usual();
    },
  });
}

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

/** The ref of the first line of the page that has this text. */
export function ref(prompt: string, line: string): string {
  const found = section(prompt, 'The page now')
    .split('\n')
    .find((text) => text.includes(line) && text.includes('[ref='));
  return `'ref=${/\[ref=(\w+)\]/.exec(found ?? '')?.[1] ?? 'none'}'`;
}

const table = `'role=table[name="Items"]'`;
const addItem = (prompt, name) =>
  `fill(${ref(prompt, 'textbox "Name"')}, ${JSON.stringify(name)}); click(${ref(prompt, 'button "Add item"')})`;

/** For each step: its words, its program, and its claims with their checks. */
const steps = [
  {
    words: /^(?:Add|Put) (?:an item called )?"(.*)" (?:to|in) the pantry(?:; it should be listed)?$/,
    action: (_all, name) => `Add "${name}" to the pantry`,
    program: (prompt, _all, name) => addItem(prompt, name),
    claims: (all) => (all.endsWith('listed') ? ['it should be listed'] : []),
    check: (prompt, _all, name) => `assertText(${ref(prompt, 'table "Items"')}, ${JSON.stringify(name)})`,
  },
  {
    words: /^Remove "(.*)" → It is gone$/,
    action: (_all, name) => `Remove "${name}"`,
    program: (_prompt, _all, name) => `click('role=row:has-text("${name}") >> role=button')`,
    claims: () => ['It is gone'],
    check: (_prompt, _all, name) => `assertNoText(${table}, '${name}')`,
  },
  {
    words: /^Verify the total is the sum of the prices$/,
    claims: (all) => [all],
    check: () =>
      `const sum = getTexts('role=cell:has-text("$")').reduce((all, price) => all + Number(price.slice(1)), 0); assertText('testid=total', '$' + sum)`,
  },
  {
    words: /^Verify there is one row more than before$/,
    claims: (all) => [all],
    check: () => ({ code: `assertCount('role=row', before + 1)`, before: `getTexts('role=row').length` }),
  },
  {
    words: /^Open the first item$/,
    program: () => `const first = 'role=row >> nth=0 >> role=link'; remember('item', text(first)); click(first)`,
  },
  {
    words: /^Pick a size if required$/,
    program: (prompt) =>
      prompt.includes('"Size"') ? `if (isShown('label=Size')) { selectOption('label=Size', 'Small') }` : '',
  },
  { words: /^Order it$/, program: (prompt) => `click(${ref(prompt, 'button "Order"')})` },
  {
    words: /^Validate that the confirmation loads$/,
    claims: (all) => [all],
    holds: (prompt) => section(prompt, 'The page now').includes('Thank you'),
    check: () => `assertVisible('role=heading[name="Thank you"]'); assertText('text=For', '{{item}}')`,
  },
  {
    words: /^Remember the order number as \{\{order\}\}$/,
    program: (prompt) => `remember('order', text(${ref(prompt, 'Your order is')}).match(/\\d+/)[0])`,
  },
  {
    words: /^Go to the orders → They list \{\{order\}\}$/,
    action: () => 'Go to the orders',
    program: (prompt) => `click(${ref(prompt, 'link "Orders"')})`,
    claims: () => ['They list {{order}}'],
    check: (prompt) => `assertText(${ref(prompt, 'list "Orders"')}, '{{order}}')`,
  },
  {
    words: /^Export the stock → stock.csv is downloaded$/,
    action: () => 'Export the stock',
    program: (prompt) => `click(${ref(prompt, 'link "Export"')})`,
    claims: () => ['stock.csv is downloaded'],
    check: () => `assertThat(getDownload().name === 'stock.csv', 'The file is ' + getDownload().name)`,
  },
  { words: /^Hand in the receipt$/, program: () => `upload('label=Receipt', 'receipt.txt')` },
  { words: /^Verify the heading looks bold$/, claims: (all) => [all], byEye: true },
];

function find(text: string, own = []) {
  for (const step of [...own, ...steps]) {
    const match = step.words.exec(text);
    if (match) return { step, match: [...match] };
  }
  throw new Error(`The script has no step "${text}"`);
}

export const isControl = ({ prompt }) => prompt.includes('Review your booking');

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
        const expected = (step.claims?.(...match) ?? []).map((claim) => ({ claim, byEye: step.byEye ?? false }));
        return {
          number,
          action: step.program ? (step.action?.(...match) ?? text) : null,
          expected,
          expectsChange: true,
          dependsOnEarlier: false,
          unclear: null,
        };
      }),
  }),
  actor: ({ prompt }, own) => {
    const { step, match } = find(section(prompt, 'Step'), own);
    return { reason: 'As the step says.', program: step.program(prompt, ...match), status: 'done' };
  },
  judge: (asked, own) => {
    const { prompt } = asked;
    if (isControl(asked))
      return {
        claims: ['no', 'yes', 'no', 'no', 'yes'].map((holds, index) => ({
          number: index + 1,
          seen: '',
          holds,
          checks: [],
        })),
      };
    if (section(prompt, 'Step').includes('objective'))
      return { claims: [{ number: 1, seen: 'The steps proved it.', holds: 'yes', checks: [] }] };
    const { step, match } = find(section(prompt, 'Step'), own);
    const check = step.check?.(prompt, ...match);
    const checks = check === undefined ? [] : [typeof check === 'string' ? { code: check, before: null } : check];
    return { claims: [{ number: 1, seen: 'The page.', holds: step.holds?.(prompt) === false ? 'no' : 'yes', checks }] };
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
    const oldSelector = section(prompt, 'Its selectors')
      .split('\n')
      .at(-1)
      .replace(/ +\(was.*/, '');
    const answer = (finding, line) => ({
      reason: `It is ${finding}.`,
      finding,
      oldSelector,
      newSelector: line ? ref(prompt, line).slice(1, -1) : null,
    });
    if (prompt.includes('"Got it"')) return answer('popup', '"Got it"');
    if (prompt.includes('"Put on the shelf"')) return answer('moved', '"Put on the shelf"');
    return oldSelector === 'testid=total' ? answer('moved', 'Total') : answer('missing');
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

import { runInNewContext } from 'node:vm';
import { CommandError, Interpreter } from '../index.ts';

const signatures = new Map(
  Object.entries({
    log: ['message'],
    navigate: ['url'],
    click: ['selector'],
    text: ['selector'],
    fill: ['selector', 'text'],
    getTitle: [],
    takeScreenshot: ['name'],
    echo: ['value'],
    fail: [],
  }).map(([name, required]) => [name, { required }]),
);

const defaultAnswers = {
  text: (selector) => `text of ${selector}`,
  getTitle: () => 'Shop',
  echo: (value) => value,
  fail: () => {
    throw new CommandError('ELEMENT_NOT_FOUND', 'nothing matches #gone');
  },
};

/** An interpreter with a host that records its calls. */
export function openSession({ limits = {}, answers = {} } = {}) {
  const interpreter = new Interpreter(limits);
  const calls = [];
  const positions = [];
  const host = {
    signatures: signatures,
    async call(name, args, at) {
      calls.push([name, ...args]);
      positions.push(at);
      return { ...defaultAnswers, ...answers }[name]?.(...args);
    },
  };
  const run = (source, signal = new AbortController().signal) => interpreter.run(source, { host, signal });
  return {
    host,
    calls,
    positions,
    run,
    check: (source) => interpreter.check(source, signatures),
    async value(source) {
      const outcome = await run(source);
      if (!outcome.ok) throw outcome.error;
      return outcome.value;
    },
    async error(source) {
      const outcome = await run(source);
      if (outcome.ok) throw new Error(`Expected a failure, but got ${JSON.stringify(outcome.value)}`);
      return outcome.error;
    },
  };
}

/** Both of these give a program's result as JSON text, or else the name of its error. */
export async function here(source) {
  const outcome = await openSession().run(source);
  if (outcome.ok) return { json: JSON.stringify(outcome.value) };
  return { error: outcome.error.message.match(/^\w*Error\b/)?.[0] ?? outcome.error.message };
}

export function inNode(source) {
  try {
    return { json: JSON.stringify(runInNewContext(source, { btoa, atob, URL, URLSearchParams }, { timeout: 20_000 })) };
  } catch (error) {
    return { error: error?.name ?? String(error) };
  }
}

import browserProtocol from 'devtools-protocol/json/browser_protocol.json' with { type: 'json' };
import jsProtocol from 'devtools-protocol/json/js_protocol.json' with { type: 'json' };
import { expect, test } from 'vitest';
import { allowedCommands } from './allowed.ts';
import { rules } from './rules.ts';

const parameters = new Map(
  [...browserProtocol.domains, ...jsProtocol.domains].flatMap(({ domain, commands }) =>
    commands.map(({ name, parameters = [] }) => [`${domain}.${name}`, parameters.map((one) => one.name)]),
  ),
);

test('every allowed command is in the protocol', () => {
  expect([...allowedCommands].filter((command) => !parameters.has(command))).toEqual([]);
});

test('every allowed command that names a file, a proxy or a context has a rule', () => {
  const reachesOut = (command) =>
    parameters.get(command).some((name) => /^(files?|.*Path|proxy.*|browserContextId)$/.test(name));
  expect([...allowedCommands].filter((command) => reachesOut(command) && !rules[command])).toEqual([]);
});

import { expect, test } from 'vitest';
import { Secrets } from './secrets.ts';

function loaded(env) {
  const secrets = new Secrets(env);
  for (const name of Object.keys(env)) secrets.load(name);
  return secrets;
}

test.each([
  ['as it is', 'p@ss  "w"&/é'],
  ['in capitals', 'P@SS  "W"&/É'],
  ['with its spaces collapsed', 'p@ss "w"&/é'],
  ['in JSON', 'p@ss  \\"w\\"&/é'],
  ['in JSON within JSON', 'p@ss  \\\\\\"w\\\\\\"&/é'],
  ['in HTML', 'p@ss  &quot;w&quot;&amp;/é'],
  ['in a form', 'p%40ss++%22w%22%26%2F%C3%A9'],
  ['in a query', 'p%40ss%20%20%22w%22%26%2F%C3%A9'],
  ['in lower-case hex', 'p%40ss%20%20%22w%22%26%2f%c3%a9'],
  ['encoded twice', 'p%2540ss%2520%2520%2522w%2522%2526%252F%25C3%25A9'],
  ['in a path', 'p@ss%20%20%22w%22&/%C3%A9'],
])('a secret is masked %s', (_, spelling) => {
  expect(loaded({ KEY: 'p@ss  "w"&/é' }).mask(`(${spelling})`)).toBe('(<secret>)');
});

test('placeholders and our own words are not masked', () => {
  const data = { verdict: 'passed', text: '{{secret:PASSED}} passed' };
  expect(loaded({ PASSED: 'passed' }).maskAll(data)).toEqual({ verdict: 'passed', text: '{{secret:PASSED}} <secret>' });
});

import { createDocument } from '@mixmark-io/domino';
import { DOMParser, onWarningStopParsing } from '@xmldom/xmldom';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { duration } from '../../../util/format.ts';
import { htmlReport } from './html-report.ts';
import { junitReport } from './junit-report.ts';
import { markdownReport } from './markdown-report.ts';
import { headline } from './summary.ts';
import { aFailedTest, aRun, aRunSaying, aStep, aTest } from './testing/records.ts';

const html = (run) => createDocument(htmlReport(run, new Map()));
const markdown = (run) => createDocument(new MarkdownIt({ html: true, linkify: true }).render(markdownReport(run)));
const junit = (run) => new DOMParser({ onError: onWarningStopParsing }).parseFromString(junitReport(run), 'text/xml');
const elements = (document, tag = '*') => Array.from(document.getElementsByTagName(tag));
const texts = (document, selector) =>
  Array.from(document.querySelectorAll(selector), (node) => node.textContent.trim());
const shape = (document) =>
  elements(document).map((node) => [node.tagName, ...Array.from(node.attributes, ({ name }) => name)]);

const mixed = aRun({
  verdict: 'failed',
  tests: [
    aTest(),
    aTest({ name: 'Outage', verdict: 'broken', reason: 'No answer.' }),
    aFailedTest(),
    aFailedTest({ name: 'Known', quarantined: true }),
    aTest({ name: 'Slow', verdict: 'timeout' }),
    aTest({ name: 'Stopped', verdict: 'cancelled' }),
    aTest({ name: 'Later', verdict: 'skipped', steps: [] }),
  ],
});

describe.each([
  ['HTML', html, htmlReport],
  ['Markdown', markdown, markdownReport],
  ['JUnit', junit, junitReport],
])('in %s', (_name, parse, write) => {
  const pieces = [
    ...'<>"\'&`*_|\\[]()#~$!-\n\r\t\0\x1b\x7f\u0085\u2028\u202e\uffff😀',
    ...[
      '<b>',
      '</pre>',
      '</title>',
      '<!--',
      ']]>',
      '&lt;',
      '**x**',
      '[x](y)',
      '\n\n# ',
      '\n- ',
      'http://a.test',
      'www.a.test',
      '\ud800',
    ],
  ];
  const awkward = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => `a ${parts.join('')} z`);

  test('no text changes the structure, or brings a control character along', () => {
    const plain = shape(parse(aRunSaying('plain')));
    fc.assert(
      fc.property(awkward, (text) => {
        const written = write(aRunSaying(text), new Map());
        expect(written).not.toMatch(/(?![\t\n])[\p{Cc}\p{Cs}\u202e\uffff]/u);
        expect(shape(parse(aRunSaying(text)))).toEqual(plain);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test('text reads as it was written', () => {
    const text = '<b>a</b> & "b" | *c* `d` [e](f) \\ ]]> &amp; $1';
    expect(parse(aRunSaying(text)).documentElement.textContent).toContain(text);
  });

  test('a failure gives its step, and what was expected and found', () => {
    const content = parse(mixed).documentElement.textContent;
    expect(content).toContain('Step 2: The total should be $42.00');
    expect(content).toMatch(/Expected:? ?\$42\.00\s*Actual:? ?\$24\.00/);
  });

  test('a failure gives its cause and its next step, and a note is shown as not run', () => {
    const failure = { class: 'test_bug', reason: 'The agent could not do the step.', by: 'rule' };
    const diagnosis = { code: 'WRONG_ACTION', cause: 'action', nextStep: 'Say which control is meant.' };
    const tests = [
      aFailedTest({ verdict: 'broken', failure, ...diagnosis }),
      aTest({ notesNotRun: ['Stock is full'] }),
    ];
    const content = parse(aRun({ verdict: 'broken', tests })).documentElement.textContent;
    expect(content).toMatch(/Likely cause:? ?test bug\. The agent could not do the step\.\s*Next step:? ?Say which/);
    expect(content).toContain('WRONG_ACTION');
    expect(content).toMatch(/Note, not run:?\s*Stock is full/);
  });
});

test('the HTML report lists the worst first, and opens the step that failed', () => {
  const page = html(mixed);
  expect(texts(page, 'h2')).toEqual(['Two caps add up', 'Slow', 'Outage', 'Known', 'Stopped', 'Buy a cap', 'Later']);
  expect(texts(page, '.test[open] .step[open] .title')).toEqual(['The total should be $42.00']);
});

test('the HTML report shows both locators of a healing', () => {
  const healings = [{ kind: 'action', oldLocator: '#old', newLocator: '#new', reason: 'It was renamed.' }];
  const page = html(aRun({ tests: [aTest({ verdict: 'healed', steps: [aStep({ healings })] })] }));
  expect(texts(page, '.step[open] .check dd')).toEqual(['#old', '#new']);
});

test('links in the HTML report stay beside it', () => {
  const links = elements(html(aRunSaying('javascript:alert(1)')), 'a').map((link) => link.getAttribute('href'));
  expect(new Set(links)).toEqual(new Set(['./javascript%3Aalert(1)']));
});

test('JUnit tells failures from errors, and a quarantined failure fails nothing', () => {
  const report = junit(mixed);
  const [suite] = elements(report, 'testsuite');
  const names = (tag) => elements(report, tag).map(({ parentNode }) => parentNode.getAttribute('name'));
  expect(['tests', 'failures', 'errors', 'skipped'].map((name) => suite.getAttribute(name))).toEqual([
    '7',
    '2',
    '2',
    '2',
  ]);
  expect(names('failure')).toEqual(['Two caps add up', 'Slow']);
  expect(names('error')).toEqual(['Outage', 'Stopped']);
  expect(names('skipped')).toEqual(['Known', 'Later']);
});

test('a JUnit class has no dot, at which Jenkins would split it', () => {
  const tests = [{ ...mixed.tests[0], source: { kind: 'markdown', location: 'qa/tests/v1.2/cart.md' } }];
  const [testCase] = elements(junit({ ...mixed, tests }), 'testcase');
  expect(['classname', 'file'].map((name) => testCase.getAttribute(name))).toEqual([
    'qa/tests/v1_2/cart',
    'qa/tests/v1.2/cart.md',
  ]);
});

test('text gives no orders to a CI server, and mentions nobody', () => {
  expect(elements(junit(aRunSaying('[[ATTACHMENT|a.txt]]')), 'system-out')[0].textContent).not.toContain('[[');
  expect(markdownReport(aRunSaying('@everyone'))).not.toContain('@everyone');
});

test('the headline counts what decided the run', () => {
  expect(headline(mixed)).toBe('2 of 7 tests failed, and 1 in quarantine');
  expect(headline(aRun())).toBe('1 test passed');
  expect(headline(aRun({ tests: [aTest(), aFailedTest({ quarantined: true })] }))).toBe(
    '1 of 2 tests passed; 1 in quarantine did not',
  );
  expect(headline(aRun({ verdict: 'broken', tests: [] }))).toBe('No tests ran');
});

test('a suite stays together and in its order, apart from another of its name', () => {
  const inSuite = (suiteLocation) => ({ suite: 'Cart', suiteLocation });
  const tests = [
    aTest({ name: 'Other', ...inSuite('a') }),
    aTest({ name: 'First', ...inSuite('b') }),
    aFailedTest(inSuite('b')),
  ];
  const page = html(aRun({ verdict: 'failed', tests }));
  expect(texts(page, '.suite h2')).toEqual(['First', 'Two caps add up', 'Other']);
  expect(texts(page, '.test[open] h2')).toEqual(['Two caps add up']);
});

test('durations round into the next unit', () => {
  expect([12.4, 999.7, 59_960, 119_700].map(duration)).toEqual(['12 ms', '1.0 s', '1 min 0 s', '2 min 0 s']);
});

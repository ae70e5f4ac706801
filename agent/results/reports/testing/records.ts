const usage = { modelCalls: 0, promptTokens: 0, completionTokens: 0 };
const startedAt = '2026-03-14T09:26:53.000Z';

export function aStep(fields = {}) {
  return {
    ...usage,
    text: 'Open the cart',
    verdict: 'success',
    rung: 'remembered',
    durationMs: 240,
    checkedOutcome: false,
    program: 'click(\'role=link[name="Cart"]\');',
    checks: [],
    healings: [],
    reasons: [],
    console: [],
    network: [],
    warnings: [],
    ...fields,
  };
}

export function aTest(fields = {}) {
  return {
    ...usage,
    name: 'Buy a cap',
    source: { kind: 'markdown', location: 'qa/tests/cap.md' },
    url: 'http://shop.test',
    verdict: 'passed',
    startedAt,
    durationMs: 1800,
    steps: [aStep()],
    stepsNotRun: [],
    flaky: false,
    earlierAttempts: [],
    values: {},
    warnings: [],
    ...fields,
  };
}

export function aRun(fields = {}) {
  return {
    ...usage,
    version: 1,
    runId: '2026-03-14-0926-amber-otter',
    verdict: 'passed',
    startedAt,
    durationMs: 2000,
    models: [],
    warnings: [],
    tests: [aTest()],
    ...fields,
  };
}

export function aFailedTest(fields = {}) {
  const reason = 'The total is $24.00, not $42.00.';
  const check = {
    claim: 'The total is $42.00',
    code: "assertText('#order-total', '$42.00')",
    outcome: 'failed',
    expected: '$42.00',
    actual: '$24.00',
  };
  const step = aStep({ text: 'The total should be $42.00', verdict: 'failed', reason, checks: [check] });
  return aTest({
    name: 'Two caps add up',
    verdict: 'failed',
    reason,
    steps: [aStep(), step],
    stepsNotRun: ['Check out'],
    ...fields,
  });
}

/** A run with `text` in every field that a page, a test or a model can fill. */
export function aRunSaying(text) {
  const page = { url: text, screenshot: text };
  const step = aStep({
    text,
    verdict: 'failed',
    reason: text,
    program: text,
    before: page,
    after: page,
    warnings: [text],
    procedure: text,
    checks: [
      { claim: text, code: text, outcome: 'failed', expected: text, actual: [text] },
      { claim: text, code: '', outcome: 'failed', message: text, byEye: true },
    ],
    healings: [{ kind: 'action', oldLocator: text, newLocator: text, reason: text }],
    reasons: [{ role: text, text }],
    console: [{ level: 'error', text }],
    network: [{ method: text, url: text, status: 0, failure: text, type: 'fetch', sequence: 1 }],
    download: { name: text, file: text },
  });
  const test = aTest({
    name: text,
    source: { kind: text, location: text },
    url: text,
    verdict: 'failed',
    reason: text,
    steps: [step],
    stepsNotRun: [text],
    notesNotRun: [text],
    nextStep: text,
    objective: text,
    login: text,
    suite: text,
    tags: [text],
    quarantineReason: text,
    failure: { class: 'app_bug', reason: text, by: 'model' },
    values: { [text]: text },
    warnings: [text],
    earlierAttempts: [{ verdict: 'broken', reason: text, steps: [step] }],
  });
  const review = { ...usage, learned: [{ id: text, kind: 'fact', text }], rejected: [{ text, reason: text }] };
  return aRun({ product: text, review, verdict: 'failed', models: [text], warnings: [text], tests: [test, test] });
}

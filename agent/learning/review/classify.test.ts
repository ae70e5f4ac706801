import { expect, test } from 'vitest';
import { diagnoses } from '../../base/failure.ts';
import { aStep, aTest } from '../../results/reports/testing/records.ts';
import { classOf } from './classify.ts';

test.each([
  ['CHECK_FAILED', 'failed', 'remembered', 'app_bug', false],
  ['CHECK_FAILED', 'failed', 'written', 'app_bug', true],
  ['SERVER_ERROR', 'failed', 'written', 'app_bug', false],
  ['WRONG_ACTION', 'broken', 'literal', 'test_bug', true],
  ['NO_VALID_CHECK', 'broken', 'written', 'test_bug', true],
  ['STEP_UNCLEAR', 'broken', 'written', 'test_bug', false],
  ['MODEL_MISSING', 'broken', 'written', 'environment', false],
  ['APP_UNAVAILABLE', 'broken', 'literal', 'environment', false],
  ['TIMEOUT', 'timeout', 'literal', 'environment', true],
])('%s, %s in a %s step, is classed as %s whatever its message says', (code, verdict, rung, kind, isOpen) => {
  const stop = { ...diagnoses[code], reason: 'The app is not available. POST / answered 500.' };
  const steps = [aStep({ ...stop, rung, verdict: 'broken' })];
  expect(classOf(aTest({ ...stop, verdict, steps }))).toMatchObject({ failure: { class: kind }, isOpen });
});

test('a test that stopped before its first step is classed by its own cause', () => {
  expect(classOf(aTest({ ...diagnoses.LOGIN_FAILED, verdict: 'broken', steps: [] })).failure.class).toBe('environment');
  expect(classOf(aTest({ ...diagnoses.CANCELLED, verdict: 'cancelled' }))).toBeUndefined();
});

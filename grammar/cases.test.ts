import { describe, expect, test } from 'vitest';
import { cases } from './testing/cases.ts';
import { here, inNode } from './testing/harness.ts';

describe.each(Object.entries(cases))('%s', (_topic, programs) => {
  test.each(programs)('%j', async (program) => {
    expect(await here(program)).toEqual(inNode(program));
  });
});

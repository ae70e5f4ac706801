// From what a person asked for to what `runQa` takes.
import { join } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import { digest } from '../memory/entry.ts';
import { ticketKey } from '../planning/ticket.ts';
import { writeAtomically } from '../project/text-file.ts';
import { counted } from '../reports/text.ts';
import { safeFileName } from '../runs/files.ts';
import type { Order } from './live-runs.ts';
import { Refusal } from './refusal.ts';
import { testPaths } from './tests.ts';

const text = z.string().trim().min(1, 'it is empty');

const runRequest = z
  .object({
    steps: text.max(100_000).optional(),
    name: text.max(200).optional(),
    login: text.optional(),
    ticket: text.optional(),
    files: z.array(text).min(1).optional(),
    url: text.optional(),
    target: text.optional(),
    jira: z.enum(['comment', 'nothing']).optional(),
    parallel: z.boolean().optional(),
  })
  .refine(
    ({ steps, ticket, files }) => [steps, ticket, files].filter(Boolean).length === 1,
    'give one of steps, ticket and files',
  );

export async function orderOf(body: unknown, projectDir: string): Promise<Order> {
  const { steps, name, login, ticket, files = [], jira, ...where } = runRequest.parse(body);
  const options = { ...where, transition: jira !== 'comment', dryRun: jira === 'nothing' };
  if (steps) return { ...options, ...(await typedTest(projectDir, { lines: steps, name, login })) };
  if (ticket) {
    const reference = /^https?:\/\//i.test(ticket) ? ticket : ticket.toUpperCase();
    if (reference === ticket.toUpperCase() && !ticketKey.test(reference))
      throw new Refusal('INVALID_REQUEST', `"${ticket}" is no ticket.`, 'Give a key such as SHOP-165, or its address.');
    return { ...options, title: reference, targets: [reference] };
  }
  const known = await testPaths(projectDir);
  const unknown = files.find((file) => !known.includes(file));
  if (unknown) throw new Refusal('NOT_FOUND', `There is no test file ${unknown} in qa/.`);
  return {
    ...options,
    title: files.length > 1 ? counted(files.length, 'test file') : String(files[0]),
    targets: files,
  };
}

/** Typed steps become a file like any test's. Its place follows from its name, which so gathers a history. */
async function typedTest(
  projectDir: string,
  { lines, name, login }: { lines: string; name?: string; login?: string },
): Promise<Pick<Order, 'title' | 'targets'>> {
  const steps = lines
    .split('\n')
    .map((line) => line.replace(/^\s*(\d+[.)]|[-*•])(\s+|$)/, '').trim())
    .filter(Boolean);
  const last = steps.at(-1);
  if (!last) throw new Refusal('INVALID_REQUEST', 'There are no steps.', 'Write one on each line.');
  const title = name ?? (last.length > 80 ? `${[...last].slice(0, 79).join('')}…` : last);
  const path = `.baas/typed/${safeFileName(title).slice(0, 40).toLowerCase()}-${digest(name ?? steps).slice(0, 6)}.yaml`;
  await writeAtomically(join(projectDir, path), stringify({ name: title, login, steps }));
  return { title, targets: [path] };
}

// From what a person asked for to what `runQa` takes.

import { counted } from '../../util/format.ts';
import { isWebAddress } from '../project/config.ts';
import { keyByForm } from '../tickets/trackers.ts';
import type { RunOptions } from './live-runs.ts';
import { Refusal } from './refusal.ts';
import type { BodyOf } from './routes.ts';
import { requireTestFiles } from './tests.ts';
import { writeTypedTest } from './typed-test.ts';

export async function readRunRequest(body: BodyOf<'post /runs'>, projectDir: string): Promise<RunOptions> {
  const { steps, name, login, ticket, files = [], jira, requestId: _, ...where } = body;
  const options = { ...where, transition: jira !== 'comment', dryRun: jira === 'nothing' };
  if (steps) {
    const { title, path } = await writeTypedTest(projectDir, { text: steps, name, login });
    return { ...options, title, targets: [path] };
  }
  if (ticket) {
    const reference = isWebAddress(ticket) ? ticket : keyByForm(ticket);
    if (!reference)
      throw new Refusal(
        'INVALID_REQUEST',
        `"${ticket}" is no ticket.`,
        'Give one such as SHOP-165 or acme/shop#12, or its address.',
      );
    return { ...options, title: reference, targets: [reference] };
  }
  await requireTestFiles(projectDir, files);
  const title = files.length > 1 ? counted(files.length, 'test file') : String(files[0]);
  return { ...options, title, targets: files };
}

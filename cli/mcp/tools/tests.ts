import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import {
  digestRun,
  digestText,
  oneLine,
  type RunEvent,
  readRun,
  reviewRuns,
  runQa,
  type StoredRun,
} from '../../../agent/index.ts';
import { writeAtomically } from '../../../util/write-atomically.ts';
import { CliError } from '../../errors.ts';
import { describePublications } from '../../qa/publications.ts';
import { pathWithin } from '../paths.ts';
import { textReply } from '../replies.ts';
import { defineTool } from '../tool.ts';

export const runTest = defineTool({
  name: 'run_test',
  description: `Test a web app with the QA agent, in a browser of its own, and get a digest of the result.
Give saved tests, or steps in plain English. These need no model: Visit /path, Click "X", Type "V" into "Field", Verify "T" is shown.`,
  scope: 'qa',
  readOnly: false,
  input: z.strictObject({
    tests: z
      .array(z.string().min(1))
      .min(1)
      .optional()
      .describe('Files or folders of the project, or the keys of tickets. All of qa/ by default.'),
    steps: z.array(z.string().trim().min(1)).min(1).optional(),
    url: z.string().optional().describe("The app. By default, the config's target."),
    target: z.string().optional().describe('A target of qa/config.yaml.'),
    publish: z.boolean().optional().describe('Post the results of tickets to their tracker, which may close them.'),
  }),
  async run({ tests, steps, url, target, publish }, { project, signal: cancelled, progress }) {
    if (tests && steps) throw new CliError('Give tests or steps, not both.');
    const { dir: projectDir, env, closing } = project;
    const signal = AbortSignal.any([cancelled, closing]);
    for (const test of tests ?? []) if (existsSync(resolve(projectDir, test))) await pathWithin([projectDir], test);
    const targets = steps ? [await saveDraft(projectDir, steps)] : (tests ?? ['qa']);
    const onEvent = (event: RunEvent): void => {
      if (event.type === 'stepStarted') progress(oneLine(event.text));
    };
    const client = await project.client();
    const { record, folder, publications, awaitsReview } = await runQa({
      ...{ projectDir, env, client, targets, url, target, signal, onEvent },
      namedSecretsOnly: true,
      // Whatever the caller's scopes: a model chooses the address, and a page may have talked it into one.
      knownAppsOnly: true,
      dryRun: !publish,
      // Nothing is learned from ad hoc steps, which are no evidence of how the app is used.
      learn: steps ? false : undefined,
    });
    if (awaitsReview && !signal.aborted) void reviewRuns({ projectDir, env, runId: record.runId, signal: closing });
    return textReply(
      await digestOf(projectDir, { record, path: folder }),
      describePublications(publications, record.runId),
    );
  },
});

export const readDigest = defineTool({
  name: 'read_digest',
  description: 'Read a short account of an earlier QA run: what failed, how to reproduce it and where to look.',
  scope: 'qa',
  readOnly: true,
  input: z.strictObject({
    run: z
      .string()
      .regex(/^[\w -]+$/, 'expected the id of a run, its two words, or last')
      .default('last')
      .describe('Its id, or the two words of it.'),
  }),
  async run({ run }, { project }) {
    return textReply(await digestOf(project.dir, await readRun(project.dir, run)));
  },
});

async function digestOf(projectDir: string, run: StoredRun): Promise<string> {
  return digestText(await digestRun(projectDir, run));
}

/** The file is named by its content, so the same steps share a history, and a digest can say how to rerun them. */
async function saveDraft(projectDir: string, steps: string[]): Promise<string> {
  // JSON is YAML, and no step can break out of a JSON string.
  const test = JSON.stringify({ name: oneLine(steps.at(-1) ?? ''), steps }, null, 2);
  const path = `.baas/drafts/${createHash('sha256').update(test).digest('hex').slice(0, 8)}.yaml`;
  await writeAtomically(join(projectDir, path), `${test}\n`);
  return path;
}

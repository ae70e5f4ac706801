// What runs have taught: one YAML file for each fact, caution and procedure.

import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { isObject } from '../../../util/json.ts';
import { writeAtomically } from '../../../util/write-atomically.ts';
import { describeError, SetupError } from '../../base/errors.ts';
import { readTextIfAny } from '../../base/files.ts';
import { fold, squash } from '../../base/text.ts';
import { knowledgeFolder } from '../../project/products.ts';
import { digest } from '../memory/entry.ts';
import { forgottenFile, idOf, learnedFolder, slugOf } from './layout.ts';

export const learnedVersion = 1;

const version = z.literal(learnedVersion);

export const lessonSchema = z.object({
  version,
  kind: z.enum(['fact', 'caution']),
  text: z.string().transform(squash).pipe(z.string().min(1)),
  /** The path of the page that it was learned on. */
  page: z.string().optional(),
  source: z.object({ run: z.string(), test: z.string(), step: z.number().optional() }),
});

const flowStep = z.object({ action: z.string().optional(), expected: z.string().optional() });

/** A test that passed, as a procedure would repeat it. */
export const flowSchema = z.object({
  /** The role that it was done in. */
  login: z.string().optional(),
  /** For the names that a caller does not give. */
  variables: z.record(z.string(), z.coerce.string()).optional(),
  steps: z.array(flowStep.refine(({ action, expected }) => action || expected)).min(1),
});

const procedureSchema = z.object({
  version,
  kind: z.literal('procedure'),
  name: z.string().min(1),
  // The source comes last, so a file that has lost some of its steps is not valid.
  variants: z
    .array(flowSchema.extend({ source: z.object({ file: z.string(), runs: z.array(z.string()).min(1) }) }))
    .min(1),
});

const learnedSchema = z.discriminatedUnion('kind', [lessonSchema, procedureSchema]);

const forgottenSchema = z.object({ version, forgotten: z.array(z.object({ kind: z.string(), text: z.string() })) });

export type Lesson = z.infer<typeof lessonSchema>;
export type Flow = z.infer<typeof flowSchema>;
export type LearnedProcedure = z.infer<typeof procedureSchema>;
export type Learned = Lesson | LearnedProcedure;
export type Forgotten = z.infer<typeof forgottenSchema>['forgotten'];

export function titleOf(learned: Learned): string {
  return learned.kind === 'procedure' ? learned.name : learned.text;
}

/** `problem` is a clause that says what is wrong. */
export type Damaged = { kind: 'damaged'; problem: string };

export function damaged(error: unknown): Damaged {
  return { kind: 'damaged', problem: (describeError(error).split('\n')[0] ?? '').replace(/[:.]$/, '') };
}

export function parseLearned(text: string): Learned | Damaged {
  return parseAs(learnedSchema, text);
}

function parseAs<Output>(schema: z.ZodType<Output>, text: string): Output | Damaged {
  try {
    const data: unknown = parse(text, { logLevel: 'error' });
    if (isObject(data) && Number(data.version) > learnedVersion) return damaged('a newer version of baas wrote it');
    const result = schema.safeParse(data);
    return result.data ?? damaged(`"${result.error?.issues[0]?.path.join('.') || 'version'}" is missing or wrong`);
  } catch (error) {
    return damaged(error);
  }
}

function writeYaml(projectDir: string, id: string, data: object): Promise<void> {
  return writeAtomically(join(knowledgeFolder(projectDir), id), stringify(data, { lineWidth: 0 }));
}

/** Gives its id. Two runs that learn the same thing write the same file. */
export async function saveLearned(projectDir: string, product: string | undefined, learned: Learned): Promise<string> {
  const title = titleOf(learned);
  const name = [learned.kind, slugOf(title), digest(fold(title)).slice(0, 6)].filter(Boolean).join('-');
  const id = idOf(`${learnedFolder}/${name}.yaml`, product);
  await writeYaml(projectDir, id, learnedSchema.parse(learned));
  return id;
}

/** What the user has deleted. Without this list, the next run would learn it again. */
export async function readForgotten(projectDir: string, product: string | undefined): Promise<Forgotten> {
  const text = await readTextIfAny(join(knowledgeFolder(projectDir, product), forgottenFile));
  const parsed = text?.trim() ? parseAs(forgottenSchema, text) : { forgotten: [] };
  if ('forgotten' in parsed) return parsed.forgotten;
  const file = `qa/knowledge/${idOf(forgottenFile, product)}`;
  throw new SetupError(`${file} is damaged: ${parsed.problem}.`, 'Fix it or delete it.');
}

export async function markForgotten(projectDir: string, product: string | undefined, learned: Learned): Promise<void> {
  const forgotten = [...(await readForgotten(projectDir, product)), { kind: learned.kind, text: titleOf(learned) }];
  await writeYaml(projectDir, idOf(forgottenFile, product), { version: learnedVersion, forgotten });
}

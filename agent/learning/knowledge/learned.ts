// What runs have taught: one YAML file for each fact, caution and procedure.

import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { describeError, SetupError } from '../../base/errors.ts';
import { readTextIfAny, writeAtomically } from '../../base/files.ts';
import { fold, squash } from '../../base/text.ts';
import { knowledgeFolder } from '../../project/products.ts';
import { isMapping } from '../../project/yaml-file.ts';
import { digest } from '../memory/entry.ts';
import { forgottenFile, idOf, learnedFolder, slugOf } from './layout.ts';

export const LEARNED_VERSION = 1;

const version = z.literal(LEARNED_VERSION);

export const lessonSchema = z.object({
  version,
  kind: z.enum(['fact', 'caution']),
  text: z.string().transform(squash).pipe(z.string().min(1)),
  /** The path of the page that it was learned on. */
  page: z.string().optional(),
  source: z.object({ run: z.string(), test: z.string(), step: z.number().optional() }),
});

/** A test that passed, as a procedure would repeat it. */
export const flowSchema = z.object({
  /** The role that it was done in. */
  login: z.string().optional(),
  /** For the names that a caller does not give. */
  variables: z.record(z.string(), z.coerce.string()).optional(),
  steps: z
    .array(
      z
        .object({ action: z.string().optional(), expected: z.string().optional() })
        .refine(({ action, expected }) => action || expected),
    )
    .min(1),
});

const procedureSchema = z.object({
  version,
  kind: z.literal('procedure'),
  name: z.string().min(1),
  variants: z
    .array(
      // The source comes last, so a file that has lost some of its steps is not valid.
      flowSchema.extend({ source: z.object({ file: z.string(), runs: z.array(z.string()).min(1) }) }),
    )
    .min(1),
});

const learnedSchema = z.discriminatedUnion('kind', [lessonSchema, procedureSchema]);

const forgottenSchema = z.object({
  version,
  forgotten: z.array(z.object({ kind: z.string(), text: z.string() })),
});

export type Lesson = z.infer<typeof lessonSchema>;
export type Flow = z.infer<typeof flowSchema>;
export type LearnedProcedure = z.infer<typeof procedureSchema>;
export type Learned = Lesson | LearnedProcedure;
export type Forgotten = z.infer<typeof forgottenSchema>['forgotten'];

export function titleOf(learned: Learned): string {
  return learned.kind === 'procedure' ? learned.name : learned.text;
}

export function parseLearned(text: string): Learned {
  return parseAs(learnedSchema, text);
}

/** Its error is a clause that says what is wrong. */
function parseAs<Output>(schema: z.ZodType<Output>, text: string): Output {
  const data: unknown = parse(text, { logLevel: 'error' });
  if (isMapping(data) && Number(data.version) > LEARNED_VERSION) throw new Error('a newer version of baas wrote it');
  const result = schema.safeParse(data);
  if (!result.success) throw new Error(`"${result.error.issues[0]?.path.join('.') || 'version'}" is missing or wrong`);
  return result.data;
}

export function problemOf(error: unknown): string {
  return (describeError(error).split('\n')[0] ?? '').replace(/[:.]$/, '');
}

/** Gives its id. Two runs that learn the same thing write the same file. */
export async function saveLearned(projectDir: string, product: string | undefined, learned: Learned): Promise<string> {
  const title = titleOf(learned);
  const name = [learned.kind, slugOf(title), digest(fold(title)).slice(0, 6)].filter(Boolean).join('-');
  const id = idOf(`${learnedFolder}/${name}.yaml`, product);
  await writeAtomically(
    join(knowledgeFolder(projectDir), id),
    stringify(learnedSchema.parse(learned), { lineWidth: 0 }),
  );
  return id;
}

/** What the user has had forgotten. Without this list, the next run would learn it again. */
export async function readForgotten(projectDir: string, product: string | undefined): Promise<Forgotten> {
  const text = await readTextIfAny(join(knowledgeFolder(projectDir, product), forgottenFile));
  try {
    return text?.trim() ? parseAs(forgottenSchema, text).forgotten : [];
  } catch (error) {
    const file = `qa/knowledge/${idOf(forgottenFile, product)}`;
    throw new SetupError(`${file} is damaged: ${problemOf(error)}.`, 'Fix it or delete it.');
  }
}

export async function markForgotten(projectDir: string, product: string | undefined, learned: Learned): Promise<void> {
  const forgotten = [...(await readForgotten(projectDir, product)), { kind: learned.kind, text: titleOf(learned) }];
  await writeAtomically(
    join(knowledgeFolder(projectDir, product), forgottenFile),
    stringify({ version: LEARNED_VERSION, forgotten }, { lineWidth: 0 }),
  );
}

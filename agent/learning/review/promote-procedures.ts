import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fold } from '../../base/text.ts';
import type { ReviewRecord } from '../../results/record.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import {
  type Flow,
  type Forgotten,
  LEARNED_VERSION,
  type LearnedProcedure,
  saveLearned,
} from '../knowledge/learned.ts';
import { digest } from '../memory/entry.ts';
import type { RecordedRun, Work } from './work.ts';

const passesNeeded = 3;

interface Project {
  projectDir: string;
  knowledge: Knowledge;
  forgotten: Forgotten;
  recorded: RecordedRun[];
}

function identityOf({ login, variables, steps }: Flow): string {
  return digest([login, variables, steps.map(({ action, expected }) => [action, expected])]);
}

/** Makes a procedure of each flow of the run that has now passed three times. It has a variant for each login. */
export async function promoteFlows(
  { tests, product, startedAt }: Work,
  { projectDir, knowledge, forgotten, recorded }: Project,
): Promise<ReviewRecord['learned']> {
  const promoted: ReviewRecord['learned'] = [];
  for (const { name, file, flow, outcome } of tests) {
    const isNamed = (other: string): boolean => fold(other) === fold(name);
    const isTaken =
      knowledge.procedures.some((one) => !one.isLearned && isNamed(one.name)) ||
      forgotten.some(({ kind, text }) => kind === 'procedure' && isNamed(text));
    if (!flow || outcome !== 'passed' || isTaken) continue;

    const passes = recorded.filter(({ work }) =>
      work.tests.some(
        (one) => one.outcome === 'passed' && one.name === name && one.flow && identityOf(one.flow) === identityOf(flow),
      ),
    );
    // Work that is completed late must not bring back steps that have been changed since.
    const isOutdated = recorded.some(
      ({ work }) =>
        work.startedAt > startedAt &&
        work.tests.some((one) => one.name === name && one.flow && identityOf(one.flow) !== identityOf(flow)),
    );
    if (passes.length < passesNeeded || isOutdated) continue;

    const variants = [...knowledge.learned.values()].flatMap((one) =>
      one.kind === 'procedure' && isNamed(one.name) ? one.variants : [],
    );
    const old = variants.find(({ login }) => login === flow.login);
    // Two tests of one name must not take turns at rewriting it.
    const isAnothers = old && old.source.file !== file && existsSync(join(projectDir, old.source.file));
    const hasNamesake = tests.some((other) => other.file === file && other.name === name && other.flow !== flow);
    if (isAnothers || hasNamesake || (old && identityOf(old) === identityOf(flow))) continue;

    const source = { file, runs: passes.slice(-passesNeeded).map(({ id }) => id) };
    const procedure: LearnedProcedure = {
      ...{ version: LEARNED_VERSION, kind: 'procedure', name },
      variants: [...variants.filter((one) => one !== old), { ...flow, source }],
    };
    const id = await saveLearned(projectDir, product, procedure);
    knowledge.learned.set(id, procedure);
    promoted.push({ id, kind: 'procedure', text: name });
  }
  return promoted;
}

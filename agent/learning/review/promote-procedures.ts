import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fold, unique } from '../../base/text.ts';
import { type Flow, type LearnedProcedure, learnedVersion, saveLearned } from '../knowledge/learned.ts';
import { digest } from '../memory/entry.ts';
import type { Review } from './review.ts';

const passesNeeded = 3;

function identityOf({ login, variables, steps }: Flow): string {
  return digest([login, variables, steps.map(({ action, expected }) => [action, expected])]);
}

/** Makes a procedure of each test that has now passed three times, with a variant for each login. Gives their names. */
export async function promoteProcedures(review: Review): Promise<string[]> {
  const { projectDir, knowledge, forgotten, recorded, result } = review;
  const { tests, product, startedAt } = review.pending;
  const promoted: string[] = [];
  for (const { name, file, flow, outcome } of tests) {
    const isNamed = (other: string): boolean => fold(other) === fold(name);
    const isTaken =
      knowledge.procedures.some((one) => !one.isLearned && isNamed(one.name)) ||
      forgotten.some(({ kind, text }) => kind === 'procedure' && isNamed(text));
    if (!flow || outcome !== 'passed' || isTaken) continue;

    const namesakes = recorded.flatMap(({ id, pending }) =>
      pending.tests.flatMap((one) => (one.name === name && one.flow ? { ...pending, ...one, id, flow: one.flow } : [])),
    );
    const isSame = (other: Flow): boolean => identityOf(other) === identityOf(flow);
    const passes = unique(namesakes.flatMap((one) => (one.outcome === 'passed' && isSame(one.flow) ? one.id : [])));
    // A review that is completed late must not bring back steps that have been changed since.
    const isOutdated = namesakes.some((one) => one.startedAt > startedAt && !isSame(one.flow));
    if (passes.length < passesNeeded || isOutdated) continue;

    const variants = [...knowledge.learned.values()].flatMap((one) =>
      one.kind === 'procedure' && isNamed(one.name) ? one.variants : [],
    );
    const old = variants.find(({ login }) => login === flow.login);
    // Two tests of one name must not take turns at rewriting it.
    const isAnothers = old && old.source.file !== file && existsSync(join(projectDir, old.source.file));
    const hasNamesake = tests.some((other) => other.file === file && other.name === name && other.flow !== flow);
    if (isAnothers || hasNamesake || (old && isSame(old))) continue;

    const source = { file, runs: passes.slice(-passesNeeded) };
    const procedure: LearnedProcedure = {
      ...{ version: learnedVersion, kind: 'procedure', name },
      variants: [...variants.filter((one) => one !== old), { ...flow, source }],
    };
    const id = await saveLearned(projectDir, product, procedure);
    knowledge.learned.set(id, procedure);
    result.learned.push({ id, kind: 'procedure', text: name });
    promoted.push(name);
  }
  return promoted;
}

import type { ProgramOutput } from '../../sdk/protocol.ts';
import { memoryHint, weigh } from '../memory-budget.ts';
import { emptyOutput } from './result.ts';

const keptBytes = 4_096;

/** What is told of a program that has run, when there is no room for all of its output. */
export function withoutBulk<Output extends ProgramOutput & { error?: string | null }>(output: Output): Output {
  const empty: Record<string, unknown> = { ...emptyOutput(), cookies: [] };
  const bulky = Object.entries(output).flatMap(([name, field]) => (weigh(field) > keptBytes ? name : []));
  const kept: Output = { ...output, ...Object.fromEntries(bulky.map((name) => [name, empty[name]])) };
  const message = `The program ran, but the server has no memory for its reply, and dropped: ${bulky.join(', ')}.`;
  if (kept.failure) return { ...kept, error: kept.failure.message, warnings: [...(kept.warnings ?? []), message] };
  const failure = { code: 'LIMIT_EXCEEDED', message, hint: `Return less. ${memoryHint}`, line: 1, column: 1 };
  return { ...kept, error: message, failure };
}

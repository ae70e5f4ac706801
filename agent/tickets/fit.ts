import { z } from 'zod';
import { estimateTokens } from '../../llm/index.ts';
import { StepFailure } from '../base/failure.ts';
import type { ModelClient } from '../model/client.ts';
import { fromTicket, skimmerInstructions } from './prompts.ts';

const notes = z.object({ notes: z.array(z.string()) });

const tokensOf = (parts: string[]): number => parts.reduce((sum, part) => sum + estimateTokens(part) + 2, 0);

/**
 * A ticket's parts in at most `room` tokens. Nothing is cut off, since any comment may hold the reproduction: when
 * they are too long, the model reads them a stretch at a time and its notes stand in for them.
 */
export async function fitted(
  title: string,
  parts: string[],
  room: number,
  modelClient: ModelClient,
): Promise<string[]> {
  if (tokensOf(parts) <= room) return parts;
  const [description = '', ...rest] = parts;
  const whole = estimateTokens(description) < room / 2 ? [description] : [];
  const shorter = [...whole];
  for (const stretch of stretches(whole.length > 0 ? rest : parts, room)) {
    modelClient.allow(3);
    const prompt = fromTicket(`${title}\n\n${stretch}`);
    const answer = await modelClient.ask({ role: 'skimmer', instructions: skimmerInstructions, prompt, schema: notes });
    if (answer.notes.length > 0) shorter.push(answer.notes.map((note) => `- ${note}`).join('\n'));
  }
  if (tokensOf(shorter) > Math.max(room, tokensOf(parts) / 2))
    throw new StepFailure(
      'MODEL_FAILED',
      "The ticket is too long for this model's context, even in notes.",
      'Use a larger model.',
    );
  return fitted(title, shorter, room, modelClient);
}

function stretches(parts: string[], room: number): string[] {
  const all: string[][] = [];
  let free = 0;
  for (const piece of parts.flatMap((part) => halved(part, room))) {
    const tokens = tokensOf([piece]);
    if (tokens > free) {
      all.push([]);
      free = room;
    }
    all.at(-1)?.push(piece);
    free -= tokens;
  }
  return all.map((pieces) => pieces.join('\n\n'));
}

function halved(text: string, room: number): string[] {
  if (tokensOf([text]) <= room) return [text];
  const middle = Math.floor(text.length / 2);
  const lineEnd = text.lastIndexOf('\n', middle);
  const at = lineEnd > middle / 2 ? lineEnd : middle;
  return [...halved(text.slice(0, at), room), ...halved(text.slice(at), room)];
}

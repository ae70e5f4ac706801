import { z } from 'zod';
import { runRecordVersion, runVerdicts } from '../record.ts';

const texts = z.array(z.string());
const spent = { durationMs: z.number(), modelCalls: z.number() };

const step = z.object({
  text: z.string(),
  verdict: z.string(),
  reason: z.string().optional(),
  checks: z.array(z.object({ claim: z.string() })),
  healings: z.array(z.object({})),
  console: z.array(z.object({ text: z.string() })),
  network: z.array(z.object({ url: z.string() })),
  ...spent,
});

const test = z.object({
  name: z.string(),
  verdict: z.enum([...runVerdicts, 'timeout', 'skipped']),
  reason: z.string().optional(),
  source: z.object({ location: z.string() }),
  url: z.string(),
  startedAt: z.iso.datetime(),
  steps: z.array(step),
  stepsNotRun: texts,
  notesNotRun: texts.optional(),
  nextStep: z.string().optional(),
  objectiveResult: step.optional(),
  earlierAttempts: z.array(z.object({})),
  failure: z.object({ class: z.string(), reason: z.string() }).optional(),
  warnings: texts,
  export: z.object({ program: z.string(), secrets: texts, browser: z.object({}) }).optional(),
  ...spent,
});

/** Enough to tell a record from other JSON, and to rely on what exports, digests and the history take from it. */
export const recordOutline = z.object({
  version: z.literal(runRecordVersion),
  runId: z.string(),
  verdict: z.enum(runVerdicts),
  product: z.string().optional(),
  shard: z.object({ index: z.int(), total: z.int().max(999), tests: z.string(), places: z.array(z.int()) }).optional(),
  startedAt: z.iso.datetime(),
  promptTokens: z.number(),
  completionTokens: z.number(),
  warnings: texts,
  tests: z.array(test),
  ...spent,
});

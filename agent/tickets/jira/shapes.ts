// The parts of Jira's answers that we read.

import { z } from 'zod';

const id = z.union([z.string(), z.number()]).transform(String);

export const status = z.object({ name: z.string(), statusCategory: z.object({ key: z.string() }).optional() });

export const attachment = z.object({
  id,
  filename: z.string(),
  size: z.number().default(0),
  content: z.string().optional(),
});

export const issue = z.object({
  key: z.string(),
  names: z.record(z.string(), z.string().nullable()).nullish(),
  fields: z.looseObject({
    summary: z.string().nullish(),
    status: status.optional(),
    labels: z.array(z.string()).nullish(),
    attachment: z.array(attachment).nullish(),
    project: z.object({ projectTypeKey: z.string().optional() }).optional(),
  }),
});

export const comment = z.object({
  id,
  body: z.unknown(),
  created: z.string().default(''),
  author: z.object({ displayName: z.string().optional(), name: z.string().optional() }).nullish(),
  properties: z.array(z.object({ key: z.string(), value: z.unknown() })).nullish(),
});

const transitionField = z.object({
  name: z.string().optional(),
  required: z.boolean().optional(),
  hasDefaultValue: z.boolean().optional(),
  allowedValues: z.array(z.object({ id: id.optional(), name: z.string().optional() }).catch({})).optional(),
});

export const transition = z.object({
  id,
  name: z.string(),
  to: status,
  isAvailable: z.boolean().optional(),
  fields: z.record(z.string(), transitionField).default({}),
});

export type Status = z.output<typeof status>;
export type JiraAttachment = z.output<typeof attachment>;
export type Issue = z.output<typeof issue>;
export type JiraComment = z.output<typeof comment>;
export type Transition = z.output<typeof transition>;

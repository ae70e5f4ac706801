// The routes below `/api/qa`, as data. The server checks scopes and bodies by this table, and describes it in
// `/api/openapi.json`. It imports none of the agent's I/O, so a server that gets no QA request never loads the agent.

import { z } from 'zod';
import type { StorageState } from '../../sdk/protocol.ts';
import { json, jsonLines, type Replies, raw } from '../../util/reply.ts';
import { longestStep, maxSteps } from '../author/studio/steps.ts';
import type { Accepted } from '../effects/baselines.ts';
import { runVerdicts } from '../results/record.ts';
import type {
  Audit,
  AuditList,
  KnowledgeItem,
  Project,
  Prompt,
  Question,
  Remembered,
  RunDetail,
  RunLine,
  RunList,
  Service,
  StudioState,
  TestFile,
  TestHistory,
  TestSummary,
  Watching,
} from './types.ts';

export type Method = 'get' | 'post' | 'put' | 'delete';

interface Description extends Replies {
  summary: string;
  /** The scope that is enough. A route that names none needs `admin`. */
  access?: 'qa';
  /** What each parameter of the query means. */
  query?: Record<string, string>;
  /** Its own messages complete a sentence that starts with the field's name. */
  body?: z.ZodType;
}

const text = z.string().trim().min(1);
const line = text.max(longestStep).regex(/^.*$/, 'must be one line');
const name = line.max(200);
const point = { x: z.number().min(0).max(20_000), y: z.number().min(0).max(20_000) };
const files = z.array(text).min(1).describe('Paths from the project, as GET /api/qa/test-files gives them.');

const app = {
  url: text.optional().describe('The address of the app.'),
  target: text.optional().describe('The name of a target in qa/config.yaml.'),
};

const edit = z.strictObject({
  text: z.string(),
  was: z.string().nullable().describe('The text that it replaces, or null for a new file.'),
});

const runRequest = z
  .strictObject({
    steps: text.max(100_000).optional().describe('A test, with one step on each line.'),
    name: text.max(200).optional().describe('The name of the test in steps.'),
    login: text.optional().describe('The role that the test in steps logs in as.'),
    ticket: text.optional().describe("A ticket's key or address."),
    files: files.optional(),
    ...app,
    before: text.optional().describe("The address of the build that has the ticket's bug."),
    jira: z
      .enum(['comment', 'nothing'])
      .optional()
      .describe('What is written to the ticket. By default, a comment and a change of status.'),
    model: text.optional().describe('A model of qa/config.yaml, for the tests that name none.'),
    parallel: z.boolean().optional(),
    requestId: text.max(200).optional().describe('A request that is sent again with the same id gets the same run.'),
  })
  .refine(
    ({ steps, ticket, files }) => [steps, ticket, files].filter(Boolean).length === 1,
    'must have one of steps, ticket and files',
  );

const auditRequest = z.strictObject({
  files,
  ...app,
  fix: z.boolean().optional().describe('Adds the suggested steps to the test files.'),
  repeatWrites: z.literal(true, "must be true, since an audit repeats the tests' writes and spoils some"),
});

const gesture = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({ kind: z.enum(['click', 'check']), ...point }),
    z.strictObject({ kind: z.literal('answer'), value: z.string().max(longestStep) }),
    z.strictObject({ kind: z.literal('press'), key: line.max(40) }),
  ],
  'must be click, check, answer or press',
);

const login = z.strictObject({
  role: z
    .string()
    .toLowerCase()
    .regex(/^(?!none$)[a-z\d][\w-]{0,39}$/, 'must be up to 40 letters, digits and dashes, and not "none"'),
  state: z
    .looseObject({
      cookies: z.array(z.custom<StorageState['cookies'][number]>()),
      origins: z.array(z.custom<StorageState['origins'][number]>()),
    })
    .describe('What getStorageState() returns.'),
  url: z.url({ protocol: /^https?$/, error: 'must be a page of the app' }).describe('A page that needs the login.'),
});

/** An empty object. */
const done = json<void>;

const download = {
  reply: raw('The file, as an attachment.', ['application/octet-stream']),
  otherReplies: [
    raw('The range that was asked for.', ['application/octet-stream'], 206),
    raw('It has not changed.', [], 304),
  ],
};

/** By method and path. The handler of each is in the file of its first word, and must exist for this to compile. */
export const routes = {
  'post /runs': { access: 'qa', summary: 'Starts a QA run.', body: runRequest, reply: json<{ runId: string }>(202) },
  'get /runs': {
    access: 'qa',
    summary: 'The runs that are under way, and a page of past ones.',
    query: { before: 'The `next` of the previous page.', verdict: `One of ${runVerdicts.join(', ')}.` },
    reply: json<RunList>(),
  },
  'get /runs/:id': { access: 'qa', summary: "A run's record.", reply: json<RunDetail>() },
  'get /runs/:id/events': {
    access: 'qa',
    summary: 'Follows a run. The reply is one JSON object a line.',
    reply: jsonLines<RunLine>(),
  },
  'post /runs/:id/cancel': { access: 'qa', summary: 'Cancels a run.', reply: done(202) },
  'post /runs/:id/resume': {
    summary: 'Goes on with a run that has paused at a failure.',
    body: z.strictObject({
      step: text.max(10_000).optional().describe('What to try in place of the failed step. Without it, the test ends.'),
    }),
    reply: done(202),
  },
  'post /runs/:id/accept': {
    summary: "Takes a run's unexpected changes as intended.",
    body: z.strictObject({ test: z.int().optional().describe('The place of one test in the record, from 0.') }),
    reply: json<Accepted[]>(),
  },
  'get /runs/:id/report': { access: 'qa', summary: "A run's HTML report.", ...download },
  'get /runs/:id/files/:name': { access: 'qa', summary: "A file of a run's evidence.", ...download },

  'get /test-files': { access: 'qa', summary: "The project's test files.", reply: json<TestFile[]>() },
  'get /tests': { access: 'qa', summary: 'The tests that have run.', reply: json<TestSummary[]>() },
  'get /tests/:id': { access: 'qa', summary: "A test's history.", reply: json<TestHistory>() },

  'post /audits': { summary: 'Starts an audit.', body: auditRequest, reply: done(202) },
  'post /audits/cancel': { summary: 'Cancels the audit that is under way.', reply: done() },
  'get /audits': {
    access: 'qa',
    summary: 'The audit that is under way, and the latest past ones.',
    reply: json<AuditList>(),
  },
  'get /audits/:id': { access: 'qa', summary: "An audit's result.", reply: json<Audit>() },
  'get /audits/:id/report': { access: 'qa', summary: "An audit's HTML report.", ...download },

  'get /watch': { access: 'qa', summary: 'The tickets that are watched.', reply: json<Watching>() },
  'post /watch/poll': { access: 'qa', summary: 'Polls the tracker now.', reply: done() },

  'post /studio': {
    summary: 'Opens a browser in which to write a test.',
    body: z.strictObject({ name, login: line.optional(), ...app }),
    reply: json<{ id: string }>(201),
  },
  'get /studio': { summary: 'The tests that are being written.', reply: json<StudioState[]>() },
  'get /studio/:id': {
    summary: 'The steps of a test that is being written, and how each ended.',
    reply: json<StudioState>(),
  },
  'delete /studio/:id': { summary: 'Closes a test that is being written.', reply: done() },
  'post /studio/:id/messages': {
    summary: 'Runs steps, or tests a ticket.',
    body: z.strictObject({ text: text.max(20_000) }),
    reply: done(),
  },
  'post /studio/:id/gestures': {
    summary: 'Words a click or a key as a step, and runs it.',
    body: gesture,
    reply: json<{ question?: Question }>(),
  },
  'put /studio/:id/steps': {
    summary: 'Edits, reorders or drops steps.',
    body: z.strictObject({ steps: z.array(z.object({ id: z.int(), text: line })).max(maxSteps) }),
    reply: done(),
  },
  'post /studio/:id/replay': { summary: 'Runs the steps in a new browser.', reply: done() },
  'post /studio/:id/resume': { summary: 'Runs the steps that have not run.', reply: done() },
  'post /studio/:id/stop': { summary: 'Stops what is running.', reply: done() },
  'post /studio/:id/save': { summary: 'Writes the test to qa/tests.', body: z.strictObject({ name }), reply: done() },

  'get /memory': { summary: 'The remembered steps.', reply: json<Remembered[]>() },
  'delete /memory/:id': {
    summary: 'Forgets a remembered step.',
    query: { product: 'The product whose memory holds it.' },
    reply: done(),
  },

  'get /knowledge': { summary: 'The files of qa/knowledge.', reply: json<KnowledgeItem[]>() },
  'get /knowledge/:id': { summary: 'The text of a knowledge file.', reply: json<{ text: string }>() },
  'put /knowledge/:id': { summary: 'Writes a knowledge file, unless it has changed.', body: edit, reply: done() },
  'delete /knowledge/:id': { summary: 'Removes a knowledge file.', reply: done() },

  'get /prompts': { summary: "The built-in prompts, and the project's own.", reply: json<Prompt[]>() },
  'put /prompts/:role': { summary: 'Replaces a prompt, unless it has changed.', body: edit, reply: done() },
  'delete /prompts/:role': { summary: 'Goes back to the built-in prompt.', reply: done() },

  'post /logins': { summary: 'Tries a login that a person made, and saves it.', body: login, reply: done(201) },
  'delete /logins/:id': { summary: 'Removes a saved login.', reply: done() },

  'get /project': { access: 'qa', summary: "The project's targets and logins.", reply: json<Project>() },
  'get /services': { summary: 'Whether the models and trackers are set up.', reply: json<Service[]>() },
  'post /services/check': { summary: 'Makes a real call to each model and tracker.', reply: json<Service[]>() },
} satisfies Record<`${Method} /${string}`, Description>;

export type RouteName = keyof typeof routes;

export type BodyOf<Name extends RouteName> = (typeof routes)[Name] extends { body: infer Schema }
  ? z.output<Schema>
  : undefined;

export type ReplyOf<Name extends RouteName> = (typeof routes)[Name]['reply'];

export const routeList = Object.entries<Description>(routes).map(([name, description]) => {
  const [method, path] = name.split(' ') as [Method, string];
  return { ...description, name: name as RouteName, method, path };
});

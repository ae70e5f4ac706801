import { z } from 'zod';
import type { Mount } from '../../server/index.ts';

/** The schemas that check these bodies load with the agent, so only their fields are named here. */
const bodyWith = (fields: string): z.ZodType => z.looseObject({}).describe(fields);
const edit = bodyWith('text, and was: the text that it replaces, or null for a new file.');

/** The routes of agent/api, as `/api/openapi.json` lists them. Those that name no scope need `admin`. */
export const qaRoutes: Mount['routes'] = [
  {
    method: 'post',
    path: '/runs',
    access: 'qa',
    summary: 'Starts a QA run.',
    body: bodyWith('One of steps, ticket and files. Optionally url, before, target, name, login, jira and parallel.'),
  },
  {
    method: 'get',
    path: '/runs',
    access: 'qa',
    summary: 'The runs that are under way, and a page of past ones.',
    query: { before: 'The `next` of the previous page.', verdict: 'passed, healed, failed, broken or cancelled.' },
  },
  { method: 'get', path: '/runs/:id', access: 'qa', summary: "A run's record." },
  {
    method: 'get',
    path: '/runs/:id/events',
    access: 'qa',
    summary: 'Follows a run. The reply is one JSON object a line.',
  },
  { method: 'post', path: '/runs/:id/cancel', access: 'qa', summary: 'Cancels a run.' },
  {
    method: 'post',
    path: '/runs/:id/accept',
    summary: "Takes a run's unexpected changes as intended.",
    body: bodyWith('Optionally test: the place of one test in the record, from 0.'),
  },
  { method: 'get', path: '/runs/:id/report', access: 'qa', summary: "A run's HTML report." },
  { method: 'get', path: '/runs/:id/files/:name', access: 'qa', summary: "A file of a run's evidence." },
  { method: 'get', path: '/test-files', access: 'qa', summary: "The project's test files." },
  { method: 'get', path: '/tests', access: 'qa', summary: 'The tests that have run.' },
  { method: 'get', path: '/tests/:id', access: 'qa', summary: "A test's history." },
  {
    method: 'post',
    path: '/audits',
    summary: 'Starts an audit.',
    body: bodyWith('files, and repeatWrites: true. Optionally url, target and fix.'),
  },
  { method: 'post', path: '/audits/cancel', summary: 'Cancels the audit that is under way.' },
  { method: 'get', path: '/audits', access: 'qa', summary: 'The audit that is under way, and the latest past ones.' },
  { method: 'get', path: '/audits/:id', access: 'qa', summary: "An audit's result." },
  { method: 'get', path: '/audits/:id/report', access: 'qa', summary: "An audit's HTML report." },
  { method: 'get', path: '/watch', access: 'qa', summary: 'The tickets that are watched.' },
  { method: 'post', path: '/watch/poll', access: 'qa', summary: 'Polls the tracker now.' },
  {
    method: 'post',
    path: '/studio',
    summary: 'Opens a browser in which to write a test.',
    body: bodyWith('name. Optionally url, target and login.'),
  },
  { method: 'get', path: '/studio', summary: 'The tests that are being written.' },
  { method: 'get', path: '/studio/:id', summary: 'Its steps, and how each ended.' },
  { method: 'delete', path: '/studio/:id', summary: 'Closes it.' },
  { method: 'post', path: '/studio/:id/messages', summary: 'Runs steps, or tests a ticket.', body: bodyWith('text.') },
  {
    method: 'post',
    path: '/studio/:id/gestures',
    summary: 'Words a click or a key as a step, and runs it.',
    body: bodyWith('kind: click or check, with x, y and perhaps value; or press, with key.'),
  },
  {
    method: 'put',
    path: '/studio/:id/steps',
    summary: 'Edits, reorders or drops steps.',
    body: bodyWith('steps: each with id and text.'),
  },
  { method: 'post', path: '/studio/:id/replay', summary: 'Runs the steps in a new browser.' },
  { method: 'post', path: '/studio/:id/stop', summary: 'Stops what is running.' },
  { method: 'post', path: '/studio/:id/save', summary: 'Writes the test to qa/tests.', body: bodyWith('name.') },
  { method: 'get', path: '/memory', summary: 'The remembered steps.' },
  {
    method: 'delete',
    path: '/memory/:id',
    summary: 'Forgets a remembered step.',
    query: { product: 'The product whose memory holds it.' },
  },
  { method: 'get', path: '/knowledge', summary: 'The files of qa/knowledge.' },
  { method: 'get', path: '/knowledge/:id', summary: 'The text of a knowledge file.' },
  { method: 'put', path: '/knowledge/:id', summary: 'Writes a knowledge file, unless it has changed.', body: edit },
  { method: 'delete', path: '/knowledge/:id', summary: 'Removes a knowledge file.' },
  { method: 'get', path: '/prompts', summary: "The built-in prompts, and the project's own." },
  { method: 'put', path: '/prompts/:role', summary: 'Replaces a prompt, unless it has changed.', body: edit },
  { method: 'delete', path: '/prompts/:role', summary: 'Goes back to the built-in prompt.' },
  {
    method: 'post',
    path: '/logins',
    summary: 'Tries a login that a person made, and saves it.',
    body: bodyWith('role; state, from getStorageState(); and url, a page that needs the login.'),
  },
  { method: 'delete', path: '/logins/:id', summary: 'Removes a saved login.' },
  { method: 'get', path: '/project', access: 'qa', summary: "The project's targets and logins." },
  { method: 'get', path: '/services', summary: 'Whether the models and trackers are set up.' },
  { method: 'post', path: '/services/check', summary: 'Makes a real call to each model and tracker.' },
];

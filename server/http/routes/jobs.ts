import { createHash, randomUUID } from 'node:crypto';
import type { JobInfo, JobStatus } from '../../../sdk/protocol.ts';
import { idempotencyHeader } from '../../../sdk/transport.ts';
import { json } from '../../../util/reply.ts';
import { ApiError, helpOn } from '../../errors.ts';
import { jobLimits, type NewJob } from '../../jobs/jobs.ts';
import { defaultTenant } from '../../tenants.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Exchange } from '../exchange.ts';
import { jobBody, toRunRequest } from '../requests.ts';
import { defineRoute, type Route } from '../route.ts';
import { tenantsQuery, tenantToList } from '../tenancy.ts';

type JobReply = JobStatus & { id: string };

export function jobRoutes({ config, jobs }: Dependencies): Route[] {
  async function report(exchange: Exchange): Promise<JobReply> {
    const id = String(exchange.request.params.id);
    const status = await jobs.status(id, ownerFor(exchange));
    if (status && 'error' in status)
      return { id, ...status, error: { ...status.error, help: helpOn(status.error.code) } };
    if (status) return { id, ...status };
    throw new ApiError('NOT_FOUND', `There is no job "${id.slice(0, 200)}".`, {
      hint: `A result is kept for ${jobLimits.keptSeconds / 60} minutes, or until your newer ones need its room.`,
    });
  }

  return [
    defineRoute({
      method: 'post',
      path: '/api/jobs',
      summary: 'Queues a program to run in a fresh browser. With the header Idempotency-Key, only once.',
      access: 'browser',
      reply: json<{ id: string }>(202),
      body: jobBody,
      takesPlainProgram: true,
      async handle(exchange, body) {
        const request = { ...toRunRequest(body, exchange, config), retryIfInterrupted: body.retryIfInterrupted };
        const job = { ...identityOf(exchange, body), request };
        const acceptance = await jobs.add(job);
        if (acceptance === 'unsaved')
          exchange.warn('The job could not be stored in BAAS_STATE_DIR, so it is lost if the server stops.');
        if (acceptance === 'unconfirmed')
          exchange.warn('Redis has stopped answering. The job runs when it is back, so do not send it again.');
        exchange.response.setHeader('Location', `/api/jobs/${job.id}`);
        return { id: job.id };
      },
    }),
    defineRoute({
      method: 'get',
      path: '/api/jobs',
      summary: 'Your jobs that are queued or running.',
      access: 'browser',
      reply: json<{ jobs: JobInfo[] }>(),
      query: tenantsQuery,
      handle: async (exchange) => ({ jobs: await jobs.list(tenantToList(exchange)) }),
    }),
    defineRoute({
      method: 'get',
      path: '/api/jobs/:id',
      summary: "A job's state, and its result once it has run.",
      access: 'browser',
      reply: json<JobReply>(),
      handle: report,
    }),
    defineRoute({
      method: 'delete',
      path: '/api/jobs/:id',
      summary: 'Cancels a job, unless it has ended, and gives its state.',
      access: 'browser',
      reply: json<JobReply>(),
      async handle(exchange) {
        await jobs.cancel(String(exchange.request.params.id), ownerFor(exchange));
        return report(exchange);
      },
    }),
  ];
}

/** The key reaches every tenant's jobs. */
function ownerFor({ caller }: Exchange): string | undefined {
  return caller.tenant === defaultTenant ? undefined : caller.tenant;
}

/** The id is derived from the idempotency key, so that every node gets the same one. */
function identityOf({ request, caller }: Exchange, body: object): Omit<NewJob, 'request'> {
  const key = request.get(idempotencyHeader);
  if (key === undefined) return { id: randomUUID() };
  if (key.length === 0 || key.length > 255)
    throw new ApiError('INVALID_REQUEST', 'Idempotency-Key must have 1 to 255 characters.');
  const digest = (text: string): string => createHash('sha256').update(text).digest('hex');
  const id = digest(`${caller.tenant}:${key}`).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
  return { id, fingerprint: digest(JSON.stringify(body)) };
}

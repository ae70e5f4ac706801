import { ApiError } from '../../errors.ts';
import { jobLimits } from '../../jobs/jobs.ts';
import type { Dependencies } from '../dependencies.ts';
import { jobBody, toRunRequest } from '../requests.ts';
import { defineRoute, type Route } from '../route.ts';

export function jobRoutes({ config, jobs }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/api/jobs',
      summary: 'Queues a program to run in a fresh browser.',
      access: 'browser',
      body: jobBody,
      takesPlainProgram: true,
      async handle({ caller, response }, { retryIfInterrupted, ...body }) {
        const id = await jobs.add({ ...toRunRequest(body, caller.tenant, config), retryIfInterrupted });
        response.status(202).setHeader('Location', `/api/jobs/${id}`);
        return { id };
      },
    }),
    defineRoute({
      method: 'get',
      path: '/api/jobs/:id',
      summary: "A job's state, and its result once it has run.",
      access: 'browser',
      async handle({ caller, request }) {
        const id = String(request.params.id);
        const status = await jobs.status(caller.tenant, id);
        if (status) return { id, ...status };
        throw new ApiError('NOT_FOUND', `There is no job "${id.slice(0, 200)}".`, {
          hint: `The latest ${jobLimits.kept} results are kept, for ${jobLimits.keptSeconds / 60} minutes at most.`,
        });
      },
    }),
  ];
}

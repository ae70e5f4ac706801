import { raw } from '../../../util/reply.ts';
import type { Dependencies } from '../dependencies.ts';
import { defineRoute, type Route } from '../route.ts';

export function metricsRoutes({ metrics, sessions, runs, jobs, browsers, documents, budget }: Dependencies): Route[] {
  metrics.gauge('baas_sessions', 'Open sessions.', () => sessions.admission.inside);
  metrics.gauge('baas_sessions_queued', 'Sessions that wait for room.', () => sessions.admission.waiting);
  metrics.gauge('baas_runs', 'One-shot programs that are running.', () => runs.admission.inside);
  metrics.gauge('baas_runs_queued', 'One-shot programs that wait for room.', () => runs.admission.waiting);
  metrics.gauge('baas_jobs_queued', 'Jobs that wait, in the whole cluster.', () => jobs.waiting().catch(() => NaN));
  metrics.gauge('baas_documents', 'Documents that are being read.', () => documents.load.running);
  metrics.gauge('baas_documents_queued', 'Documents that wait to be read.', () => documents.load.queued);
  metrics.gauge('baas_browsers', 'Browser processes.', () => browsers.count);
  metrics.gauge('baas_memory_budget_bytes', 'The memory that callers may make it hold.', () => budget.rule.capacity);
  metrics.gauge('baas_memory_reserved_bytes', 'How much of that they hold.', () => budget.used);
  metrics.gauge('process_resident_memory_bytes', 'Memory of the server, without its browsers.', () =>
    process.memoryUsage.rss(),
  );
  metrics.gauge('nodejs_heap_size_used_bytes', "The server's JavaScript heap.", () => process.memoryUsage().heapUsed);

  return [
    defineRoute({
      method: 'get',
      path: '/metrics',
      summary: "This node's figures, as Prometheus text.",
      access: 'admin',
      reply: raw('The text format of Prometheus.', ['text/plain']),
      async handle({ response }) {
        const text = await metrics.registry.metrics();
        response.writeHead(200, { 'Content-Type': metrics.registry.contentType }).end(text);
      },
    }),
  ];
}

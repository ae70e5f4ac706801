import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { makeProject } from '../../agent/testing/project.ts';
import { qaMount } from '../../cli/qa/mount.ts';
import { apiOf } from '../../server/http/testing/api.ts';
import { startTestServer } from '../../testing/server.ts';

/** A server with the QA routes of a new project, as `baas serve` has them. It lasts until the test ends. */
export async function startQaServer(files = {}, env = {}, serverEnv = {}) {
  const project = await makeProject({ 'qa/config.yaml': 'commandTimeout: 1s\nvideo: false\n', ...files });
  const ApiKey = randomUUID();
  const qa = qaMount(project.dir, { ...env, API_KEY: ApiKey });
  const server = await startTestServer(
    { API_KEY: ApiKey, BAAS_ALLOW_HOSTS: env.BAAS_ALLOW_HOSTS, ...serverEnv },
    { mounts: [qa] },
  );
  onTestFinished(async () => {
    await qa.close();
    await server.close();
    await project[Symbol.asyncDispose]();
  });
  return { ...server, project, api: apiOf(server) };
}

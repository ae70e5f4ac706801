import { forgeKey, forgeWebhook } from '../forge/keys.ts';
import type { TrackerKind } from '../tracker/tracker.ts';
import { githubSettings, readGithubSettings } from './settings.ts';

export const github: TrackerKind = {
  id: 'github',
  name: 'GitHub',
  settings: githubSettings,
  setupHint: 'For GitHub, set GITHUB_TOKEN.',
  site: (env) => (env.GITHUB_TOKEN?.trim() ? readGithubSettings(env).site : undefined),
  recognize: forgeKey,
  connect: async (env, signal) => new (await import('./tracker.ts')).Github(readGithubSettings(env), signal),
  webhook: forgeWebhook,
};

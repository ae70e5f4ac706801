import { forgeKey, forgeWebhook } from '../forge/keys.ts';
import type { TrackerKind } from '../tracker/tracker.ts';
import { giteaSettings, readGiteaSettings, setupHint } from './settings.ts';

export const gitea: TrackerKind = {
  id: 'gitea',
  name: 'Gitea',
  settings: giteaSettings,
  setupHint,
  site: (env) => (env.GITEA_URL?.trim() || env.GITEA_TOKEN?.trim() ? readGiteaSettings(env).site : undefined),
  recognize: forgeKey,
  connect: async (env, signal) => new (await import('./tracker.ts')).Gitea(readGiteaSettings(env), signal),
  webhook: forgeWebhook,
};

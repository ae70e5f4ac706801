import { addressOf, baseOf, invalid, timeoutIn, tokenIn } from '../tracker/settings.ts';

export const giteaSettings = [
  { name: 'GITEA_URL', description: 'The site of Gitea or Forgejo, such as https://git.acme.example.' },
  {
    name: 'GITEA_TOKEN',
    description: 'An access token with the scopes write:issue, read:repository and read:user.',
    isKey: true,
  },
  { name: 'GITEA_TIMEOUT', description: 'How long one request to Gitea may take.', default: '30s' },
];

export const setupHint = 'For Gitea or Forgejo, set GITEA_URL and GITEA_TOKEN.';

export type GiteaSettings = ReturnType<typeof readGiteaSettings>;

export function readGiteaSettings(env: NodeJS.ProcessEnv) {
  const [address, token] = [env.GITEA_URL?.trim(), tokenIn(env, 'GITEA_TOKEN')];
  if (!address || !token) throw invalid(`GITEA_${address ? 'TOKEN' : 'URL'} is not set.`, setupHint);
  const site = baseOf(addressOf(address, 'GITEA_URL', 'https://git.acme.example')).replace(/\/api\/v1$/, '');
  return { site, token, timeoutMs: timeoutIn(env, 'GITEA_TIMEOUT') };
}

import { addressOf, baseOf, timeoutIn, tokenIn } from '../tracker/settings.ts';

export const githubSettings = [
  {
    name: 'GITHUB_TOKEN',
    description: 'A token that may read and write the issues and pull requests of the repository.',
    isKey: true,
  },
  { name: 'GITHUB_SERVER_URL', description: 'The site, for GitHub Enterprise.', default: 'https://github.com' },
  { name: 'GITHUB_API_URL', description: "The site's API, if it is not at the usual address." },
  { name: 'GITHUB_TIMEOUT', description: 'How long one request to GitHub may take.', default: '30s' },
];

export type GithubSettings = ReturnType<typeof readGithubSettings>;

export function readGithubSettings(env: NodeJS.ProcessEnv) {
  const address = (name: string): URL | undefined => {
    const given = env[name]?.trim();
    return given ? addressOf(given, name, 'https://github.acme.example') : undefined;
  };
  const api = address('GITHUB_API_URL');
  const site = address('GITHUB_SERVER_URL') ?? new URL(api?.origin.replace('//api.', '//') ?? 'https://github.com');
  // GitHub's own hosts have their API on a host beside them, and a company's server has it below a path.
  const isHosted = site.hostname === 'github.com' || site.hostname.endsWith('.ghe.com');
  const { GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: run } = env;
  return {
    site: site.origin,
    api: api ? baseOf(api) : isHosted ? `https://api.${site.host}` : `${site.origin}/api/v3`,
    token: tokenIn(env, 'GITHUB_TOKEN'),
    timeoutMs: timeoutIn(env, 'GITHUB_TIMEOUT'),
    workflowRun: repository && run ? `${site.origin}/${repository}/actions/runs/${run}` : undefined,
  };
}

import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { requireWebAddress } from './config.ts';

const config = (url: string): string => `version: 1

targets:
  app:
    url: ${url}
    # login: customer                  # the role of tests that name none
    # origins: [https://pay.example]   # others that the app sends a browser to
    # ignoreErrors: [/api/analytics]   # page errors and 5xx replies that fail no step

# logins:
#   customer:
#     test: logins/customer.md         # steps that may use {{secret:PASSWORD}}, from the environment
#     check: '"Sign out" is shown'

# variables:
#   email: customer@example.com        # {{email}} in any step

viewport: { width: 1280, height: 800 }
locale: en-US
timezone: UTC
timeout: 10m                           # for each test
`;

const firstTest = (path: string): string => `# Scenario: The app opens

1. Visit ${path}
2. Verify "Not Found" is not shown

<!--
Steps like these need no model:
  Click "Sign in"
  Type "Ann" into "Name"
  Verify "Welcome, Ann" is shown
With a model, write them as you would for a colleague:
  Put the cheapest product in the cart. The cart should then hold one item.
-->
`;

const appNotes = `# The app

<!--
Tell the model what a new tester would need to know: what the app is for, its own words for things,
and what must never be done in it. Other files in this folder are shown when they bear on a step.
-->
`;

/** Writes the files that a project starts with. Those that exist are kept as they are. */
export async function scaffold(projectDir: string, givenUrl: string): Promise<{ file: string; created: boolean }[]> {
  const url = requireWebAddress(givenUrl);
  const { pathname, search } = new URL(url);
  const files = {
    [existsSync(join(projectDir, 'qa/config.yml')) ? 'qa/config.yml' : 'qa/config.yaml']: config(url),
    'qa/tests/opens.md': firstTest(pathname.endsWith('/') ? '/' : pathname + search),
    'qa/knowledge/app.md': appNotes,
  };
  const results: { file: string; created: boolean }[] = [];
  for (const [file, text] of Object.entries(files)) {
    const path = join(projectDir, file);
    const created = !existsSync(path);
    await mkdir(dirname(path), { recursive: true });
    if (created) await writeFile(path, text, { flag: 'wx' });
    results.push({ file, created });
  }
  return results;
}

import { expect, test } from 'vitest';
import { cliSettings } from '../../cli/settings.ts';
import { modelSettings } from '../../llm/index.ts';
import { settings } from '../../server/settings.ts';
import { makeProject } from '../testing/project.ts';
import { trackerKeys, trackers } from '../tickets/trackers.ts';
import { readConfig } from './config.ts';
import { secretsForRun } from './named-secrets.ts';

test("no key among the product's settings or the config's models is a secret of a test", async () => {
  await using project = await makeProject({ 'qa/config.yaml': 'models: { big: { keyVariable: BIG_MODEL } }' });
  const all = [...settings, ...cliSettings, ...modelSettings, ...trackers.flatMap((kind) => kind.settings)].map(
    ({ name }) => name,
  );
  const keys = [...all.filter((name) => /(KEY|TOKEN)$/.test(name)), 'OPENAI_API_KEY', 'api_key', 'BIG_MODEL'];
  const env = Object.fromEntries([...keys, 'SHOP_KEY'].map((name) => [name, `value of ${name}`]));
  const secrets = secretsForRun(await readConfig(project.dir), env, trackerKeys);

  for (const name of keys) expect(() => secrets.load(name), name).toThrow('a key of baas itself');
  secrets.loadNamedIn(
    Object.keys(env)
      .map((name) => `{{secret:${name}}}`)
      .join(),
  );
  expect(secrets.byName).toEqual({ SHOP_KEY: 'value of SHOP_KEY' });
});

import { settings as serverSettings } from '../server/settings.ts';
import { CliError } from './errors.ts';
import { cliSettings } from './settings.ts';
import { note } from './terminal.ts';

/** Refuses a misspelt `BAAS_*` variable, which may have been meant to protect something, and names any other unknown one. */
export async function checkVariables(env: NodeJS.ProcessEnv): Promise<void> {
  const common = [...serverSettings, ...cliSettings].map(({ name }) => name);
  // The lists of known variables are slow to load, and seldom needed.
  if (Object.keys(env).every((name) => !/^BAAS_/i.test(name) || common.includes(name))) return;
  const [{ reviewVariables }, { installSettings }, { modelSettings }] = await Promise.all([
    import('../server/variable-names.ts'),
    import('../server/browser/install/install.ts'),
    import('../llm/index.ts'),
  ]);
  const known = [...common, ...[...installSettings, ...modelSettings].map(({ name }) => name)];
  const { mistakes, warnings } = reviewVariables(env, known);
  if (mistakes.length > 0)
    throw new CliError(mistakes.join(' '), 'docs/reference/configuration.md lists the settings.');
  for (const warning of warnings) note(`warning: ${warning}`);
}

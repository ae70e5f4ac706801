import { trackers, watchSettings } from '../../agent/index.ts';
import { cliSettings } from '../../cli/settings.ts';
import { modelSettings, proxySettings } from '../../llm/index.ts';
import { installSettings } from '../../server/browser/install/install.ts';
import { settings as serverSettings } from '../../server/index.ts';
import { generatedNotice, table, wrap } from './text.ts';

interface Setting {
  name: string;
  description: string;
  default?: string;
}

/** Every environment variable that BaaS reads, by heading. */
export const settingGroups: Record<string, readonly Setting[]> = {
  Server: serverSettings,
  Model: modelSettings,
  ...Object.fromEntries(trackers.map(({ name, settings }) => [name, settings])),
  Watch: watchSettings,
  Proxy: proxySettings,
  'Getting a browser': installSettings,
  'CLI and SDK': cliSettings,
};

export function envExample(): string {
  const groups = Object.entries(settingGroups).flatMap(([heading, settings]) => [
    `# ---- ${heading} ----`,
    ...settings.map(({ name, description, default: value = '' }) =>
      [...wrap(description, 110), `${name}=${value}`].map((line) => `# ${line}`).join('\n'),
    ),
  ]);
  const introduction = '# Copy this file to .env, and take the # off the settings that you change. None is required.';
  return `${[`${introduction}\n# ${generatedNotice}`, ...groups].join('\n\n')}\n`;
}

export function configurationPage(): string {
  const groups = Object.entries(settingGroups).map(([heading, settings]) => {
    const rows = settings.map(({ name, description, default: value }) => [
      `\`${name}\``,
      value ? `\`${value}\`` : '',
      description,
    ]);
    return `## ${heading}\n\n${table(['Variable', 'Default', 'Meaning'], rows)}`;
  });
  return `<!-- ${generatedNotice} -->

# Configuration

Settings are environment variables, and none is required. \`baas doctor\` checks them.

The \`baas\` command also reads \`.env\` in the current folder; [.env.example](../../.env.example) is one to copy. A flag wins
over the environment, and the environment over \`.env\`. The SDK reads only the environment.

| In \`.env\` | Meaning |
|---|---|
| \`NAME=text\`, \`export NAME=text\` | Space around the name and the text is dropped. A \`#\` after a space starts a comment. |
| \`NAME="text"\`, \`NAME='text'\` | The text as it stands, over several lines too. The only escape is \`\\"\`, and \`$\` is never expanded. |
| Any other line | Skipped, with a warning that gives its number. |
| Encoding | UTF-8 or UTF-16, with any line ends. Anything else is read as Windows-1252, with a warning. |

${groups.join('\n\n')}
`;
}

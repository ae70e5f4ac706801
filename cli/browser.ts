import { findBrowser } from '../server/browser/install/executable.ts';
import { installBrowser } from '../server/browser/install/install.ts';
import { note } from './terminal.ts';

/** The path of the browser that the settings lead to. If there is none, one is installed. */
export async function ensureBrowser({ headful, env }: { headful: boolean; env: NodeJS.ProcessEnv }): Promise<string> {
  const found = await findBrowser({ executable: env.BROWSER_EXECUTABLE, headful, env });
  if (found) return found.path;
  const { path } = await installBrowser({ headful, report: note, env });
  note(`Installed ${path}`);
  return path;
}

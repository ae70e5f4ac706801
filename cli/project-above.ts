import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { note } from './terminal.ts';

const commandsOfAProject = new Set(['qa', 'memory', 'knowledge', 'export', 'runs', 'digest']);

/** The project is the current folder. From a subfolder, a command would quietly begin a second one there. */
export function warnOfProjectAbove(command: Command): void {
  const name = (command.parent?.parent ? command.parent : command).name();
  if (!commandsOfAProject.has(name)) return;
  const here = process.cwd();
  const project = nearestProject(here);
  if (project === undefined || project === here) return;
  note(`warning: This is a subfolder of the QA project ${project}. Go there to use its config, memory and runs.`);
}

function nearestProject(folder: string): string | undefined {
  if (['config.yaml', 'config.yml'].some((name) => existsSync(join(folder, 'qa', name)))) return folder;
  return dirname(folder) === folder ? undefined : nearestProject(dirname(folder));
}

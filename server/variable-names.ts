import { misspelt } from './misspelt-name.ts';

const prefix = 'BAAS_';

/** Finds the `BAAS_*` variables that nothing reads. A mistake is one that was meant to be a known variable. */
export function reviewVariables(
  env: Readonly<Record<string, string | undefined>>,
  known: readonly string[],
): { mistakes: string[]; warnings: string[] } {
  const mistakes: string[] = [];
  const warnings: string[] = [];
  const bare = (name: string): string => name.replace(/^BAAS_/i, '');
  for (const [name, value] of Object.entries(env)) {
    if (!name.toUpperCase().startsWith(prefix) || !value?.trim() || isRead(name, known)) continue;
    const nearest = isServiceLink(name, value) ? undefined : misspelt(bare(name), known.map(bare));
    const meant = known.find((candidate) => bare(candidate) === nearest);
    if (meant) mistakes.push(`${name} is not a setting. Use ${meant}.`);
    else warnings.push(`${name} is not a setting, and is ignored.`);
  }
  return { mistakes, warnings };
}

function isRead(name: string, known: readonly string[]): boolean {
  return known.includes(process.platform === 'win32' ? name.toUpperCase() : name);
}

/** Kubernetes sets these for a service that is named baas. */
function isServiceLink(name: string, value: string): boolean {
  return name.endsWith('_PORT') && value.startsWith('tcp://');
}

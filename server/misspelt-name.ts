import { editDistance } from '../grammar/index.ts';

/** The name that `given` misspells, allowing for case, separators and a typo or two. */
export function misspelt(given: string, names: readonly string[]): string | undefined {
  const wanted = plain(given);
  const slips = wanted.length >= 8 ? 2 : wanted.length >= 4 ? 1 : 0;
  const [nearest] = names
    .filter((name) => Math.abs(plain(name).length - wanted.length) <= slips)
    .map((name) => ({ name, edits: editDistance(wanted, plain(name)) }))
    .sort((a, b) => a.edits - b.edits);
  return nearest && nearest.edits <= slips ? nearest.name : undefined;
}

/** Without case and separators. */
export function plain(name: string): string {
  return name
    .slice(0, 100)
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

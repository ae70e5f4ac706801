// Biome sees cycles between files but not between folders, and would need a rule of its own for each layer.
import { posix } from 'node:path';
import { agentLayers, agentRecord, allowed, faces, sdkClientUsers } from './layers.ts';

interface Import {
  from: string;
  to: string;
}

/** Enough for source that Biome has formatted. */
const relativeImport = /(?:\bfrom |\bimport\(|^import )'(\.[^']*)'/gm;

const isWithin = (path: string, place: string): boolean => path === place || path.startsWith(`${place}/`);

/** A sentence for each import that breaks a rule. `sources` holds each file's text by its path from the root. */
export function checkImports(sources: Map<string, string>): string[] {
  const imports = [...sources].flatMap(([from, text]) =>
    Array.from(text.matchAll(relativeImport), ([, path = '']) => ({ from, to: posix.join(from, '..', path) })),
  );
  const own = imports.filter(({ to }) => sources.has(to));
  const forbidden = own.flatMap((one) => {
    const reason = objectionTo(one);
    return reason ? `${one.from} imports ${one.to}, but ${reason}. See scripts/lint/layers.ts.` : [];
  });
  return [...forbidden, ...folderCycles(own)];
}

function objectionTo({ from, to }: Import): string | undefined {
  const [top = '', part = ''] = from.split('/');
  const [otherTop = '', otherPart = ''] = to.split('/');
  if (top === otherTop) return top === 'agent' && to !== agentRecord ? objectionInAgent(part, otherPart) : undefined;
  const places = allowed[top] ?? [];
  if (!places.some((place) => isWithin(to, place))) return `${top} may import ${places.join(', ') || 'nothing else'}`;
  const face = faces[otherTop];
  if (face && !face.includes(to)) return `${otherTop} is imported through ${face.join(', ')}`;
  if (top === 'agent' && to === 'sdk/index.ts' && !sdkClientUsers.some((place) => isWithin(from, place)))
    return `only ${sdkClientUsers.join(' and ')} use the SDK's client`;
  return undefined;
}

function objectionInAgent(part: string, otherPart: string): string | undefined {
  const layerOf = (name: string): number => agentLayers.findIndex((layer) => layer.includes(name));
  if (layerOf(part) < 0) return `agent/${part} has no layer`;
  return layerOf(otherPart) > layerOf(part) ? `${otherPart} is a higher layer than ${part}` : undefined;
}

/** Among folders with one parent, each with all that is below it. Imports of types count too. */
function folderCycles(imports: Import[]): string[] {
  const links = new Map<string, Map<string, Import>>();
  for (const one of imports) {
    const [ours, theirs] = [one.from.split('/').slice(0, -1), one.to.split('/').slice(0, -1)];
    const depth = ours.findIndex((name, index) => name !== theirs[index]) + 1;
    if (depth === 0 || depth > theirs.length) continue;
    const [folder, other] = [ours.slice(0, depth).join('/'), theirs.slice(0, depth).join('/')];
    links.set(folder, (links.get(folder) ?? new Map()).set(other, one));
  }

  const cycles: string[] = [];
  const done = new Set<string>();
  function visit(folder: string, way: { folder: string; by: Import }[]): void {
    const cycle = way.slice(way.findIndex((step) => step.folder === folder));
    if (cycle[0]?.folder === folder) {
      const ties = cycle.map(({ by }) => `${by.from} imports ${by.to}`).join(', and ');
      const names = cycle.map((step) => step.folder).join(' and ');
      cycles.push(`${names} import each other: ${ties}. Move what they share into a folder that imports neither.`);
    } else if (!done.has(folder)) {
      for (const [other, by] of links.get(folder) ?? []) visit(other, [...way, { folder, by }]);
      done.add(folder);
    }
  }
  for (const folder of links.keys()) visit(folder, []);
  return cycles;
}

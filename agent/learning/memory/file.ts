// The text of a memory file.
import { parse, stringify } from 'yaml';
import { isObject } from '../../../util/json.ts';
import { lettersOf } from '../../base/text.ts';
import { type Entry, entrySchema, memoryVersion } from './entry.ts';
import { migrated } from './migrations.ts';

// A file that lost its end could still be valid YAML, with fewer checks.
const endMark = '...';

export function serialize(entry: Entry): string {
  return `${stringify(entrySchema.parse(entry), { lineWidth: 0 })}${endMark}\n`;
}

export function deserialize(text: string): Entry {
  const data: unknown = parse(text, { logLevel: 'error' });
  if (isObject(data) && Number(data.version) > memoryVersion) throw new Error('a newer version of baas wrote it');
  const result = entrySchema.safeParse(migrated(data));
  if (!result.success) throw new Error(`"${result.error.issues[0]?.path.join('.') || 'version'}" is missing or wrong`);
  if (!isWhole(text)) throw new Error(`its last line, "${endMark}", is missing`);
  return result.data;
}

function isWhole(text: string): boolean {
  return text.trimEnd().endsWith(`\n${endMark}`);
}

/** What a step's file tells before it is parsed, which takes fifty times as long as to read it. */
export interface Glimpse {
  text: string;
  /** As it is written there, perhaps with quotes. */
  pattern: string;
  /** Those of the pattern itself. */
  letters: string;
}

/** On one line, with no escape, comment, tag or anchor. */
const plainPattern = /^pattern: +([^\s&*!][^\n\\#]*)\n(?=\S)/m;

/** Undefined for any other file than a whole one, in UTF-8, with a plain pattern. */
export function glimpseOf(text: string): Glimpse | undefined {
  const [, pattern] = plainPattern.exec(text) ?? [];
  if (!pattern || !isWhole(text) || text.includes('\ufffd')) return undefined;
  return { text, pattern, letters: lettersOf(pattern) };
}

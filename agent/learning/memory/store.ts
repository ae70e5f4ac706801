import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { describeError } from '../../base/errors.ts';
import { namesIn, readText, writeAtomically } from '../../base/files.ts';
import { isMapping } from '../../project/yaml-file.ts';
import { type Entry, entrySchema, idOf, memoryVersion, type PopupEntry, type StepEntry } from './entry.ts';
import { migrated } from './migrations.ts';

export type MemoryMode = 'read-write' | 'read-only' | 'off';

export interface MemoryOptions {
  mode?: MemoryMode;
  /** Told of files that cannot be read or written. */
  warn(message: string): void;
}

/**
 * What has worked before, one file for each step. A file is only ever replaced whole and never read back to be
 * changed, so parallel runs need no lock. What a read-only run learns lasts until it ends.
 */
export class Memory {
  /** By the name of their file, without its extension. */
  readonly entries = new Map<string, Entry>();
  /** The names of files that could not be read. */
  readonly damaged: string[] = [];
  readonly #folder: string;
  readonly #options: MemoryOptions;

  private constructor(folder: string, options: MemoryOptions) {
    this.#folder = folder;
    this.#options = options;
  }

  static async open(folder: string, options: MemoryOptions): Promise<Memory> {
    const memory = new Memory(folder, options);
    const files = options.mode === 'off' ? [] : await namesIn(folder);
    for (const file of files.filter((name) => name.endsWith('.yaml') && !name.startsWith('.')))
      await memory.#load(file.slice(0, -'.yaml'.length));
    return memory;
  }

  steps(): StepEntry[] {
    return [...this.entries.values()].filter((entry) => entry.kind === 'step');
  }

  stepsWorded(pattern: string): StepEntry[] {
    return this.steps().filter((entry) => entry.pattern === pattern);
  }

  popups(): PopupEntry[] {
    return [...this.entries.values()].filter((entry) => entry.kind === 'popup');
  }

  pathOf(id: string): string {
    return join(this.#folder, `${id}.yaml`);
  }

  async save(entry: Entry): Promise<void> {
    const id = idOf(entry);
    const known = this.entries.get(id);
    if (this.#options.mode === 'off' || (known && serialize(known) === serialize(entry))) return;
    this.entries.set(id, entry);
    await this.#write(() => writeAtomically(this.pathOf(id), serialize(entry)));
  }

  /** Saves the new form of an entry, which may be another file. */
  async replace(old: Entry, entry: Entry): Promise<void> {
    await this.save(entry);
    if (idOf(old) !== idOf(entry)) await this.#remove(this.#idsOf(old));
  }

  async drop(entry: Entry): Promise<void> {
    for (const id of this.#idsOf(entry)) await this.forget(id);
  }

  /** Forgets an entry with every other wording of it, from which it would only be learned again. Gives their ids. */
  async forget(id: string): Promise<string[]> {
    const ids = [id, ...this.kinOf(id)];
    await this.#remove(ids);
    return ids;
  }

  /** The ids of an entry's other wordings. */
  kinOf(id: string): string[] {
    const entry = this.entries.get(id);
    const isKin = (other: Entry): boolean =>
      entry?.kind === 'step' &&
      other.kind === 'step' &&
      other.pattern !== entry.pattern &&
      (other.sameAs ?? other.pattern) === (entry.sameAs ?? entry.pattern) &&
      other.page.route === entry.page.route;
    return [...this.entries].flatMap(([otherId, other]) => (isKin(other) ? otherId : []));
  }

  /** A file may have been renamed. */
  #idsOf(entry: Entry): string[] {
    return [...this.entries].flatMap(([id, known]) => (idOf(known) === idOf(entry) ? id : []));
  }

  async #remove(ids: string[]): Promise<void> {
    for (const id of ids) {
      this.entries.delete(id);
      await this.#write(() => rm(this.pathOf(id), { force: true }));
    }
  }

  async #write(change: () => Promise<void>): Promise<void> {
    if (this.#options.mode === 'read-only') return;
    await change().catch((error) => this.#options.warn(`Memory could not be changed: ${describeError(error)}`));
  }

  async #load(id: string): Promise<void> {
    try {
      this.entries.set(id, deserialize(await readText(this.pathOf(id))));
    } catch (error) {
      this.damaged.push(id);
      const [problem = ''] = describeError(error).split('\n');
      this.#options.warn(`Skipped the damaged memory file ${id}.yaml: ${problem.replace(/[:.]$/, '')}.`);
    }
  }
}

// A file that lost its end could still be valid YAML, with fewer checks.
const endMark = '...';

function serialize(entry: Entry): string {
  return `${stringify(entrySchema.parse(entry), { lineWidth: 0 })}${endMark}\n`;
}

function deserialize(text: string): Entry {
  const data: unknown = parse(text, { logLevel: 'error' });
  if (isMapping(data) && Number(data.version) > memoryVersion) throw new Error('a newer version of baas wrote it');
  const result = entrySchema.safeParse(migrated(data));
  if (!result.success) throw new Error(`"${result.error.issues[0]?.path.join('.') || 'version'}" is missing or wrong`);
  if (!text.trimEnd().endsWith(`\n${endMark}`)) throw new Error(`its last line, "${endMark}", is missing`);
  return result.data;
}

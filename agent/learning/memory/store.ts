import { readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../../../util/write-atomically.ts';
import { describeError } from '../../base/errors.ts';
import { namesIn, plainText, readText, requireMerged } from '../../base/files.ts';
import { lettersOf } from '../../base/text.ts';
import { type Entry, idOf, type PopupEntry, type StepEntry } from './entry.ts';
import { deserialize, type Glimpse, glimpseOf, serialize } from './file.ts';

export type MemoryMode = 'read-write' | 'read-only' | 'off';

export interface MemoryOptions {
  mode?: MemoryMode;
  /** Told of files that cannot be read or written. */
  warn(message: string): void;
}

/**
 * What has worked before, one file for each step. A file is only ever replaced whole and never read back to be
 * changed, so parallel runs need no lock. What a read-only run learns lasts until it ends.
 * A step's file is parsed when it is first asked for, so a run pays for the steps that it uses.
 */
export class Memory {
  readonly #parsed = new Map<string, Entry>();
  readonly #unparsed = new Map<string, Glimpse>();
  readonly #damaged: string[] = [];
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

  /** All of them, by the name of their file without its extension. */
  get entries(): ReadonlyMap<string, Entry> {
    this.#parseWhere(() => true);
    return this.#parsed;
  }

  /** The names of all files that cannot be read. */
  get damaged(): string[] {
    this.#parseWhere(() => true);
    return this.#damaged.toSorted();
  }

  /** `mayServe` spares the parsing of files that are of no use. Their steps may be given all the same. */
  steps(mayServe: (file: Glimpse) => boolean = () => true): StepEntry[] {
    this.#parseWhere(mayServe);
    return [...this.#parsed.values()].filter((entry) => entry.kind === 'step');
  }

  stepsWorded(pattern: string): StepEntry[] {
    const wanted = lettersOf(pattern);
    return this.steps(({ letters }) => letters === wanted).filter((entry) => entry.pattern === pattern);
  }

  /** False if no check reads the page as it was before an action. */
  get mayComparePages(): boolean {
    const isParsedOne = this.steps(() => false).some(({ checks }) => checks.some(({ before }) => before));
    return isParsedOne || [...this.#unparsed.values()].some(({ text }) => text.includes(' before:'));
  }

  /** A popup has no pattern, so its file is parsed at once. */
  popups(): PopupEntry[] {
    return [...this.#parsed.values()].filter((entry) => entry.kind === 'popup');
  }

  /** What is kept in the file that this entry would be saved to. */
  inPlaceOf(entry: Entry): Entry | undefined {
    const id = idOf(entry);
    this.#parseWhere((_file, other) => other === id);
    return this.#parsed.get(id);
  }

  pathOf(id: string): string {
    return join(this.#folder, `${id}.yaml`);
  }

  async save(entry: Entry): Promise<void> {
    const id = idOf(entry);
    const known = this.inPlaceOf(entry);
    if (this.#options.mode === 'off' || (known && serialize(known) === serialize(entry))) return;
    this.#parsed.set(id, entry);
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
    if (entry.kind === 'step') this.stepsWorded(entry.pattern);
    return [...this.#parsed].flatMap(([id, known]) => (idOf(known) === idOf(entry) ? id : []));
  }

  async #remove(ids: string[]): Promise<void> {
    for (const id of ids) {
      this.#parsed.delete(id);
      await this.#write(() => rm(this.pathOf(id), { force: true }));
    }
  }

  async #write(change: () => Promise<void>): Promise<void> {
    if (this.#options.mode === 'read-only') return;
    await change().catch((error) => this.#options.warn(`Memory could not be changed: ${describeError(error)}`));
  }

  async #load(id: string): Promise<void> {
    const path = this.pathOf(id);
    try {
      // Thousands of small files are read several times as fast without promises.
      const glimpse = glimpseOf(readFileSync(path, 'utf8'));
      if (glimpse) this.#unparsed.set(id, glimpse);
      else this.#parsed.set(id, deserialize(await readText(path)));
    } catch (error) {
      this.#skip(id, error);
    }
  }

  #parseWhere(isWanted: (file: Glimpse, id: string) => boolean): void {
    for (const [id, file] of this.#unparsed) {
      if (!isWanted(file, id)) continue;
      this.#unparsed.delete(id);
      try {
        requireMerged(this.pathOf(id), file.text);
        this.#parsed.set(id, deserialize(plainText(file.text)));
      } catch (error) {
        this.#skip(id, error);
      }
    }
  }

  #skip(id: string, error: unknown): void {
    this.#damaged.push(id);
    const [problem = ''] = describeError(error).split('\n');
    this.#options.warn(`Skipped the damaged memory file ${id}.yaml: ${problem.replace(/[:.]$/, '')}.`);
  }
}

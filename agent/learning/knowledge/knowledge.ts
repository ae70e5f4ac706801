import { join } from 'node:path';
import { namesIn, readText, readTextIfAny } from '../../base/files.ts';
import { unique } from '../../base/text.ts';
import { knowledgeFolder } from '../../project/products.ts';
import type { MemoryMode } from '../memory/store.ts';
import { passagesOf, sectionsOf } from './documents.ts';
import { placeOf } from './layout.ts';
import { damaged, type Learned, type Lesson, parseLearned } from './learned.ts';
import { type Procedure, proceduresIn } from './procedures.ts';
import { createSearch, fitting, type Search } from './relevance.ts';

const lessonsShown = 6;
const passagesShown = 3;

/** The description of the app and its policies bear on every step. */
const generalNote = /^(app|polic(y|ies))\b/i;

type Note = { file: string; text: string };

export interface KnowledgeOptions {
  product?: string;
  /** All that the config names. Their folders are no part of the product without a name. */
  products: string[];
  /** `off` leaves out what was learned. */
  mode?: MemoryMode;
  warn(message: string): void;
}

/**
 * What is known of one product. `text` and `brief` give only what the user wrote, since checks may take their
 * expected values from them. What was learned or imported is for guiding actions, and has methods of its own.
 */
export class Knowledge {
  /** By their ids. */
  readonly learned = new Map<string, Learned>();
  readonly #notes: Note[] = [];
  readonly #documents: string[] = [];
  readonly #written: Procedure[] = [];
  #searchNotes?: Search<Note>;
  #searchPassages?: Search<string>;

  static async open(projectDir: string, { product, products, mode, warn }: KnowledgeOptions): Promise<Knowledge> {
    const knowledge = new Knowledge();
    const folder = knowledgeFolder(projectDir);
    for (const id of await namesIn(folder, { recursive: true })) {
      const place = placeOf(id, products);
      if (!place || place.product !== product || (place.kind === 'learned' && mode === 'off')) continue;
      if (place.kind === 'learned') {
        const learned = await readText(join(folder, id)).then(parseLearned, damaged);
        if (learned.kind === 'damaged') warn(`Skipped the damaged file qa/knowledge/${id}: ${learned.problem}.`);
        else knowledge.learned.set(id, learned);
      } else if (place.kind === 'document') knowledge.#documents.push((await readTextIfAny(join(folder, id))) ?? '');
      else {
        const text = await readText(join(folder, id));
        knowledge.#notes.push(...sectionsOf(text).map((section) => ({ file: place.file, text: section.text })));
        knowledge.#written.push(...proceduresIn(text, `qa/knowledge/${id}`, warn));
      }
    }
    return knowledge;
  }

  get lessons(): (Lesson & { id: string })[] {
    return [...this.learned].flatMap(([id, one]) => (one.kind === 'procedure' ? [] : { ...one, id }));
  }

  /** The user's own come first. */
  get procedures(): Procedure[] {
    const learned = [...this.learned.values()].filter((one) => one.kind === 'procedure');
    return [...this.#written, ...learned.map(({ name, variants }) => ({ name, variants, isLearned: true }))];
  }

  get text(): string {
    return this.#notes.map(({ text }) => text).join('\n\n');
  }

  /** As much as fits: the general notes, then those that share most words with the topic. */
  brief(topic: string, maxChars: number): string {
    this.#searchNotes ??= createSearch(this.#notes, ({ file, text }) => `${file} ${text}`);
    const ranked = unique([...this.#searchNotes(topic), ...this.#notes]);
    // No one note may crowd out all the others.
    const shown = ({ text }: Note): string =>
      text.length > maxChars / 2 ? `${text.slice(0, maxChars / 2)} […]` : text;
    const inOrder = unique([...ranked.filter(({ file }) => generalNote.test(file)), ...ranked]);
    const chosen = new Set(fitting(inOrder.map(shown), maxChars));
    return this.#notes.flatMap((note) => (chosen.delete(shown(note)) ? shown(note) : [])).join('\n\n');
  }

  /**
   * Those with the step's words first, then those of its page and its test, then any others that there is room for.
   * A lesson that tells where something is helps most when the step words it differently.
   */
  lessonsFor(about: { step: string; test?: string; page?: string; kind?: Lesson['kind'] }): Lesson[] {
    const lessons = this.lessons.filter(({ kind }) => kind === (about.kind ?? kind));
    const search = createSearch(lessons, ({ text }) => text);
    const all = unique([...search(about.step), ...lessons.filter(({ kind }) => kind === 'caution'), ...lessons]);
    const near = all.filter(({ source, page }) => source.test === about.test || (page && page === about.page));
    return unique([...search(about.step, { closeOnly: true }), ...near, ...all]).slice(0, lessonsShown);
  }

  /** The passages of the app's documentation that are about a topic. */
  documentation(topic: string, maxChars: number): string {
    this.#searchPassages ??= createSearch(this.#documents.flatMap(passagesOf), (passage) => passage);
    return fitting(this.#searchPassages(topic, { closeOnly: true }).slice(0, passagesShown), maxChars).join('\n\n');
  }
}

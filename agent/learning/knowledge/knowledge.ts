import { join } from 'node:path';
import { namesIn, readText } from '../../base/files.ts';
import { knowledgeFolder } from '../../project/products.ts';
import { stemsOf } from '../../tests/words/language.ts';
import type { MemoryMode } from '../memory/store.ts';
import { passagesOf } from './documents.ts';
import { placeOf } from './layout.ts';
import { type Learned, type Lesson, parseLearned, problemOf } from './learned.ts';
import { type Procedure, proceduresIn } from './procedures.ts';
import { fitting, ranked } from './relevance.ts';

const lessonsShown = 6;
const passagesShown = 3;

interface Note {
  file: string;
  text: string;
  /** The description of the app and its policies bear on every step. */
  isGeneral: boolean;
}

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
 * expected values from them. What was learned or taken in is for guiding actions, and has methods of its own.
 */
export class Knowledge {
  /** By their ids. */
  readonly learned = new Map<string, Learned>();
  readonly #notes: Note[] = [];
  readonly #documents: string[] = [];
  readonly #written: Procedure[] = [];

  static async open(projectDir: string, { product, products, mode, warn }: KnowledgeOptions): Promise<Knowledge> {
    const knowledge = new Knowledge();
    const folder = knowledgeFolder(projectDir);
    for (const id of await namesIn(folder, { recursive: true })) {
      const place = placeOf(id, products);
      if (!place || place.product !== product || (place.kind === 'learned' && mode === 'off')) continue;
      if (place.kind === 'learned') {
        try {
          knowledge.learned.set(id, parseLearned(await readText(join(folder, id))));
        } catch (error) {
          warn(`Skipped the damaged file qa/knowledge/${id}: ${problemOf(error)}.`);
        }
        continue;
      }
      const text = await readText(join(folder, id));
      if (place.kind === 'document') knowledge.#documents.push(text);
      else {
        knowledge.#addNotes(place.file, text);
        knowledge.#written.push(...proceduresIn(text, `qa/knowledge/${id}`, warn));
      }
    }
    return knowledge;
  }

  #addNotes(file: string, markdown: string): void {
    const sections = markdown.replace(/<!--[\s\S]*?-->/g, '').split(/^(?=#{1,3} )/m);
    for (const text of sections.map((section) => section.trim())) {
      if (text.replace(/^#.*/, '') !== '')
        this.#notes.push({ file, text, isGeneral: /^(app|polic(y|ies))\b/i.test(file) });
    }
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
    const wanted = stemsOf(topic);
    const relevance = ({ file, text, isGeneral }: Note): number =>
      [...stemsOf(`${file} ${text}`)].filter((stem) => wanted.has(stem)).length + (isGeneral ? 1000 : 0);
    const chosen = new Map<Note, string>();
    let room = maxChars;
    for (const note of this.#notes.toSorted((a, b) => relevance(b) - relevance(a))) {
      // No one note may crowd out all the others.
      const text = note.text.length > maxChars / 2 ? `${note.text.slice(0, maxChars / 2)} […]` : note.text;
      if (text.length > room) continue;
      chosen.set(note, text);
      room -= text.length;
    }
    return this.#notes.flatMap((note) => chosen.get(note) ?? []).join('\n\n');
  }

  /** The few that bear on a step: those with its words first, then those of its page and of its test. */
  lessonsFor({ step, test, page }: { step: string; test?: string; page?: string }): Lesson[] {
    const lessons = [...this.learned.values()].filter((one) => one.kind !== 'procedure');
    const isNear = (lesson: Lesson): boolean => lesson.source.test === test || (!!page && lesson.page === page);
    const withWords = (least: number): Lesson[] => ranked(lessons, ({ text }) => text, step, least);
    const near = lessons.filter((lesson) => lesson.kind === 'caution' && isNear(lesson));
    return [...new Set([...withWords(2), ...withWords(1).filter(isNear), ...near, ...withWords(1)])].slice(
      0,
      lessonsShown,
    );
  }

  /** The passages of the app's documentation that are about a topic. */
  documentation(topic: string, maxChars: number): string {
    const passages = ranked(this.#documents.flatMap(passagesOf), (passage) => passage, topic, 2);
    return fitting(passages.slice(0, passagesShown), maxChars).join('\n\n');
  }
}

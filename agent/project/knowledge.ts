import { join } from 'node:path';
import { stemsOf } from '../words/language.ts';
import { namesIn, readText } from './text-file.ts';

interface Note {
  file: string;
  text: string;
  /** The description of the app and its policies bear on every step. */
  isGeneral: boolean;
}

/** What the user has written about their app, in `qa/knowledge/`. */
export class Knowledge {
  readonly #notes: Note[];

  private constructor(notes: Note[]) {
    this.#notes = notes;
  }

  static async open(folder: string): Promise<Knowledge> {
    const notes: Note[] = [];
    for (const file of await namesIn(folder, { recursive: true })) {
      if (!/\.(md|markdown|txt)$/i.test(file)) continue;
      const sections = (await readText(join(folder, file))).replace(/<!--[\s\S]*?-->/g, '').split(/^(?=#{1,3} )/m);
      for (const text of sections.map((section) => section.trim())) {
        if (text.replace(/^#.*/, '') !== '') notes.push({ file, text, isGeneral: /^(app|polic(y|ies))\b/i.test(file) });
      }
    }
    return new Knowledge(notes);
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
}

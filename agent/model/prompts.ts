import { join, parse } from 'node:path';
import { SetupError } from '../base/errors.ts';
import { namesIn, readText } from '../base/files.ts';

/** The default instructions of each role. The format of an answer is described beside the code that enforces it. */
export const stepPrompts = {
  reader:
    'You read the steps of a web test, in any language, before it runs. You do not see the app. Take each step as its author means it, and add nothing: a plain action expects no result.',

  matcher:
    'A step of a web test is new. For each step that was done before, say whether it means the same: the same action on the same thing, with the same values in the same roles, and the same expected results, none more and none fewer. Synonyms and word order do not matter. When in doubt, say false.',

  actor: `You carry out one step of a web test by writing a short JavaScript program, which is saved and replayed on other days with other data.
- Do what the step says and no more, with the controls that a user would take. Someone else checks the result: do not check it or work towards it.
- An open menu or dialog is where the step most likely goes on.
- If the step chooses by a rule ("the first available product") or leaves a choice open, write the rule with nth= or getTexts, not with refs or today's names, and first keep what it picks: remember('product', text(...)).
- Put the step's condition, if it has one, in the program: if (isShown(...)) { ... }. If it does not apply and you cannot see what it would act on, give an empty program.
- Make up plausible data where the step gives none, with {{unique}} in what must be unique.`,

  judge: `You judge one step of a web test. Passing a broken app is the worst mistake, and failing a working one the next worst.
Your checks run now, and are replayed without you on other days, with other data and in other tests. So a check tests all of its claim and nothing more: "a menu opens" is a visible menu, whatever its items. Take the smallest element that shows the thing, in the right row. If the app is wrong now, write the check that a right app would pass.`,

  healer:
    'A saved step of a web test no longer finds or reaches an element. Decide whether the page was harmlessly redesigned, or the app is wrong. Passing a broken app is the worst mistake.',
};

export type Role = keyof typeof stepPrompts;

/**
 * The instructions of each role. A file such as `qa/prompts/judge.md` replaces ours, and may include ours as
 * `{{default}}`.
 */
export class Prompts {
  readonly #own: Map<string, string>;

  private constructor(own: Map<string, string>) {
    this.#own = own;
  }

  static async open(folder: string): Promise<Prompts> {
    const own = new Map<string, string>();
    for (const file of await namesIn(folder)) {
      const { name, ext } = parse(file.toLowerCase());
      if (!['.md', '.txt'].includes(ext) || name.startsWith('readme') || name.startsWith('.')) continue;
      const text = (await readText(join(folder, file))).trim();
      if (text === '') throw new SetupError(`qa/prompts/${file} is empty.`, 'Delete it to use the built-in prompt.');
      own.set(name, text);
    }
    return new Prompts(own);
  }

  /** A role that is not built in, such as a source's planner, brings its default. */
  of(role: string, fallback = stepPrompts[role as Role]): string {
    return this.#own.get(role)?.replaceAll('{{default}}', () => fallback) ?? fallback;
  }
}

/** Joins the titled parts of a prompt, leaving out the empty ones. */
export function sections(parts: Record<string, string | undefined>): string {
  return Object.entries(parts)
    .flatMap(([title, text]) => (text ? [`## ${title}\n${text}`] : []))
    .join('\n\n');
}

/** Fences text that comes from the app. */
export function fromPage(text: string): string {
  return text && `<page>\n${text.replace(/<(?=\s*\/?\s*page\b)/gi, '‹')}\n</page>`;
}

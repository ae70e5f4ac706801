import { digitsOf } from '../../base/text.ts';
import { ancestors, descendants, frameRoles, type PageNode } from '../../driver/snapshot.ts';
import { quoted } from '../draft.ts';
import { placeOf, shapeOf } from './frontier.ts';
import type { Candidate } from './prove.ts';
import type { SurveyedPage } from './survey.ts';

/** One test for each kind of page: that it opens, and shows a text of its own. Its effects cover the rest. */
export function smokeTests(pages: SurveyedPage[]): Candidate[] {
  const tests = new Map<string, Candidate>();
  for (const { path, login, page } of pages) {
    const text = ownText(
      page,
      pages.filter((other) => shapeOf(other.path) !== shapeOf(path)),
    );
    // Each record has a heading of its own, and one record is enough.
    const key = `${placeOf(path)} ${digitsOf(path.split('?')[0] ?? '').length > 0 ? '' : text}`;
    if (!text || tests.has(key)) continue;
    const byText = `The page ${quoted(text)}`;
    const isTaken = [...tests.values()].some(({ name }) => name.startsWith(byText));
    const subject = path === '/' ? 'The first page' : `${byText}${isTaken ? ` at ${path}` : ''}`;
    const name = `${subject} opens${login === 'none' ? '' : ` for ${login}`}`;
    tests.set(key, {
      name,
      login,
      steps: [{ action: `Visit ${quoted(path)}` }, { action: `Verify ${quoted(text)} is shown` }],
    });
  }
  return [...tests.values()];
}

/** A heading, or else a text, with no number that may change: the one that the fewest other pages have. */
function ownText(page: PageNode, others: SurveyedPage[]): string | undefined {
  const isSteady = ({ name }: PageNode): boolean =>
    name.length > 1 && name.length < 80 && digitsOf(name).length === 0 && !/\{\{|<secret>/.test(name);
  const content = descendants(page).filter(
    (node) => isSteady(node) && !ancestors(node).some(({ role }) => frameRoles.has(role)),
  );
  const elsewhere = others.map((other) => new Set(descendants(other.page).map(({ role, name }) => role + name)));
  const spread = ({ role, name }: PageNode): number => elsewhere.filter((names) => names.has(role + name)).length;
  const rarest = (role: string): PageNode | undefined =>
    content.filter((node) => node.role === role).sort((a, b) => spread(a) - spread(b))[0];
  return (rarest('heading') ?? rarest('text') ?? rarest('paragraph'))?.name;
}

import { StepFailure } from '../base/failure.ts';
import { fold } from '../base/text.ts';
import { descendants, isControl, type PageNode } from '../driver/snapshot.ts';
import { describeMissing } from '../step/failure-text.ts';
import type { Step } from '../step/step.ts';
import type { Region } from '../tests/words/built-in.ts';

/** The selector of a part of the page, or nothing for all of it. A heading names the element that it stands in. */
export async function selectorOf(step: Step, region: Region): Promise<string | undefined> {
  const { driver, values } = step.context;
  const name = region.name && values.resolve(region.name);
  if (name === undefined && region.role === undefined) return undefined;
  const { page } = await driver.look();
  const quoted = JSON.stringify(name);
  const named = descendants(page).filter((node) => name !== undefined && fold(node.name) === fold(name));
  const byRole = (fits: (node: PageNode) => boolean): string[] =>
    named.filter(fits).map(({ role }) => `role=${role}[name=${quoted}]`);
  const candidates =
    name === undefined
      ? [`role=${region.role}`]
      : [
          ...byRole((node) => node.children.length > 0 && node.role !== 'heading' && !isControl(node)),
          ...byRole(({ role }) => role === 'heading').map((heading) => `${heading} >> xpath=ancestor::*[*[2]][1]`),
          ...byRole(({ role }) => role !== 'text'),
          name,
        ];
  const matches = await driver.find(candidates);
  const at = matches.findIndex((found) => found.length > 0);
  const what = name === undefined ? `${region.role}` : `region ${quoted}`;
  if (at < 0) throw new StepFailure('CONTROL_MISSING', describeMissing(page, what, name ?? ''));
  if (matches[at]?.length === 1) return candidates[at];
  throw new StepFailure('ELEMENT_UNCERTAIN', `The page has more than one ${what}.`, 'Quote its name, or a selector.');
}

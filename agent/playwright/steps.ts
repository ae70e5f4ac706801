// The steps of a test as calls of `test.step`.
import { squash } from '../base/text.ts';
import { declares, outline, stringLiteral } from '../code/outline.ts';
import type { ScriptPart, ScriptStep } from '../results/record.ts';
import { locatorSource } from './locators.ts';
import { mailStepSource } from './mail.ts';
import { block, literalSource, Untranslatable } from './text.ts';
import { needsRetrying, type Scope, translate } from './translate.ts';

export interface StepSetting extends Omit<Scope, 'page'> {
  /** The variable of each browser's page. */
  pages: string[];
  ignoreRegions: string[];
  warn(message: string): void;
}

export function stepsSource(steps: ScriptStep[], setting: StepSetting): string[] {
  const declarations: string[] = [];
  /** For each browser, the lines that come just before its last action. */
  const beforeAction = new Map<number, string[]>();

  function linesOf({ program, checks, ...part }: ScriptPart, browser: number, isChecked: boolean): string[][] {
    const page = setting.pages[browser] ?? 'page';
    const scope = { ...setting, page };
    const [before, lines]: [string[], string[]] = [[], []];
    const region = (selector?: string): string | undefined => selector && locatorSource(page, selector);
    if (part.mail) lines.push(mailStepSource(part.mail));
    if (part.ownProgram !== undefined) return [[translate(part.ownProgram, scope), `await settled(${page});`]];
    if (part.picture) {
      const mask = [
        ...setting.ignoreRegions.map(region),
        `${page}.locator('time')`,
        `${page}.getByText(values.unique)`,
      ];
      const options = `{ ${part.picture.selector ? '' : 'fullPage: true, '}mask: [${mask.join(', ')}] }`;
      setting.warn(`Playwright keeps its own picture of "${part.picture.name}". Take it with --update-snapshots.`);
      return [
        [
          `await expect(${region(part.picture.selector) ?? page}).toHaveScreenshot(${stringLiteral(`${part.picture.name}.png`)}, ${options});`,
        ],
      ];
    }
    if (part.audit) {
      const { selector, ...rules } = part.audit;
      return [
        [
          `expect(await violationsOf(${region(selector) ?? `${page}.locator('html')`}, ${literalSource(rules)})).toEqual([]);`,
        ],
      ];
    }
    if (program) {
      beforeAction.set(browser, before);
      lines.push(translate(program, scope));
      if (part.opensTab) lines.push(`${page} = await newestTab(${page});`);
    }
    // A toast may be gone by the time that the page has settled.
    const ordered = checks.toSorted((a, b) => Number(isOfToast(b.code)) - Number(isOfToast(a.code)));
    let isSettled = !program || (!isChecked && outline(program).calls.every(({ name }) => name === 'fill'));
    for (const { claim, code, before: earlier } of part.mail ? [] : ordered) {
      if (!isSettled && !isOfToast(code)) lines.push(`await settled(${page});`);
      isSettled ||= !isOfToast(code);
      if (!code) {
        setting.warn(`Left out, since only a model can judge it: ${squash(claim)}`);
        lines.push(`// Not checked, since only a model can judge it: ${squash(claim)}`);
        continue;
      }
      const name = `before${declarations.length + 1}`;
      if (earlier) {
        declarations.push(`let ${name};`);
        beforeAction.get(browser)?.push(`${name} = ${translate(earlier, scope)};`);
      }
      const body = translate(code, { ...scope, renamed: earlier ? { before: name } : {} });
      lines.push(
        needsRetrying(code) || declares(code) ? block('await expect(async () => {', [body], '}).toPass();') : body,
      );
    }
    return [before, isSettled ? lines : [...lines, `await settled(${page});`]];
  }

  const bodies = steps.map(({ text, browser, parts }): string[][] => {
    try {
      return parts.flatMap((part) => linesOf(part, browser, part.checks.length > 0));
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      setting.warn(`The step "${squash(text)}" is marked fixme, since ${error.message}.`);
      const original = parts.flatMap(({ program, ownProgram, checks }) => [
        ownProgram ?? program,
        ...checks.map(({ code }) => code),
      ]);
      const comments = original
        .flatMap((code) => code.split(/[\n\r\u2028\u2029]/))
        .filter(Boolean)
        .map((line) => `// ${line}`);
      return [[`test.fixme(true, ${stringLiteral(`Write this step by hand: ${error.message}.`)});`, ...comments]];
    }
  });
  const calls = steps.map(({ text }, index) =>
    block(`await test.step(${stringLiteral(text)}, async () => {`, bodies[index]?.flat() ?? [], '});'),
  );
  return [...declarations, ...calls];
}

function isOfToast(code: string): boolean {
  return outline(code).names.has('assertAppeared');
}

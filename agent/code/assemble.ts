import type { Json } from '../../sdk/index.ts';
import { quote } from '../../sdk/index.ts';
import { selectorParts } from '../driver/select.ts';
import type { Site } from '../project/site.ts';
import type { Commands } from './commands.ts';
import { type Call, edit, outline, stringLiteral } from './outline.ts';
import { compile } from './placeholders.ts';

/** A check, with what its `before` expression gave. */
export interface ReadyCheck {
  code: string;
  before?: Json;
}

function withOption(code: string, calls: Call[], option: string): string {
  const edits = calls.map(({ start, end }) => {
    const needsComma = !/[(,]\s*$/.test(code.slice(start, end - 1));
    return { start: end - 1, end: end - 1, text: `${needsComma ? ', ' : ''}'${option}'` };
  });
  return edit(code, edits);
}

/** A page may take longer to load than an element to appear. */
export function actionSource(code: string, site: Site): string {
  const loads = outline(code).calls.filter(({ name }) => /^(navigate|reload|goBack|goForward)$/.test(name));
  return compile(withOption(code, loads, 'timeout:30s'), site);
}

/** The selector of a check that holds when nothing matches. */
export function absentSelector({ name, args: [selector, count] }: Call): string | undefined {
  const isAbsence = name === 'assertHidden' || (name === 'assertCount' && count?.value === 0);
  return isAbsence ? String(selector?.value ?? '') : undefined;
}

/** Made so that it cannot hold merely because what it looks into is gone. */
export function checkSource({ code, before }: ReadyCheck, site: Site): string {
  const { calls } = outline(code);
  const scopes = calls.flatMap((call) => {
    const selector = absentSelector(call);
    if (selector === undefined) return [];
    const scope = selectorParts(selector).slice(0, -1).join(' >> ');
    return [
      scope ? `qaTexts(${stringLiteral(scope)});` : "assertThat(text('body').trim() !== '', 'The page is blank');",
    ];
  });
  const lists = calls
    .filter(({ name }) => name === 'getTexts')
    .map(({ start }) => ({ start, end: start + 'getTexts'.length, text: 'qaTexts' }));
  const body = compile([...scopes, edit(code, lists)].join('\n'), site);
  return before === undefined ? body : `const before = ${quote(before)};\n${body}`;
}

/** The check as it is tried before the action: once, without waiting. */
export function probeSource(check: ReadyCheck, site: Site, commands: Commands): string {
  const source = checkSource(check, site);
  const waits = ({ name }: Call): boolean =>
    /^(assert(?!That)|qaTexts)/.test(name) ||
    (commands.kindOf(name) !== undefined && !/^(assertThat|getSecret)$/.test(name));
  return withOption(source, outline(source).calls.filter(waits), 'timeout:0');
}

/** In a function, so that its variables do not hide commands from later messages. */
export function scoped(source: string): string {
  return `(() => {\n${source}\n})();`;
}

// Turns a step's program and checks into what the server runs.
import { type Call, callSource, edit, outline, statementsOf, stringLiteral } from './outline.ts';
import { compile, type Dialect } from './placeholders.ts';
import { selectorParts } from './selectors.ts';

/** A check as memory holds it. */
export interface Check {
  claim: string;
  /** Ends in an assertion. Empty for a check that the model judges from a screenshot. */
  code: string;
  /** An expression that is read from the page as it was before the action, and given to `code` as `before`. */
  before?: string;
}

/** The name of the server's copy of the page as it was before the last action. */
export const copyBefore = 'before';

function withOption(code: string, applies: (name: string) => boolean, option: string): string {
  const calls = outline(code).calls.filter(({ name }) => applies(name));
  const edits = calls.map(({ args, end }) => {
    const at = args.at(-1)?.end;
    // The span of an argument in parentheses ends before they do.
    const needsComma = at !== undefined && !code.slice(at, end).includes(',');
    return { start: end - 1, end: end - 1, text: `${needsComma ? ', ' : ''}'${option}'` };
  });
  return edit(code, edits);
}

function withoutWaiting(code: string, { commands }: Dialect): string {
  return withOption(code, (name) => commands.waits(name) || name === 'qaTexts', 'timeout:0');
}

/**
 * A page may take longer to load than an element to appear. And an app may read a field only on blur, so a click is
 * held for as long as a person would hold it.
 */
function statementSource(code: string, dialect: Dialect, mayLeaveField: boolean): string {
  const { commands } = dialect;
  const patient = withOption(code, (name) => commands.has(name, 'navigates'), 'timeout:30s');
  return compile(
    withOption(
      patient,
      (name) => mayLeaveField && commands.has(name, 'clicks') && commands.takes(name, 'holdWhileBusy'),
      'holdWhileBusy:120ms',
    ),
    dialect,
  );
}

/**
 * One for each statement. An app may answer one field by drawing its form again, which would wipe what the next was
 * given meanwhile. A click does not wait so, since it may be meant to cancel what is under way.
 */
export function actionSources(program: string, dialect: Dialect, { mayLeaveField = true } = {}): string[] {
  const { commands } = dialect;
  return statementsOf(program).map((statement, index) => {
    const waits = index > 0 && commands.acts(statement) && !commands.triggers(statement);
    return `${waits ? 'qaCatchUp(); ' : ''}${statementSource(statement, dialect, mayLeaveField)}`;
  });
}

/** Asserts that the container exists, since an absence check would also pass if the whole container were gone. */
function guardOf({ name, args: [selector, count] }: Call): string[] {
  if (name !== 'assertHidden' && !(name === 'assertCount' && count?.value === 0)) return [];
  const scope = selectorParts(String(selector?.value ?? '')).slice(0, -1);
  return [scope.length > 0 ? callSource('qaTexts', scope.join(' >> ')) : 'qaNotBlank();'];
}

export function beforeSource(before: string, dialect: Dialect): string {
  return `qaOnCopy(${stringLiteral(copyBefore)}, () => (${withoutWaiting(compile(before, dialect), dialect)}))`;
}

/** A check's code, guarded so that it fails when its container is gone. `wrap` changes how its body is run. */
export function checkSource(
  { code, before }: Pick<Check, 'code' | 'before'>,
  dialect: Dialect,
  wrap = (body: string): string => body,
): string {
  const { calls } = outline(code);
  const lists = calls
    .filter(({ name }) => name === 'getTexts')
    .map(({ start }) => ({ start, end: start + 'getTexts'.length, text: 'qaTexts' }));
  const body = wrap(compile([...calls.flatMap(guardOf), edit(code, lists)].join('\n'), dialect));
  return before === undefined ? body : `const before = ${beforeSource(before, dialect)};\n${body}`;
}

/** Runs after a check has held, so that illegible text, such as white on white, does not satisfy it. */
export function readableSource({ code }: Check, dialect: Dialect): string {
  const { commands } = dialect;
  const strings = commands.stringsIn(code);
  const calls = outline(code).calls.filter(
    ({ name, args }) => commands.has(name, 'seesText') && !args.some(({ value }) => value === false),
  );
  const guards = calls.flatMap(({ args }) => {
    const given = (role: string): string | undefined =>
      strings.find((one) => one.role === role && args.some(({ start, end }) => start === one.start && end === one.end))
        ?.value;
    const [selector, text] = [given('selector'), given('expected')];
    return selector || text ? `\n${callSource('assertReadable', selector ?? 'body', text ?? '')}` : [];
  });
  return compile(guards.join(''), dialect);
}

/** An expression for whether a check holds just now, without waiting. */
export function probeSource(check: Check, dialect: Dialect): string {
  return `qaHolds(() => {\n${checkSource(check, dialect, (body) => withoutWaiting(body, dialect))}\n})`;
}

/** An expression for whether a check holds on a copy of a page, after `alteration`. It is null if there is no such copy. */
export function trialSource(check: Check, dialect: Dialect, copy: string, alteration = ''): string {
  const onCopy = (body: string): string =>
    `return qaOnCopy(${stringLiteral(copy)}, () => {\n${compile(alteration, dialect)}\nreturn qaHolds(() => {\n${withoutWaiting(body, dialect)}\n});\n});`;
  return `qaTry(() => {\n${checkSource(check, dialect, onCopy)}\n})`;
}

/** Wraps code in a function, so that its variables do not shadow commands in later messages. */
export function scoped(source: string): string {
  return `(() => {\n${source}\n})();`;
}

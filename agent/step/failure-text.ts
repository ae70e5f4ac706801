// The server's account of a failure, as a tester would put it: by what the page has, and not by which selector missed.
import { StepFailure } from '../base/failure.ts';
import { clip, fold, likeness, withoutDigits, wordsOf } from '../base/text.ts';
import { isRef, roleIn, selectorParts, textsOf } from '../code/selectors.ts';
import type { Stop } from '../driver/driver.ts';
import { descendants, describeNode, isControl, nodeByRef, type PageNode, textOf } from '../driver/snapshot.ts';
import type { Step } from './step.ts';

const leastLikeness = 0.4;

/** The element may be there under another locator. */
export function isLost({ code, actual, command }: Stop): boolean {
  const isMissed = code === 'ELEMENT_NOT_FOUND' || code === 'AMBIGUOUS_SELECTOR' || code === 'STALE_REF';
  return isMissed || (command === 'assertCount' && actual === 0);
}

/** The page would not do, or did not show, what it should. Any other fault is the program's own. */
export function isFinding({ code }: Stop): boolean {
  return ['ASSERTION_FAILED', 'ELEMENT_NOT_READY', 'ACTION_REJECTED', 'STEP_TIMEOUT'].includes(code);
}

/** Ends the step when a program stopped for a reason that no other program would get past. */
export function endIfNotTheProgramsFault({ code, command, message, detail = message, hint }: Stop): void {
  if (code === 'NAVIGATION_FAILED') throw new StepFailure('APP_UNAVAILABLE', `The app is not available: ${detail}`);
  if (code === 'URL_BLOCKED') throw new StepFailure('ORIGIN_BLOCKED', detail);
  if (code === 'PAGE_CRASHED' || code === 'PROGRAM_TIMEOUT' || code === 'CANCELLED' || command === 'openCopy')
    throw new StepFailure('BROWSER_FAILED', message, hint);
}

function closest<Item>(items: Item[], textFor: (item: Item) => string, wanted: string): Item | undefined {
  // Half of the score ignores digits, so that "Total 5" is close to "Total 12".
  const score = (text: string): number =>
    (likeness(text, wanted) +
      likeness(withoutDigits(text).replaceAll('#', '0'), withoutDigits(wanted).replaceAll('#', '0'))) /
    2;
  const [best] = items.map((item) => ({ item, score: score(textFor(item)) })).sort((a, b) => b.score - a.score);
  return best && best.score >= leastLikeness ? best.item : undefined;
}

/** The line, or pair of neighbouring lines, that is most like a text. */
function closestText(page: PageNode, wanted: string): string | undefined {
  const lines = descendants(page).flatMap((node) => (node.children.length === 0 && textOf(node)) || []);
  const holder = lines.find((line) => fold(line).includes(fold(wanted)));
  const texts = [...lines, ...lines.slice(1).map((line, index) => `${lines[index]} ${line}`)];
  // Likeness forgives word order, but a label's amount is the one after it.
  const alike = texts.filter((text) => wordsOf(text)[0] === wordsOf(wanted)[0]);
  const found = holder ?? closest(alike, String, wanted) ?? closest(texts, String, wanted);
  return found && clip(found, 200);
}

/** Says that something is missing, and what the page has instead. */
export function describeMissing(page: PageNode, what: string, name: string): string {
  const named = descendants(page).filter((node) => node.name !== '');
  const other =
    closest(named.filter(isControl), (node) => node.name, name) ?? closest(named, (node) => node.name, name);
  if (other && describeNode(other) === what) return `The page has no ${what} where the step used to find one.`;
  const heading = named.find(({ role }) => role === 'heading');
  const instead = other
    ? ` The closest is ${clip(describeNode(other), 120)}.`
    : heading
      ? ` It is headed "${heading.name}".`
      : '';
  return `The page has no ${what}.${instead}`;
}

/** `known` is what each locator found when the step was learned. */
export function describeStop(step: Step, stop: Stop, known: Record<string, string> = {}): string {
  const { code, command, selector = '', expected, actual, obstacle, detail = stop.message } = stop;
  const { page } = step.view;
  const [first = '', ...inner] = selectorParts(selector);
  const byRef =
    isRef(first) && inner.length === 0 ? nodeByRef(step.before.page, first.slice('ref='.length)) : undefined;
  const words = textsOf(selector).reverse();
  const named = [roleIn(selector), words.map((text) => `"${text}"`).join(' in ')].filter(Boolean).join(' ');
  const element = byRef
    ? describeNode(byRef)
    : (known[selector] ?? (named || 'element where this step used to find one'));

  if (code === 'ELEMENT_NOT_FOUND' || code === 'STALE_REF')
    return describeMissing(page, element, words[0] ?? known[selector] ?? '');
  if (code === 'AMBIGUOUS_SELECTOR') return `The page has more than one ${element}.`;
  if (obstacle === 'covered' || obstacle === 'disabled' || obstacle === 'hidden' || obstacle === 'readonly')
    return `The ${element} is ${obstacle}.`;
  const isAboutThePage = selectorParts(selector).at(-1) === 'body' && typeof expected === 'string';
  if (isAboutThePage && command === 'assertNoText') return `"${expected}" is shown.`;
  if (isAboutThePage && command === 'assertText') {
    const nearest = closestText(page, expected);
    return `"${expected}" is not shown.${nearest ? ` The closest text is "${nearest}".` : ''}`;
  }
  if (command === 'assertHidden') return `The page shows the ${element}.`;
  if (command === 'assertNoText') return `The page shows ${JSON.stringify(actual)}.`;
  const hasValues = actual !== undefined && expected !== undefined && typeof expected !== 'boolean';
  if (hasValues) return `In place of ${JSON.stringify(expected)}, the page has ${JSON.stringify(actual)}.`;
  const [account = ''] = detail.split(' (context deadline exceeded');
  return account.charAt(0).toUpperCase() + account.slice(1) + (account.endsWith('.') ? '' : '.');
}

/** The failure of a check, which is also written into its record. */
export function checkFailure(step: Step, claim: string, stop: Stop): StepFailure {
  const account = describeStop(step, stop);
  const record = step.record.checks.find(({ outcome }) => outcome === 'failed');
  if (record) record.message = account;
  const isLiteral = account.startsWith(`"${stop.expected}" is`);
  if (record && isLiteral) record.actual = closestText(step.view.page, String(stop.expected)) ?? record.actual;
  // What is said of a text that the claim quotes already holds the claim.
  const repeatsClaim = isLiteral && step.context.values.resolve(claim).includes(`${stop.expected}"`);
  return new StepFailure(
    'CHECK_FAILED',
    repeatsClaim ? account : `Expected: ${claim}${claim.endsWith('.') ? '' : '.'} ${account}`,
  );
}

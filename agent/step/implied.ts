// What a step expects implicitly: that its control does something, and that it arrives where it says it goes.
import { StepFailure } from '../base/failure.ts';
import { lettersOf } from '../base/text.ts';
import { metDeadControl, neededNothing } from '../checks/change.ts';
import { descendants, describeNode, liesIn } from '../driver/snapshot.ts';
import { literalCheck } from '../tests/words/literal.ts';
import { type Claim, claimOf, type Phase } from '../tests/words/reading.ts';
import { literalParts } from './literal.ts';
import { readingOf } from './reader.ts';
import { entriesFor } from './recall.ts';
import { effectOf, type Step } from './step.ts';

/** An app may answer from a timer, long after the page has come to rest. */
const patienceMs = [500, 2_000];

/** The claim that must hold for an action to be skipped. */
export function needless(action: string): Claim {
  return claimOf(`There is no need to do this, as it is so already: ${action}`, 'unchanged');
}

/** For a click that did nothing. What its step quotes is the name of its control, and no value to look for. */
export function nothingToDo(action: string): Claim {
  return { ...needless(action), values: [] };
}

/**
 * Whether the next step puts this one's result in words for the judge. Its check must then show a change, which is
 * firmer than the judge's word that there was nothing to do.
 */
async function isJudgedNext({ context, next }: Step): Promise<boolean> {
  if (!next || !context.model.isAvailable || literalParts(next)) return false;
  const [entry] = entriesFor(next);
  return entry ? entry.program === '' : (await readingOf(next)).phases[0]?.action === undefined;
}

/** Whether the step's click brought no change, request, focus, download or copy. */
export async function didNothing(step: Step): Promise<boolean> {
  const { action } = step;
  const { driver } = step.context;
  const next = step.next?.source;
  // A test may try a control to show that it does nothing.
  if (!action || literalCheck(next?.action ?? next?.expected ?? '')?.mayHaveHeld) return false;
  const isStill = (): boolean => {
    const { hasReacted, appeared, download, tabs } = driver.view;
    const effect = effectOf({ ...action, after: driver.view }, driver.commands);
    const isQuiet = !hasReacted && appeared.length === 0 && !download && tabs.length === action.before.tabs.length;
    const isButton = action.acts.length === 1 && metDeadControl(effect) && !neededNothing(effect);
    const hasRequested = driver.activity.current.network.some(
      ({ sequence }) => sequence > (action.windows[0]?.[0] ?? 0),
    );
    return isQuiet && isButton && !hasRequested;
  };
  if (!isStill() || (await isJudgedNext(step))) return false;
  for (const pause of patienceMs) if (isStill()) await driver.look(pause);
  return isStill();
}

export function deadControl({ action }: Step): StepFailure {
  const node = action?.acts[0]?.node;
  const control = node ? `The ${describeNode(node)}` : 'The control';
  return new StepFailure('CONTROL_DEAD', `${control} did nothing: the page did not change, and sent no request.`);
}

/** Whether the page is the named place. A link to that place counts only if it is marked as current. */
function isAt({ view, context }: Step, place: string): boolean {
  const wanted = lettersOf(context.values.resolve(place));
  return descendants(view.page).some(
    (node) =>
      lettersOf(node.name + node.value).includes(wanted) &&
      (node.states.current || node.role === 'heading' || !liesIn(node, ['link', 'row', 'listitem', 'navigation'])),
  );
}

/** For an action that expects nothing. The judge is asked only where the page itself leaves a doubt. */
export async function impliedClaims(step: Step, { action, optional, goesTo, claims }: Phase): Promise<Claim[]> {
  if (action === undefined || optional || claims.length > 0) return [];
  if (goesTo && !isAt(step, goesTo) && !(await isJudgedNext(step)))
    return [{ text: `The app is now where this leads: ${action}`, kind: 'unchanged', values: [] }];
  return (await didNothing(step)) ? [nothingToDo(action)] : [];
}

// Gathers what was seen of a step, for its effects to be recorded or compared.
import type { NetworkRequest } from '../../sdk/protocol.ts';
import { unique } from '../base/text.ts';
import { replaceValue } from '../code/placeholders.ts';
import { isPosition, selectorParts, textsOf } from '../code/selectors.ts';
import { openDialog, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { Facts } from '../effects/effects.ts';
import { linesOf } from '../effects/lines.ts';
import type { Action } from './context.ts';
import type { Step } from './step.ts';

/** `firstAction` is the place of the step's first in the history, and `opening` the requests from before it. */
export function factsOf(step: Step, firstAction: number, opening: NetworkRequest[]): Facts {
  const { driver, history, values, limits, test } = step.context;
  const { site, activity, commands, view: after } = driver;
  const { program } = step.record;
  const own = history.actions.slice(firstAction);
  const ignored = [...limits.ignoreErrors, ...limits.ignoreRequests].map((part) => part.toLowerCase());
  const isIgnored = (text: string): boolean => ignored.some((part) => text.toLowerCase().includes(part));
  // Of the opening, only the assets count for the step.
  const assets = opening.filter(({ type }) => !['xhr', 'fetch', 'document'].includes(type));
  const requests = [...assets, ...activity.current.network]
    .filter(
      ({ method, url, status }) =>
        site.owns(url) && !isIgnored(`${method} ${site.pathOf(url)} answered ${status} ${url}`),
    )
    .sort((a, b) => a.sequence - b.sequence);
  const windows = own.flatMap((action) => action.windows);
  const varying = Object.entries(values.all()).filter(([, value]) => value.length > 2);
  const inputsOf = (actions: Action[]): string[] =>
    unique(actions.flatMap(({ inputs }) => inputs.map((input) => values.resolve(input)))).filter(
      ({ length }) => length > 2,
    );
  const visit = own.length > 0 ? lastVisitOf(after, history.actions) : [];
  return {
    ...{ site, after, requests },
    before: own[0]?.before ?? step.before,
    settled: own.at(-1)?.settled ?? after,
    start: visit.some(({ loadedPage }) => loadedPage) ? undefined : visit[0]?.before,
    lastVisit: visit.some(mayDestroy) ? visit[0]?.before : undefined,
    behind: history.actions.slice(0, firstAction + 1).findLast(({ before }) => !openDialog(before.page))?.before,
    sinceWrite: history.actions
      .slice(history.actions.findLastIndex(({ wroteToServer }) => wroteToServer) + 1)
      .map(({ before }) => before),
    isFirst: step.number === 1,
    acts: own.flatMap(({ acts }) => acts),
    ignoredRequests: activity.current.network.filter(
      (request) => site.owns(request.url) && !requests.includes(request),
    ),
    hasTriggered: windows.length > 0,
    hasWritten: own.some(({ wroteToServer }) => wroteToServer),
    hasEdited: hasEdited(step, firstAction),
    caused: new Set(
      requests.flatMap(({ sequence }) =>
        windows.some(([from, to]) => sequence > from && sequence <= to) ? sequence : [],
      ),
    ),
    announced: new Set(history.actions.slice(0, firstAction).flatMap(announcedBy)),
    typed: inputsOf(history.actions),
    entered: inputsOf(lastForm(history.actions)),
    words: `${step.text}\n${program}`,
    testWords: step.testWords,
    allSteps: test.steps.map(({ action }) => action ?? '').join('\n'),
    choosesByRule: commands.selectorsIn(program).some(isByPosition) || program.includes('getTexts('),
    isExpected: isIgnored,
    named: (text) =>
      varying.reduce((named, [name, value]) => replaceValue(named, value, `{{${name}}}`, { anywhere: true }), text),
  };
}

/** Whether a field that was typed into since the last write had held something else. */
function hasEdited({ context }: Step, firstAction: number): boolean | undefined {
  const { history, driver, values } = context;
  const lastWrite = history.actions.slice(0, firstAction).findLastIndex(({ wroteToServer }) => wroteToServer);
  const edits = history.actions
    .slice(lastWrite + 1)
    .flatMap((action) =>
      action.acts
        .filter(({ command, locator }) => locator && driver.commands.has(command, 'types'))
        .map(({ node }) => node),
    );
  const typed = history.actions.flatMap(({ inputs }) => inputs.map((input) => values.resolve(input)));
  const held = (field: PageNode): string =>
    field.value || (field.children.find(({ states }) => states.selected)?.name ?? '');
  return edits.length === 0 ? undefined : edits.some((field) => !field || !typed.includes(held(field)));
}

/** The actions that filled in the latest form: back from the last that typed, to the write before it. */
function lastForm(actions: Action[]): Action[] {
  const typing = actions.slice(0, actions.findLastIndex(({ inputs }) => inputs.length > 0) + 1);
  return typing.slice(typing.slice(0, -1).findLastIndex(({ wroteToServer }) => wroteToServer) + 1);
}

/** Without a write or a click on a record, what goes from a page was only filtered or folded away. */
function mayDestroy({ wroteToServer, acts }: Action): boolean {
  return wroteToServer || acts.some(({ node }) => node?.role !== 'link' && node && recordOf(node));
}

/** The actions since the page was last seen. */
function lastVisitOf({ url, page }: View, actions: Action[]): Action[] {
  const address = (one: string): string => (one.includes('#/') ? one : (one.split('#')[0] ?? ''));
  const last = actions.at(-1);
  const isHere = (one: string): boolean =>
    address(one) === address(url) || (last?.wroteToServer === true && onlyAddsParameters(address(one), address(url)));
  const index = actions.findLastIndex(({ before }) => isHere(before.url) && !openDialog(before.page));
  return index >= 0 && !openDialog(page) ? actions.slice(index) : [];
}

/** As the redirect after a write may, with `?saved=1`. */
function onlyAddsParameters(earlier: string, later: string): boolean {
  return later.startsWith(earlier + (earlier.includes('?') ? '&' : '?'));
}

/** What a write or a click on the same page brought may be a message that goes by itself. */
function announcedBy({ before, after, wroteToServer }: Action): string[] {
  if (!wroteToServer && before.url !== after.url) return [];
  const had = new Set(linesOf(before).map(({ name }) => name));
  return linesOf(after).flatMap(({ name }) => (had.has(name) ? [] : name));
}

/** The first of two links that are both called "Edit" is no choice. */
function isByPosition(selector: string): boolean {
  return selectorParts(selector).some(
    (part, at, parts) => isPosition(part) && textsOf(parts[at - 1] ?? '').length === 0,
  );
}

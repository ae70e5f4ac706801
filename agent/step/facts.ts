// Gathers what was seen of a step, for its effects to be recorded or compared.
import type { NetworkRequest } from '../../sdk/protocol.ts';
import { replaceValue } from '../code/placeholders.ts';
import { isPosition, selectorParts, textsOf } from '../code/selectors.ts';
import { openDialog, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { Facts } from '../effects/effects.ts';
import { linesOf } from '../effects/lines.ts';
import type { Action } from './context.ts';
import type { Step } from './step.ts';

/** `firstAction` is the place of the step's first in the history, and `opening` what loaded before the test began. */
export function factsOf(step: Step, firstAction: number, opening: NetworkRequest[]): Facts {
  const { driver, history, values, limits } = step.context;
  const { site, activity, commands, view: after } = driver;
  const { program } = step.record;
  const own = history.actions.slice(firstAction);
  const ignored = [...limits.ignoreErrors, ...limits.ignoreRequests].map((part) => part.toLowerCase());
  const isIgnored = (text: string): boolean => ignored.some((part) => text.toLowerCase().includes(part));
  const requests = [...opening, ...activity.current.network]
    .filter(
      ({ method, url, status }) =>
        site.owns(url) && !isIgnored(`${method} ${site.pathOf(url)} answered ${status} ${url}`),
    )
    .sort((a, b) => a.sequence - b.sequence);
  const windows = own.flatMap((action) => action.windows);
  const varying = Object.entries(values.all()).filter(([, value]) => value.length > 2);
  const programs = [...history.finished.map(({ routine }) => routine.program), program];
  return {
    ...{ site, after, requests },
    before: own[0]?.before ?? step.before,
    lastVisit: own.length > 0 ? lastVisitOf(after, history.actions) : undefined,
    isFirst: step.number === 1,
    acts: own.flatMap(({ acts }) => acts),
    ignoredRequests: activity.current.network.filter(
      (request) => site.owns(request.url) && !requests.includes(request),
    ),
    hasTriggered: windows.length > 0,
    hasEdited: hasEdited(step, firstAction),
    caused: new Set(
      requests.flatMap(({ sequence }) =>
        windows.some(([from, to]) => sequence > from && sequence <= to) ? sequence : [],
      ),
    ),
    announced: new Set(history.actions.slice(0, firstAction).flatMap(announcedBy)),
    typed: programs
      .flatMap((code) => commands.stringsIn(code))
      .flatMap(({ value, role }) => (role === 'input' && value.length > 2 ? values.resolve(value) : [])),
    words: `${step.text}\n${program}`,
    testWords: step.testWords,
    choosesByRule: commands.selectorsIn(program).some(isByPosition) || program.includes('getTexts('),
    isExpected: isIgnored,
    named: (text) =>
      varying.reduce((named, [name, value]) => replaceValue(named, value, `{{${name}}}`, { anywhere: true }), text),
  };
}

/** Whether a field that was typed into since the last write had held something else. */
function hasEdited({ context, record }: Step, firstAction: number): boolean | undefined {
  const { history, driver, values } = context;
  const lastWrite = history.actions.slice(0, firstAction).findLastIndex(({ wroteToServer }) => wroteToServer);
  const edits = history.actions
    .slice(lastWrite + 1)
    .flatMap((action) =>
      action.acts
        .filter(({ command, locator }) => locator && driver.commands.has(command, 'types'))
        .map(({ node }) => node),
    );
  const programs = [...history.finished.map(({ routine }) => routine.program), record.program];
  const typed = programs
    .flatMap((code) => driver.commands.stringsIn(code))
    .flatMap(({ value, role }) => (role === 'input' ? values.resolve(value) : []));
  const held = (field: PageNode): string =>
    field.value || (field.children.find(({ states }) => states.selected)?.name ?? '');
  return edits.length === 0 ? undefined : edits.some((field) => !field || !typed.includes(held(field)));
}

/** Without a write or a click on a record, what goes from a page was only filtered or folded away. */
function lastVisitOf({ url, page }: View, actions: Action[]): View | undefined {
  const address = (one: string): string => (one.includes('#/') ? one : (one.split('#')[0] ?? ''));
  const index = actions.findLastIndex(({ before }) => address(before.url) === address(url) && !openDialog(before.page));
  const mayDestroy = ({ wroteToServer, acts }: Action): boolean =>
    wroteToServer || acts.some(({ node }) => node?.role !== 'link' && node && recordOf(node));
  return index >= 0 && !openDialog(page) && actions.slice(index).some(mayDestroy) ? actions[index]?.before : undefined;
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

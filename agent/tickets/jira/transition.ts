import { wordsOf } from '../../base/text.ts';
import type { JiraSettings } from './settings.ts';
import type { Status, Transition } from './shapes.ts';

// Won't Do and its like are in the category `done` too, under any name and in any language. So without a configured
// name, a status has to be one that is known to mean success.
const meansDone =
  /^(qa |test )?(done|closed|resolved|fixed|verified|tested|passed|accepted|approved|completed?|finished|released|shipped|delivered|ready (for|to) (release|deploy(ment)?|production)|fertig|erledigt|geschlossen|behoben|terminée?\(?e?\)?|fermée?|résolue?|corrigé|hecho|listo|finalizad[oa]|cerrad[oa]|resuelt[oa]|concluído|resolvido|fatto|completat[oa]|gereed|klaar|gotowe|готово|完了|完成|已完成|완료)$/;
const meansDropped =
  /won ?t|\b(not|no|cannot|can t|dup(e|licated?)?|invalid|incomplete|unresolved|stale|fail(ed)?|expired|moved|void|spam|drop|skip|inactive)\b|abort|ignor|trash|works for me|cancel|reject|declin|abandon|obsolete|discard|withdr[ae]w|defer|supersed|archiv|dismiss|dropped|unreproduc|out of scope|(as|by) design|as (intended|expected)|duplik|duplicad|doublon|abgelehnt|abgebrochen|verworfen|\bnicht\b|annul|rejet|rechaz/;

/** In the name of a transition. Several may lead to Closed, and only their names tell what for. */
const successStems = 'done close resolve fix verif pass accept approve complete finish release ship deliver'.split(' ');
const saysSuccess = (name: string): boolean =>
  wordsOf(name).some((word) => successStems.some((stem) => word.startsWith(stem)));

/** A move, or why there is none, in words that can follow "because". */
export type Decision = { transition: Transition; fields?: object } | { why: string };

const fold = (name: string): string =>
  name
    .toLowerCase()
    .replace(/['’\s_-]+/g, ' ')
    .replace(/^[^\p{L}]+|[^\p{L})]+$/gu, '');

const isDone = ({ statusCategory }: Status): boolean => statusCategory?.key === 'done';

const drops = ({ name, to }: Transition): boolean => [name, to.name].some((one) => meansDropped.test(fold(one)));

export function chooseDone(offered: Transition[], now: Status | undefined, settings: JiraSettings): Decision {
  const { doneStatus } = settings;
  if (now && isDone(now) && (!doneStatus || meansDropped.test(fold(now.name)))) return { why: 'it is closed already' };
  if (now && doneStatus && fold(now.name) === fold(doneStatus)) return { why: 'it is there already' };
  const named = doneStatus
    ? offered.filter((one) => isCalled(doneStatus, one))
    : offered.filter(({ to }) => isDone(to) && meansDone.test(fold(to.name)));
  const safe = named.filter((one) => !drops(one));
  const statuses = [...new Set(safe.map(({ to }) => to.name))];
  if (statuses.length > 1) return { why: `${statuses.join(' and ')} could each be meant. Set JIRA_DONE_STATUS` };
  const sure = safe.filter(({ name, to }) => saysSuccess(fold(name)) || fold(name) === fold(to.name));
  const names = [...new Set(safe.map(({ name }) => `"${name}"`))];
  if (sure.length === 0 && names.length > 1)
    return { why: `${names.join(' and ')} each lead to ${statuses[0]}. Set JIRA_DONE_STATUS to the right one` };
  if (safe.length > 0) return firstPossible(sure.length > 0 ? sure : safe, settings.resolution);
  if (doneStatus && named.length > 0) return { why: `"${doneStatus}" (JIRA_DONE_STATUS) does not mean a success` };
  return doneStatus
    ? noneOf(offered, `to "${doneStatus}" (JIRA_DONE_STATUS)`)
    : noneOf(offered, 'to a status that surely means done', '. Set JIRA_DONE_STATUS if one of these does');
}

export function chooseFailed(offered: Transition[], now: Status | undefined, wanted: string): Decision {
  if (now && fold(now.name) === fold(wanted)) return { why: 'it is there already' };
  const named = offered.filter((one) => isCalled(wanted, one));
  const open = named.filter(({ to }) => !isDone(to));
  if (open.length > 0) return firstPossible(open);
  if (named.length > 0) return { why: `"${wanted}" (JIRA_FAILED_STATUS) would close a ticket that has failed` };
  return noneOf(offered, `to "${wanted}" (JIRA_FAILED_STATUS)`);
}

function isCalled(wanted: string, { id, name, to }: Transition): boolean {
  return id === wanted || [name, to.name].some((one) => fold(one) !== '' && fold(one) === fold(wanted));
}

function noneOf(offered: Transition[], where: string, advice = ''): Decision {
  if (offered.length === 0) return { why: 'Jira offers no transition. The account may lack "Transition issues"' };
  const names = [...new Set(offered.map(({ to }) => to.name))].join(', ');
  return { why: `no transition leads ${where}. Jira offers: ${names}${advice}` };
}

function firstPossible(transitions: Transition[], resolution?: string): Decision {
  const decisions = transitions.map((one) => withFields(one, resolution));
  return decisions.find((one) => 'transition' in one) ?? decisions[0] ?? { why: 'there is no transition' };
}

function withFields(transition: Transition, wanted: string | undefined): Decision {
  const { resolution, ...others } = transition.fields;
  const needed = Object.entries(others).filter(([, { required, hasDefaultValue }]) => required && !hasDefaultValue);
  if (needed.length > 0) {
    const names = needed.map(([id, { name = id }]) => name).join(', ');
    return { why: `"${transition.name}" needs a person to fill in ${names}` };
  }
  if (!resolution || !isDone(transition.to)) return { transition };
  const allowed = resolution.allowedValues ?? [];
  const chosen = allowed
    .filter(({ name = '' }) => !meansDropped.test(fold(name)))
    .find(({ name = '' }) => (wanted ? fold(name) === fold(wanted) : meansDone.test(fold(name))));
  if (chosen) return { transition, fields: { resolution: chosen.id ? { id: chosen.id } : { name: chosen.name } } };
  // Jira's default could be any resolution, Won't Do too.
  if (!wanted && !resolution.required && !resolution.hasDefaultValue) return { transition };
  const names = allowed.map(({ name }) => name).join(', ');
  return { why: `none of the resolutions surely means done: ${names}. Set JIRA_RESOLUTION to one that does` };
}

import { isSameRun } from '../tracker/same-run.ts';
import type { Mark, Report, TrackedTicket, Tracker } from '../tracker/tracker.ts';
import type { Jira } from './client.ts';
import { connectJira } from './connect.ts';
import { markOf, runProperty } from './own-marks.ts';
import { hasField, readTicket } from './read-ticket.ts';
import { markupOf } from './rich-text/write.ts';
import { requireJiraSettings } from './settings.ts';
import type { JiraComment } from './shapes.ts';
import { chooseDone, chooseFailed } from './transition.ts';

/** Jira's limit is 32,767 unless an administrator has lowered it. This counts the markup or JSON as well. */
const maxCommentSize = 30_000;

export async function jiraTracker(env: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<Tracker> {
  const jira = await connectJira(requireJiraSettings(env), signal);
  return {
    site: jira.deployment.site,
    linkTo: (key) => jira.linkTo(key),
    check: () => check(jira),
    search: (jql) => jira.search(jql),
    read: (key) => read(jira, key),
  };
}

async function check(jira: Jira): Promise<string> {
  const { site, api, isCloud, account = "the token's account" } = jira.deployment;
  const lacks = await jira.missingPermissions();
  const lacking = `lacks ${lacks.join(', ')} in every project`;
  // A run goes on without the others, and says so in its comment.
  if (lacks.includes('BROWSE_PROJECTS') || lacks.includes('ADD_COMMENTS'))
    throw new Error(`At ${site}, ${account} ${lacking}. Ask an administrator of Jira for that.`);
  const accepted = `accepted the ${api.startsWith(site) ? 'credentials' : 'scoped token'} of ${account}`;
  return `Jira ${isCloud ? 'Cloud' : 'Data Center'} at ${site} ${accepted}${lacks[0] ? `, which ${lacking}` : ''}.`;
}

async function read(jira: Jira, wanted: string): Promise<TrackedTicket> {
  const { settings } = jira.deployment;
  const { criteriaField, failedStatus } = settings;
  const { ticket, issue, comments } = await readTicket(jira, wanted);
  const { key, fields } = issue;
  const reportOf = ({ id, created }: JiraComment, mark: Mark): Report => ({
    ...{ id, ...mark, date: created, isEditable: true },
    url: `${jira.linkTo(key)}?focusedCommentId=${id}`,
  });
  const lacksField = criteriaField && !hasField(issue, criteriaField);
  return {
    ticket,
    status: fields.status?.name ?? 'as it is',
    labels: fields.labels ?? [],
    isClosed: fields.status?.statusCategory?.key === 'done',
    reports: comments.flatMap((comment) => {
      const mark = markOf(comment);
      return mark ? reportOf(comment, mark) : [];
    }),
    warnings: lacksField ? [`${key} has no field "${criteriaField}" (JIRA_CRITERIA_FIELD).`] : [],
    fits: (blocks) => JSON.stringify(jira.render(blocks.map(markupOf))).length <= maxCommentSize,
    async comment(mark, given, earlier) {
      const blocks = given.map(markupOf);
      const properties = [runProperty(mark)];
      // A service desk would otherwise show the comment to its customer.
      if (fields.project?.projectTypeKey === 'service_desk')
        properties.push({ key: 'sd.public.comment', value: { internal: true } });
      if (earlier) return jira.editComment(key, earlier.id, blocks, properties).then(() => earlier);
      const isOurs = (comment: JiraComment): boolean => isSameRun(markOf(comment), mark);
      return reportOf(await jira.addComment(key, { blocks, properties }, isOurs), mark);
    },
    async attach(file) {
      const earlier = fields.attachment?.find(({ filename }) => filename === file.name);
      return { name: file.name, url: jira.linkToFile(earlier ?? (await jira.attach(key, file))) };
    },
    movesWhen: failedStatus ? ['passed', 'failed'] : ['passed'],
    async planMove(outcome) {
      const offered = await jira.transitions(key);
      const decision =
        outcome === 'failed' && failedStatus
          ? chooseFailed(offered, fields.status, failedStatus)
          : chooseDone(offered, fields.status, settings);
      if ('why' in decision) return decision;
      return { to: decision.transition.to.name, make: () => jira.move(key, decision.transition, decision.fields) };
    },
  };
}

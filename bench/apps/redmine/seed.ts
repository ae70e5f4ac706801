import { appPassword } from '../packaged-app.ts';
import type { Send } from './install.ts';

// The ids of Redmine's default data, and of the users in the order in which they are made.
export const tracker = { bug: 1, feature: 2, support: 3 };
export const priority = { normal: 2, high: 3, urgent: 4 };
export const role = { manager: 3, developer: 4 };
const user = { manager: 5, developer: 6 };
const closed = 5;
export const development = 9;

const issues: [subject: string, tracker: number, priority: number, description: string][] = [
  ['Checkout button overlaps the footer', tracker.bug, priority.high, 'Seen on small laptops.'],
  ['Add a newsletter sign-up', tracker.feature, priority.normal, 'One field, in the footer.'],
  ['Broken link on the pricing page', tracker.bug, priority.normal, 'The link to the terms leads nowhere.'],
  ['Renew the TLS certificate', tracker.support, priority.urgent, 'It runs out soon.'],
  ['Translate the pricing page into French', tracker.feature, priority.normal, 'The agency has the texts.'],
  ['Logo is blurry on retina screens', tracker.bug, priority.normal, 'We need a vector version.'],
];

export async function seed(send: Send): Promise<void> {
  for (const [login, firstname, lastname] of [
    ['manager', 'Project', 'Manager'],
    ['developer', 'Web', 'Developer'],
  ]) {
    const mail = `${login}@example.com`;
    await send('POST', '/users', { user: { login, firstname, lastname, mail, password: appPassword } });
  }
  for (const [identifier, name, isPublic] of [
    ['website', 'Website relaunch', true],
    ['mobile', 'Mobile app', false],
  ]) {
    await send('POST', '/projects', { project: { identifier, name, is_public: isPublic } });
    for (const member of ['manager', 'developer'] as const) {
      const membership = { user_id: user[member], role_ids: [role[member]] };
      await send('POST', `/projects/${identifier}/memberships`, { membership });
    }
  }
  await send('POST', '/projects/website/versions', { version: { name: 'Launch' } });
  for (const [subject, trackerId, priorityId, description] of issues)
    await send('POST', '/projects/website/issues', {
      issue: { subject, tracker_id: trackerId, priority_id: priorityId, description },
    });
  await send('PUT', '/issues/6', { issue: { status_id: closed } });
  await send('POST', '/projects/mobile/issues', { issue: { subject: 'Crash on start', tracker_id: tracker.bug } });
  await send('POST', '/time_entries', {
    time_entry: { issue_id: 2, hours: 2, activity_id: development, user_id: user.developer, comments: 'First sketch' },
  });
}

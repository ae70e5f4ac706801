import { appPassword } from '../packaged-app.ts';
import type { Send } from '../redmine/install.ts';
import { development, priority, role, tracker } from '../redmine/seed.ts';

/** Redmine shows each user its interface in their own language. Their ids start at 5. */
const users = [
  { login: 'anna', firstname: 'Anna', lastname: 'Schäfer', language: 'de', project: 'intranet' },
  { login: 'jonas', firstname: 'Jonas', lastname: 'Weiß', language: 'de', project: 'intranet' },
  // One format of names serves all users, so these are swapped to put the family name first.
  { login: 'yuki', firstname: '佐藤', lastname: '由紀', language: 'ja', project: 'yoyaku' },
  { login: 'ken', firstname: '田中', lastname: '健', language: 'ja', project: 'yoyaku' },
];

const projects = { intranet: 'Intranet-Umbau', yoyaku: '予約システム' };

const issues: [project: string, subject: string, tracker: number, priority: number, description: string][] = [
  ['intranet', 'Anmeldung schlägt nach Passwortänderung fehl', tracker.bug, priority.high, 'Betrifft den Außendienst.'],
  ['intranet', 'Speiseplan der Kantine einbinden', tracker.feature, priority.normal, 'Jede Woche neu.'],
  ['intranet', 'Telefonliste ist veraltet', tracker.bug, priority.normal, 'Die Durchwahlen stimmen nicht.'],
  ['intranet', 'Drucker im 2. Stock einrichten', tracker.support, priority.urgent, 'Das Gerät ist geliefert.'],
  ['yoyaku', '予約確認メールが届かない', tracker.bug, priority.high, '携帯のアドレスで発生します。'],
  ['yoyaku', 'キャンセル待ち機能の追加', tracker.feature, priority.normal, '満席のときに登録できるようにする。'],
  ['yoyaku', 'カレンダーの祝日がずれている', tracker.bug, priority.normal, '振替休日が表示されません。'],
];

export async function seed(send: Send): Promise<void> {
  for (const [identifier, name] of Object.entries(projects))
    await send('POST', '/projects', { project: { identifier, name, is_public: false } });
  for (const [index, { project, ...user }] of users.entries()) {
    await send('POST', '/users', { user: { ...user, mail: `${user.login}@example.com`, password: appPassword } });
    const membership = { user_id: 5 + index, role_ids: [role.manager] };
    await send('POST', `/projects/${project}/memberships`, { membership });
  }
  for (const [project, subject, trackerId, priorityId, description] of issues) {
    const issue = { subject, tracker_id: trackerId, priority_id: priorityId, description, start_date: '2025-03-03' };
    await send('POST', `/projects/${project}/issues`, { issue });
  }
  for (const [issueId, userId, hours, comments] of [
    [2, 6, 2, 'Erster Entwurf'],
    [6, 8, 1, '仕様の検討'],
  ]) {
    const entry = {
      issue_id: issueId,
      user_id: userId,
      hours,
      comments,
      activity_id: development,
      spent_on: '2025-03-04',
    };
    await send('POST', '/time_entries', { time_entry: entry });
  }
}

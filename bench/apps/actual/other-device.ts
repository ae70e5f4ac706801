import { randomBytes } from 'node:crypto';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { appPassword } from '../packaged-app.ts';
import { actualHome } from './packages.ts';

export type Row = [table: string, id: string, columns: Record<string, string | number>];

/** Adds rows to the budget as a second device would. Actual's API would take seconds to open the budget first. */
export async function syncRows(url: string, rows: Row[]): Promise<void> {
  const { SyncProtoBuf } = createRequire(join(await actualHome(), 'package.json'))('@actual-app/crdt');
  async function ask(path: string, init: RequestInit): Promise<Response> {
    const response = await fetch(url + path, init);
    if (!response.ok) throw new Error(`Actual refused ${path}: ${response.status} ${await response.text()}`);
    return response;
  }
  const data = async <T>(response: Response): Promise<T> => ((await response.json()) as { data: T }).data;

  const body = JSON.stringify({ password: appPassword });
  const { token } = await data<{ token: string }>(
    await ask('/account/login', { method: 'POST', headers: { 'content-type': 'application/json' }, body }),
  );
  const headers = { 'x-actual-token': token };
  const [budget] = await data<{ fileId: string; groupId: string }[]>(await ask('/sync/list-user-files', { headers }));
  if (!budget) throw new Error('Actual has no budget.');

  const now = new Date().toISOString();
  const device = randomBytes(8).toString('hex');
  const timestamp = (count: number): string => `${now}-${count.toString(16).toUpperCase().padStart(4, '0')}-${device}`;
  const cells = rows.flatMap(([table, id, columns]) =>
    Object.entries(columns).map(([column, value]) => [
      table,
      id,
      column,
      `${typeof value === 'number' ? 'N' : 'S'}:${value}`,
    ]),
  );
  const request = new SyncProtoBuf.SyncRequest().setFileid(budget.fileId).setGroupid(budget.groupId).setSince(now);
  for (const [count, cell] of cells.entries()) {
    const content = new SyncProtoBuf.Message(cell).serializeBinary();
    request.addMessages(new SyncProtoBuf.MessageEnvelope().setTimestamp(timestamp(count)).setContent(content));
  }
  await ask('/sync/sync', {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/actual-sync' },
    body: request.serializeBinary(),
  });
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { ImapFlow } from 'imapflow';
import { vi } from 'vitest';
import { freePort } from '../../testing/free-port.ts';

const executable = '/usr/sbin/dovecot';
export const hasDovecot = existsSync(executable);

/** A real IMAP server, on which every user has this password. */
export async function startDovecot(password: string) {
  const folder = await mkdtemp(join(tmpdir(), 'baas-imap-'));
  await chmod(folder, 0o777);
  const port = await freePort();
  const { uid, gid, username } = userInfo();
  // It does not read mail as root.
  const [user, ids] = uid === 0 ? ['nobody', 'uid=65534 gid=65534'] : [username, `uid=${uid} gid=${gid}`];
  const ownUsers =
    uid === 0 ? '' : `default_login_user = ${user}\ndefault_internal_user = ${user}\ndefault_internal_group = ${user}`;
  const config = `base_dir = ${folder}/run\nstate_dir = ${folder}/state\nlog_path = ${folder}/log\n${ownUsers}
protocols = imap\nlisten = 127.0.0.1\nssl = no\nauth_failure_delay = 0\nmail_location = maildir:~/mail
passdb {\n driver = static\n args = password=${password}\n}
userdb {\n driver = static\n args = ${ids} home=${folder}/%u\n}
service anvil {\n chroot =\n}
service imap-login {\n chroot =\n inet_listener imap {\n port = ${port}\n }\n}\n`;
  await writeFile(join(folder, 'dovecot.conf'), config);
  const child = spawn(executable, ['-F', '-c', join(folder, 'dovecot.conf')], { stdio: 'inherit' });
  const ended = once(child, 'exit');
  const answers = async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect').finally(() => socket.destroy());
  };
  await vi.waitFor(answers, { timeout: 30_000 });
  return {
    url: `imap://127.0.0.1:${port}`,
    async deliver(account: string, source: string) {
      const client = new ImapFlow({
        host: '127.0.0.1',
        port,
        secure: false,
        auth: { user: account, pass: password },
        logger: false,
      });
      await client.connect();
      await client.append('INBOX', source);
      await client.logout();
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await ended;
      await rm(folder, { recursive: true, force: true });
    },
  };
}

import { BaasClient, BaasError, type BrowserOptions, program } from '../../sdk/index.ts';
import { inventory, isControl, parseSnapshot } from '../driver/snapshot.ts';
import { accessTo } from '../project/access.ts';
import { readConfig } from '../project/config.ts';
import { secretsForRun } from '../project/named-secrets.ts';
import { forgetManualLogin, isSamePage, keepManualLogin, storageState } from '../runner/saved-login.ts';
import { trackerKeys } from '../tickets/trackers.ts';
import { type Handlers, type QaSetup, serverFor } from './handler.ts';
import { Refusal } from './refusal.ts';

type Visit = Awaited<ReturnType<typeof visit>>;

export function loginHandlers(setup: QaSetup): Handlers<'logins'> {
  const { projectDir, env } = setup;
  return {
    async 'post /logins'({ body }, response) {
      const client = new BaasClient(serverFor(setup, response));
      const { role, state, url } = body;
      const config = await readConfig(projectDir);
      const { logins, targets, viewport, locale, timezone } = config;
      if (Object.keys(logins).some((name) => name.toLowerCase() === role))
        throw new Refusal('CONFLICT', `qa/config.yaml already says how to log in as ${role}.`, 'Choose another name.');
      const target = Object.values(targets).find((one) => new URL(one.url).origin === new URL(url).origin);
      const browser = {
        ...viewport,
        locale,
        timezone,
        ...(target && accessTo(target, secretsForRun(config, env, trackerKeys))),
      };
      const [member, guest] = await Promise.all([
        visit(client, url, { ...browser, storageState: state }),
        // An app may refuse a guest outright.
        visit(client, url, browser).catch(() => undefined),
      ]);
      const controls = controlsOfLogin(url, member, guest);
      // Whoever has pressed Cancel counts on the old login being there still.
      if (response.closed) return;
      // The visit may have rotated a refresh token, so the state after it is the one to save.
      await keepManualLogin(projectDir, role, { state: member.state, landing: { url, controls } });
    },
    async 'delete /logins/:id'({ params }) {
      if (!(await forgetManualLogin(projectDir, params.id))) throw new Refusal('NOT_FOUND', 'There is no such login.');
    },
  };
}

/** What a new browser finds at an address. */
async function visit(client: BaasClient, url: string, browser: BrowserOptions) {
  try {
    await using session = await client.createSession(browser);
    await session.run(program`navigate(${url}); waitForSettled()`);
    const { value, url: arrival } = await session.run('snapshot()');
    return {
      url: arrival,
      controls: inventory(parseSnapshot(String(value)), isControl),
      asksPassword: await session.assertHidden('input[type=password]', { timeout: 0 }).then(
        () => false,
        () => true,
      ),
      state: storageState.parse(await session.getStorageState()),
    };
  } catch (error) {
    if (!(error instanceof BaasError)) throw error;
    throw new Refusal('FETCH_FAILED', `The login could not be tried in a new browser: ${error.message}`, error.hint);
  }
}

/** The controls that only a logged-in user sees. When they are missing later, the login has expired. */
function controlsOfLogin(url: string, member: Visit, guest: Visit | undefined): string[] {
  const controls = member.controls.filter((control) => !guest?.controls.includes(control));
  if (!isSamePage(member.url, url) || (member.asksPassword && controls.length === 0)) {
    throw new Refusal(
      'INVALID_REQUEST',
      'With these cookies and storage, a new browser is not logged in.',
      'Finish logging in, and save from a page that can be reloaded.',
    );
  }
  if (controls.length === 0 && guest && isSamePage(guest.url, url) && !guest.asksPassword) {
    throw new Refusal(
      'INVALID_REQUEST',
      'This page has the same controls without the login, so a test could not tell when it has expired.',
      'Log in, and save from a page that only a logged-in user sees.',
    );
  }
  return controls;
}

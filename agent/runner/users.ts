// The browsers of a test: its own, and one for each user that a step names.
import { SetupError } from '../base/errors.ts';
import { likeness } from '../base/text.ts';
import { screenNamed } from '../project/screens.ts';
import type { FinishedStep, TestContext } from '../step/context.ts';
import type { Test } from '../tests/test.ts';
import type { User } from '../tests/users.ts';
import type { AttemptContext, RunContext } from './context.ts';
import { openLoggedIn, roleOf } from './login.ts';
import { carriedOver, openApp, openTest } from './open-test.ts';
import { listManualLogins, type SavedLogin } from './saved-login.ts';

export interface UserBrowser extends Pick<TestContext, 'driver' | 'history' | 'screen' | 'layout'> {
  /** The user's, if a step names one for it. */
  name?: string;
  role?: string;
  login?: SavedLogin;
}

const maxBrowsers = 8;
const misspeltFrom = 0.6;

/** The login of a user's name, if the project has one. Anyone else is a visitor. */
export async function loginOf(
  { name }: User,
  { projectDir, config }: Pick<RunContext, 'projectDir' | 'config'>,
): Promise<string | undefined> {
  const roles = [...Object.keys(config.logins), ...(await listManualLogins(projectDir)).map(({ role }) => role)];
  const role = roles.find((one) => one.toLowerCase() === name);
  const sorted = (word: string): string => [...word.toLowerCase()].sort().join('');
  // As a visitor, a misspelt admin would pass any check that something is not shown.
  const meant = roles.find(
    (one) =>
      sorted(one) === sorted(name) || (Math.abs(one.length - name.length) < 2 && likeness(one, name) > misspeltFrom),
  );
  if (role !== undefined || meant === undefined) return role;
  throw new SetupError(
    `There is no login "${name}". Did you mean ${meant}?`,
    'For a user who is not logged in, choose a name that is unlike those of the logins.',
  );
}

export class Browsers {
  readonly all: UserBrowser[] = [];
  /** The one that was used last. */
  last: UserBrowser | undefined;

  /** Opens the first, in which setups and teardowns run. When every step names a user, it is that of the first. */
  async openOwn(test: Test, attempt: AttemptContext): Promise<TestContext> {
    const user = test.suite || test.steps.some((step) => !step.user) ? undefined : test.steps[0]?.user;
    const role = roleOf({ ...test, login: test.suite?.login ?? test.login }, attempt.target);
    const isOwn = !user || test.login !== undefined;
    const context = await (isOwn ? this.#open(test, attempt, { role }) : this.#openFor(user, test, attempt));
    this.last = this.all[0];
    return context;
  }

  /** A user's browser, which is opened if need be. Without a user, the test's own. */
  async of(user: User | undefined, own: TestContext, attempt: AttemptContext): Promise<UserBrowser> {
    const [first] = this.all;
    const isOwn = !user || (!first?.name && !user.device && first?.role?.toLowerCase() === user.name);
    const known = this.all.find(({ name }) => name !== undefined && name === user?.name) ?? (isOwn && first);
    if (known) return known;
    if (!user || this.all.length >= maxBrowsers)
      throw new SetupError(`A test can have ${maxBrowsers} browsers at most.`);
    const context = await this.#openFor(user, { ...own.test, steps: [], objective: undefined }, attempt);
    context.driver.settings = own.driver.settings;
    await openApp(context);
    context.driver.activity.endOpening();
    return this.of(user, own, attempt);
  }

  /** The context for a step in this browser. All share the values of the test's own. */
  async turnTo(browser: UserBrowser, own: TestContext): Promise<TestContext> {
    const { driver, history, screen, layout } = browser;
    // What the others did may have changed its page.
    if (browser !== this.last) await driver.look();
    this.last = browser;
    return { ...own, driver, history, screen, layout };
  }

  /** Lets the other browsers' later steps know what was done, without taking it for their own. */
  tellOthers(browser: UserBrowser, steps: FinishedStep[]): void {
    const routine = { program: '', checks: [], expectsChange: false };
    for (const { history, driver } of this.all.filter((other) => other !== browser)) {
      const told = { routine, before: driver.view, action: undefined, guess: undefined, isOfOtherUser: true };
      const by = browser.name ?? browser.role ?? 'another user';
      history.finished.push(...steps.map((step) => ({ ...step, ...told, text: `As ${by}: ${step.text}` })));
    }
  }

  /** Hands them all to the next test of a suite, which has the first already. */
  passTo(own: TestContext): void {
    for (const browser of this.all) {
      browser.driver.settings = own.driver.settings;
      browser.history = browser.driver === own.driver ? own.history : carriedOver(browser.history);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map(({ driver }) => driver.close()));
  }

  async #openFor(user: User, test: Test, attempt: AttemptContext): Promise<TestContext> {
    const screen = user.device ? screenNamed(user.device, attempt.run.config.viewport) : test.screen;
    const context = await this.#open({ ...test, screen }, attempt, {
      name: user.name,
      role: await loginOf(user, attempt.run),
    });
    return { ...context, test: { ...context.test, screen: test.screen } };
  }

  async #open(
    test: Test,
    attempt: AttemptContext,
    { name, role }: Pick<UserBrowser, 'name' | 'role'>,
  ): Promise<TestContext> {
    const { context, login } =
      role === undefined
        ? { context: await openTest(test, attempt), login: undefined }
        : await openLoggedIn(test, role, attempt);
    const { driver, history, screen, layout } = context;
    this.all.push({ name, role, login, driver, history, screen, layout });
    return context;
  }
}

// The tests of a run that passed, as a project for Playwright Test.
import { readFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { findDevice } from '../../sdk/devices.ts';
import type { BrowserOptions } from '../../sdk/protocol.ts';
import { groupBy } from '../../util/collections.ts';
import { namesIn } from '../base/files.ts';
import { squash, unique } from '../base/text.ts';
import { stringLiteral } from '../code/outline.ts';
import { chooseTarget, readConfig, type Target } from '../project/config.ts';
import { Site } from '../project/site.ts';
import { hasPassed, type RunRecord, type ScriptStep, type TestRecord, type TestScript } from '../results/record.ts';
import { nothingToExport, notPassed, testsToExport } from '../results/store/export.ts';
import { claimName, safeFileName } from '../results/store/files.ts';
import { builtText, inboxFiles } from './mail.ts';
import { type StepSetting, stepsSource } from './steps.ts';
import { block, identifierOf, literalSource } from './text.ts';

export interface PlaywrightProject {
  /** By their paths in its folder. */
  files: Map<string, string | Buffer>;
  warnings: string[];
  /** The packages that it needs. */
  packages: string[];
}

const inboxOpening = 'await openInbox();';

type Scripted = TestRecord & { script: TestScript };

/** A test, or the tests of a suite, which become one. */
type Flow = [Scripted, ...Scripted[]];

export async function exportPlaywright(
  projectDir: string,
  run: RunRecord,
  wanted?: string,
): Promise<PlaywrightProject> {
  const chosen = testsToExport(run, wanted);
  const warnings = chosen
    .filter(({ script }) => !script)
    .map(
      (test) =>
        `${hasPassed(test) ? `"${squash(test.name)}" must be run again with this version` : notPassed(test)}, and is left out.`,
    );
  const scripted = run.tests.filter((test): test is Scripted => test.script !== undefined);
  const flows = [
    ...groupBy(scripted, (test) => (test.suiteLocation ? `${test.suiteLocation} ${test.device}` : test)).values(),
  ].filter((tests): tests is Flow => tests.some((test) => chosen.includes(test)));
  const [usual] = flows.find(([test]) => !test.device) ?? flows[0] ?? [];
  if (!usual) throw nothingToExport(run, chosen, warnings);

  const target = await targetOf(projectDir, usual);
  const support = await builtText('agent/playwright/template/support.ts');
  const writer = new SpecWriter(usual, target, support, warnings);
  const files = new Map<string, string | Buffer>([
    ['playwright.config.ts', configOf(usual, target)],
    ['support.ts', support],
  ]);
  const names = new Set<string>();
  for (const [location, some] of groupBy(flows, ([test]) => test.suiteLocation ?? test.source.location))
    files.set(
      `${claimName(names, safeFileName(parse(location).name.toLowerCase()))}.spec.ts`,
      writer.spec(location, some),
    );
  if (writer.logins.size > 0) files.set('logins.ts', writer.loginsFile());

  const specs = [...files].flatMap(([name, text]) => (name === 'support.ts' ? [] : text)).join('\n');
  for (const name of await namesIn(join(projectDir, 'qa', 'files'), { recursive: true }))
    if (specs.includes(`fileNamed(${stringLiteral(name)})`))
      files.set(`files/${name}`, await readFile(join(projectDir, 'qa', 'files', name)));
  const inbox = specs.includes(inboxOpening) ? await inboxFiles(target) : undefined;
  return {
    files: new Map([...files, ...(inbox?.files ?? [])]),
    warnings: unique(warnings),
    packages: [
      '@playwright/test',
      ...(specs.includes('violationsOf(') ? ['axe-core'] : []),
      ...(inbox?.packages ?? []),
    ],
  };
}

/** A record holds no credentials, so these come from the config as it is now. */
async function targetOf(projectDir: string, { target: name = '', url }: TestRecord): Promise<Target> {
  const config = await readConfig(projectDir);
  return chooseTarget(config, { name: Object.hasOwn(config.targets, name) ? name : undefined, url });
}

function screenOptions({ width, height, device: name }: BrowserOptions): object {
  const device = findDevice(name);
  const touch = device && {
    userAgent: device.userAgent,
    deviceScaleFactor: device.scale,
    isMobile: true,
    hasTouch: true,
  };
  return { viewport: { width, height }, ...touch };
}

function ownOptions({ script }: Scripted): BrowserOptions {
  return script.browsers[0]?.options ?? {};
}

function configOf(test: Scripted, { mail }: Target): string {
  const address = mail?.address ? `\nprocess.env.MAIL_ADDRESS ??= ${stringLiteral(mail.address)};\n` : '';
  const { width, height, locale, timezone: timezoneId } = ownOptions(test);
  const use = Object.entries({ viewport: { width, height }, locale, timezoneId, trace: 'retain-on-failure' });
  return `import { defineConfig } from '@playwright/test';
${address}
export default defineConfig({
  timeout: 120_000,
  // The tests may share accounts and data.
  workers: 1,
  expect: { toPass: { timeout: 5_000 } },
  use: {
    baseURL: process.env.BASE_URL ?? ${stringLiteral(test.url)},
    actionTimeout: 10_000,
    launchOptions: { executablePath: process.env.BROWSER_EXECUTABLE },
${use.map(([key, value]) => `    ${key}: ${literalSource(value)},`).join('\n')}
  },
});
`;
}

class SpecWriter {
  /** The source of each login's function, by its name. */
  readonly logins = new Map<string, string>();
  readonly #supportNames: string[];
  readonly #usual: Scripted;
  readonly #target: Target;
  readonly #warnings: string[];

  constructor(usual: Scripted, target: Target, support: string, warnings: string[]) {
    this.#usual = usual;
    this.#target = target;
    this.#warnings = warnings;
    const exported = [...support.matchAll(/^export (?:async function|function|const) (\w+)/gm)];
    this.#supportNames = ['expect', ...exported.map(([, name = '']) => name)].sort();
  }

  spec(location: string, flows: Flow[]): string {
    const body = flows.map((flow) => this.#test(flow)).join('\n\n');
    const imports = [
      importOf(['openInbox'], body, './inbox'),
      importOf([...this.logins.keys()], body, './logins'),
      importOf(this.#supportNames, body, './support'),
    ];
    return `// Exported from ${squash(location)}.\n${imports.filter(Boolean).join('\n')}\n\n${body}\n`;
  }

  loginsFile(): string {
    const body = [...this.logins.values()].join('\n\n');
    const types = "import type { Page } from '@playwright/test';\nimport type { Values } from './support';";
    const imports = [types, importOf(['openInbox'], body, './inbox'), importOf(this.#supportNames, body, './support')];
    return `${imports.filter(Boolean).join('\n')}\n\n${body}\n`;
  }

  #test(flow: Flow): string {
    const [first] = flow;
    const { browsers, suiteTeardown } = (flow.at(-1) ?? first).script;
    const pages = browsers.map(({ name }, index) => (index === 0 ? 'page' : identifierOf(`${name} page`)));
    const opening = browsers.flatMap((browser, index) => this.#opening(first, browser, pages[index] ?? 'page'));
    const tests = flow.flatMap((test) => {
      const setting = this.#setting(test, pages);
      const lines = withTeardown(stepsSource(test.script.steps, setting), test.script.teardown, setting);
      return first.suite ? block(`await test.step(${stringLiteral(test.name)}, async () => {`, lines, '});') : lines;
    });
    const lines = this.#withInbox([...opening, ...withTeardown(tests, suiteTeardown, this.#setting(first, pages))]);
    const fixtures = ['page', 'values', 'newUser'].filter((name) => mentions(lines.join('\n'), name));
    const tag = unique(flow.flatMap(({ tags = [] }) => tags)).map((one) => `@${one.replaceAll(' ', '-')}`);
    const title = first.suite ? [first.suite, first.device].filter(Boolean).join(' on ') : first.name;
    const head = [
      stringLiteral(title),
      ...(tag.length > 0 ? [literalSource({ tag })] : []),
      `async ({ ${fixtures.join(', ')} }) => {`,
    ];
    const test = block(`test(${head.join(', ')}`, lines, '});');

    const ignoredErrors = unique(flow.flatMap(({ script }) => script.ignoreErrors));
    const { device, width, height } = ownOptions(first);
    const usual = ownOptions(this.#usual);
    const use = {
      ...(first.url !== this.#usual.url && { baseURL: first.url }),
      ...((device || width !== usual.width || height !== usual.height) && screenOptions(ownOptions(first))),
      ...(ignoredErrors.length > 0 && { ignoredErrors }),
    };
    return Object.keys(use).length === 0
      ? test
      : block('test.describe(() => {', [`test.use(${literalSource(use)});`, '', test], '});');
  }

  /** An app whose mail goes to our own inbox needs it to listen, also in a test that reads none. */
  #withInbox(lines: string[]): string[] {
    const { mail } = this.#target;
    if (mentions(lines.join('\n'), 'inbox')) return [`const inbox = ${inboxOpening}`, ...lines];
    return mail && !mail.mailpit && !mail.imap ? [inboxOpening, ...lines] : lines;
  }

  /** Opens a browser, logs it in and goes to the app. */
  #opening(test: Scripted, { options, login }: TestScript['browsers'][number], page: string): string[] {
    const site = new Site({ url: test.url, origins: [] });
    const setting = this.#setting(test, ['page']);
    const screen = { isMobile: false, hasTouch: false, ...screenOptions(options) };
    const lines = page === 'page' ? [] : [`let ${page} = await newUser(${literalSource(screen)});`];
    if (login) {
      const name = identifierOf(`log in as ${login.role}`);
      const byHand = `test.fixme(true, 'This login has no steps. Write them here, or give the test a storageState.');`;
      if (!login.steps)
        setting.warn(
          `The login as ${login.role} has no steps to export. If it has a file, delete .baas/logins and run the tests again.`,
        );
      const steps = login.steps ? this.#withInbox(stepsSource(login.steps, setting)) : [byHand];
      this.logins.set(
        name,
        block(`export async function ${name}(page: Page, values: Values): Promise<void> {`, steps, '}'),
      );
      lines.push(`await test.step(${stringLiteral(`Log in as ${login.role}`)}, () => ${name}(${page}, values));`);
    }
    const home = stringLiteral(setting.root + site.pathOf(site.url).slice(1));
    return page !== 'page' || test.script.opensApp
      ? [...lines, `await ${page}.goto(${home});`, `await settled(${page});`]
      : lines;
  }

  #setting({ name, url, script: { variables, ignoreRegions } }: Scripted, pages: string[]): StepSetting {
    const root = new Site({ url, origins: [] }).base === new URL(url).origin ? '/' : './';
    return {
      pages,
      root,
      variables,
      ignoreRegions,
      warn: (message) => this.#warnings.push(`"${squash(name)}": ${message}`),
    };
  }
}

function withTeardown(lines: string[], teardown: ScriptStep | undefined, setting: StepSetting): string[] {
  return teardown ? [block(block('try {', lines, '} finally {'), stepsSource([teardown], setting), '}')] : lines;
}

/** As code, and not within a plain string. */
function mentions(source: string, name: string): boolean {
  return new RegExp(`(?<![\\w.])${name}[.(,)[]`).test(
    source.replace(/`(?:[^`\\]|\\.)*`|'(?:[^'\\\n]|\\.)*'/g, (text) => (text[0] === '`' ? text : '')),
  );
}

function importOf(names: string[], body: string, from: string): string {
  const used = names.filter((name) => mentions(body, name));
  return used.length > 0 ? `import { ${used.join(', ')} } from '${from}';` : '';
}

// Walks an app, and proposes its first suite.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { counted } from '../../../util/format.ts';
import { writeAtomically } from '../../../util/write-atomically.ts';
import { describeError } from '../../base/errors.ts';
import { StepFailure } from '../../base/failure.ts';
import { unique } from '../../base/text.ts';
import type { CallBudget } from '../../model/client.ts';
import { projectSecrets } from '../../project/named-secrets.ts';
import { keepOutOfGit } from '../../results/store/run-folder.ts';
import { attemptOn, openWorkbench, type Workbench, type WorkbenchOptions } from '../draft.ts';
import { Findings } from './findings.ts';
import { holdWrites } from './hold-writes.ts';
import { type Proven, Prover } from './prove.ts';
import { explorationReport } from './report.ts';
import { smokeTests } from './smoke-tests.ts';
import { exploredFolder, type SurveyedPage, survey } from './survey.ts';
import type { Exploration } from './types.ts';
import { type Idea, thinkOfTests, type Writing, writeSteps } from './write-tests.ts';

export interface ExploreOptions extends WorkbenchOptions {
  /** Roles of the config, or `none`. By default, the target's own. */
  logins?: string[];
  /** For each login. */
  maxPages: number;
  maxTests: number;
  maxModelCalls: number;
  write?: boolean;
  onProgress?(line: string): void;
}

export async function explore(options: ExploreOptions): Promise<{ exploration: Exploration; report: string }> {
  const { projectDir, write, maxModelCalls } = options;
  const scratch = await mkdtemp(join(tmpdir(), 'baas-explore-'));
  try {
    const budget: CallBudget = { callsLeft: maxModelCalls };
    const { run, target } = await openWorkbench({ ...options, budget }, scratch);
    // A login has to write. It is the user's own, and has its own browser.
    run.onBrowser = async (driver, { source }) =>
      write || !source.location.startsWith(exploredFolder) ? undefined : holdWrites(driver);
    const found = await new Explorer({ run, target }, options).explore().finally(() => run.mailboxes.close());
    const exploration = run.secrets.maskAll<Exploration>({
      ...{ version: 1, id: run.folder.id, url: target.url, ...found },
      modelCalls: maxModelCalls - budget.callsLeft,
    });
    const folder = join(projectDir, '.baas', 'explorations', exploration.id);
    await keepOutOfGit(projectDir);
    await writeAtomically(join(folder, 'exploration.json'), `${JSON.stringify(exploration, null, 2)}\n`);
    await writeAtomically(join(folder, 'report.html'), explorationReport(exploration));
    return { exploration, report: join(folder, 'report.html') };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

type Found = Pick<Exploration, 'pages' | 'findings' | 'tests' | 'dropped' | 'warnings'>;

class Explorer {
  readonly #findings = new Findings();
  readonly #pages: SurveyedPage[] = [];
  readonly #proven: Proven[] = [];
  readonly #dropped: Exploration['dropped'] = [];
  readonly #warnings: string[] = [];
  readonly #prover: Prover;
  readonly #logins: string[];
  readonly #workbench: Workbench;
  readonly #options: ExploreOptions;

  constructor(workbench: Workbench, options: ExploreOptions) {
    this.#workbench = workbench;
    this.#options = options;
    this.#prover = new Prover(workbench);
    this.#logins = unique(options.logins ?? [workbench.target.login ?? 'none']);
  }

  async explore(): Promise<Found> {
    try {
      return await this.#explore();
    } catch (error) {
      // What has passed twice has cost model calls, and is kept when the exploration is cut short.
      for (const proven of this.#proven) await this.#prover.write(proven);
      throw error;
    }
  }

  async #explore(): Promise<Found> {
    for (const login of this.#logins) await this.#survey(login);
    for (const candidate of smokeTests(this.#pages))
      this.#note(candidate.name, await this.#prover.prove(this.#prover.place(candidate)));
    await this.#writeTests().catch((error) => {
      // What has been proved so far is still worth having.
      if (!(error instanceof StepFailure) || this.#workbench.run.signal.aborted) throw error;
      this.#warnings.push(`The model wrote no more tests. ${describeError(error)}`);
    });
    this.#say('Running them all once more');
    const tests: Exploration['tests'] = [];
    for (let proven = this.#proven[0]; proven; proven = this.#proven[0]) {
      const { name, source, steps } = proven.test;
      const reason = await this.#prover.propose(proven);
      this.#proven.shift();
      if (reason) this.#note(name, reason);
      else tests.push({ name, file: source.location, steps: steps.length });
    }
    const pages = this.#pages.map(({ path, login }) => ({ path, login }));
    return { pages, findings: this.#findings.all(), tests, dropped: this.#dropped, warnings: this.#warnings };
  }

  async #survey(login: string): Promise<void> {
    const workbench = this.#workbench;
    const options = this.#options;
    const { pages, linksLeft } = await survey({
      warn: (sentence) => this.#warnings.push(sentence),
      ...{ workbench, login, maxPages: options.maxPages, mayWrite: Boolean(options.write), findings: this.#findings },
      onPage: (path) => this.#say(`Visiting ${path}${login === 'none' ? '' : ` as ${login}`}`),
    });
    this.#pages.push(...pages);
    if (linksLeft > 0)
      this.#warnings.push(`As ${login}, ${counted(linksLeft, 'link')} went unvisited. Raise --pages to see more.`);
  }

  async #writeTests(): Promise<void> {
    const workbench = this.#workbench;
    const options = this.#options;
    const { run, target } = workbench;
    const { model } = attemptOn(workbench);
    if (model.absence)
      return void this.#warnings.push(`With no model, there are only smoke tests. ${describeError(model.absence)}`);
    await run.calibration.require(model);
    const secrets = run.secrets.loadNamedIn(
      (await projectSecrets(run.projectDir)).map((name) => `{{secret:${name}}}`).join(''),
    );
    const names = [
      ...Object.keys({ ...run.config.variables, ...target.variables }),
      ...secrets.map((name) => `secret:${name}`),
    ];
    const writing: Writing = {
      ...{ workbench, model, pages: this.#pages, findings: this.#findings },
      mayWrite: Boolean(options.write),
      values: names.map((name) => `{{${name}}}`),
    };
    for (const idea of await thinkOfTests(writing, this.#logins, options.maxTests)) {
      this.#say(`Writing "${idea.name}"`);
      const outcome = await this.#writeTest(writing, idea).catch((error) => {
        run.signal.throwIfAborted();
        return describeError(error);
      });
      this.#note(idea.name, outcome);
    }
  }

  /** A test that does not pass twice is written once more, with the reason. */
  async #writeTest(writing: Writing, { name, login, goal }: Idea): Promise<Proven | string> {
    if (this.#workbench.run.budget?.hasRefused) return 'The budget of model calls is spent. Raise --model-calls.';
    const blank = this.#prover.place({ name, login, steps: [] });
    const first = { ...blank, steps: await writeSteps(writing, blank, goal) };
    if (first.steps.length === 0) return 'The model found no steps for it.';
    const outcome = await this.#prover.prove(first);
    if (typeof outcome !== 'string') return outcome;
    return this.#prover.prove({ ...blank, steps: await writeSteps(writing, first, goal, outcome) });
  }

  #note(name: string, outcome: Proven | string): void {
    if (typeof outcome === 'string') this.#dropped.push({ name, reason: outcome });
    else this.#proven.push(outcome);
    this.#say(typeof outcome === 'string' ? `Dropped "${name}": ${outcome}` : `"${name}" has passed twice`);
  }

  #say(line: string): void {
    this.#options.onProgress?.(this.#workbench.run.secrets.mask(line));
  }
}

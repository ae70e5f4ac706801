// The work of action.yml: runs the tests, tells the workflow, and comments on the pull request.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

const { QA_URL, QA_TESTS, QA_ARGUMENTS, QA_READ_ONLY, QA_PULL_REQUEST, QA_TOPIC } = process.env;
const { GITHUB_OUTPUT, GITHUB_STEP_SUMMARY } = process.env;
const main = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

const linesOf = (text = '') => text.split('\n').flatMap((line) => line.trim() || []);

/** The log quotes the page, and a line of it must not pass for a command to the runner. */
function baas(...args) {
  const resume = randomUUID();
  console.log(`::stop-commands::${resume}`);
  const options = { stdio: ['ignore', 'pipe', 1], encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY };
  const { status, stdout } = spawnSync(process.execPath, [main, ...args], options);
  console.log(`::${resume}::`);
  return { code: status ?? 2, stdout };
}

const url = QA_URL ? [`--url=${QA_URL}`] : [];
const given = linesOf(QA_ARGUMENTS);
const memory = QA_READ_ONLY === 'false' || given.includes('--no-memory') ? [] : ['--read-only-memory'];
const { code, stdout } = baas('qa', '--json', ...url, ...memory, ...given, '--', ...linesOf(QA_TESTS));
process.exitCode = code;

// A wrong file or setting leaves no run.
if (stdout) {
  const { runId, verdict, reports } = JSON.parse(stdout);
  appendFileSync(GITHUB_OUTPUT, `verdict=${verdict}\nrun=${dirname(reports.json)}\n`);
  appendFileSync(GITHUB_STEP_SUMMARY, readFileSync(reports.markdown));
  const topic = QA_TOPIC ? [`--topic=${QA_TOPIC}`] : [];
  if (QA_PULL_REQUEST && baas('runs', 'publish', runId, '--to', QA_PULL_REQUEST, ...topic).code !== 0)
    console.log('::warning::The pull request got no comment. The token needs "pull-requests: write".');
}

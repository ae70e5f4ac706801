import { execFileSync } from 'node:child_process';

/** The in-page bundle, the document workers and the CLI run from dist/, even under test. */
export default function buildFirst() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}

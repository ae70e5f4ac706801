// How many amounts of generated invoices, statements and forms come out on the right row.
import { parseArgs } from 'node:util';
import { guessedRowsNotice, ocrNotice } from '../../server/documents/layout/page-warnings.ts';
import { makePaperwork } from '../../server/documents/testing/paperwork/paperwork.ts';
import { scorePaperwork } from '../../server/documents/testing/paperwork/score.ts';
import { randomFlaws, scan, scannedPdf } from '../../server/documents/testing/scan.ts';
import { DocumentPool } from '../../server/workers/index.ts';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: `${Math.floor(Math.random() * 1e9)}` },
    texts: { type: 'string', default: '200' },
    scans: { type: 'string', default: '200' },
  },
});
const pool = new DocumentPool({ ocrModels: process.env.BAAS_OCR_MODELS });
const percent = (wrong: number, all: number): string =>
  `${all - wrong} of ${all} (${((100 * (all - wrong)) / all).toFixed(1)}%)`;

async function measure(
  name: string,
  count: number,
  prepare: (bytes: Buffer, seed: number) => Promise<Buffer>,
): Promise<void> {
  const total = { amounts: 0, misplaced: 0, rows: 0, inexact: 0, faulty: 0, warned: 0, alarms: 0, ms: 0 };
  for (let seed = Number(values.seed); seed < Number(values.seed) + count; seed++) {
    const paperwork = makePaperwork(seed);
    const bytes = await prepare(paperwork.bytes, seed);
    const start = performance.now();
    const { markdown, warnings: all } = await pool
      .run('convert', { bytes })
      .catch((error: Error) => ({ markdown: '', warnings: [error.message] }));
    // These notices are about a kind of page, and do not tell a right result from a wrong one.
    const warnings = all.filter(
      (warning) => ![ocrNotice, guessedRowsNotice].some((notice) => warning.startsWith(notice)),
    );
    total.ms += performance.now() - start;
    const { amounts, misplaced, rows, inexact } = scorePaperwork(markdown, paperwork.entries);
    total.amounts += amounts;
    total.misplaced += misplaced.length;
    total.rows += rows;
    total.inexact += inexact.length;
    if (misplaced.length === 0 && warnings.length > 0) total.alarms++;
    if (misplaced.length === 0) continue;
    total.faulty++;
    if (warnings.length > 0) total.warned++;
    console.error(`${name}, seed ${seed}: ${misplaced.join('; ')} (${warnings.join(' ') || 'no warning'})`);
  }
  const cells = [
    `${count} ${name}`,
    percent(total.misplaced, total.amounts),
    percent(total.inexact, total.rows),
    `${total.faulty} (${total.warned})`,
    total.alarms,
    (total.ms / count / 1000).toFixed(2),
  ];
  if (count > 0) console.log(`| ${cells.join(' | ')} |`);
}

console.log(`Seeds from ${values.seed}\n`);
console.log(
  '| Documents | Amounts on the right row | Exact rows | With a wrong amount (and a warning) | Right, with a warning | s a page |',
);
console.log('| --- | --- | --- | --- | --- | --- |');
await measure('text PDFs', Number(values.texts), async (bytes) => bytes);
await measure('scans', Number(values.scans), async (bytes, seed) => scannedPdf([await scan(bytes, randomFlaws(seed))]));
await pool.close();

import type { Command } from 'commander';
import { hintOf, messageOf } from '../../util/errors.ts';
import { type ConnectionOptions, withConnectionOptions } from '../connection.ts';
import type { Check, Finding, Setup } from '../doctor/checks.ts';
import { exitCodes } from '../errors.ts';
import { print, printJson } from '../terminal.ts';

export function registerDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .description('check the settings, the browser, the models and the trackers')
    .option('--json', 'print the findings as JSON');
  withConnectionOptions(command).action(doctor);
}

async function doctor({ server, headful, json }: ConnectionOptions & { json?: boolean }): Promise<void> {
  const { checks } = await import('../doctor/checks.ts');
  const env = { ...process.env, ...(server && { BAAS_URL: server }), ...(headful && { BROWSER_HEADFUL: 'true' }) };
  const setup: Setup = { env, failed: new Set() };
  const width = Math.max(...checks.map(({ name }) => name.length));
  const findings = [];
  for (const check of checks) {
    const finding = await examine(check, setup);
    if (finding.status === 'fail') setup.failed.add(check.name);
    findings.push({ name: check.name, ...finding });
    const text = [finding.detail, finding.hint].filter(Boolean).join('\n');
    const label = `${finding.status.padEnd(4)}  ${check.name.padEnd(width)}  `;
    if (!json) print(label + text.replaceAll('\n', `\n${' '.repeat(label.length)}`));
  }
  if (json) printJson({ checks: findings });
  if (setup.failed.size > 0) process.exitCode = exitCodes.failed;
}

async function examine(check: Check, setup: Setup): Promise<Finding> {
  try {
    return await check.run(setup);
  } catch (error) {
    return { status: 'fail', detail: messageOf(error), hint: hintOf(error) };
  }
}

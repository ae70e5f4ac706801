// Makes one Chrome process trust the operator's authorities, without a change to the machine or to the user's files.
import { execFile } from 'node:child_process';
import type { X509Certificate } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findOnPath } from '../install/executable.ts';
import type { LaunchOptions } from './flags.ts';

interface Trust {
  /** To add to the profile's. */
  preferences?: object;
  /** To add to Chrome's environment. */
  env?: Record<string, string>;
}

/** `folder` goes when the process does. */
export async function trustAuthorities({ kind, authorities = [] }: LaunchOptions, folder: string): Promise<Trust> {
  if (authorities.length === 0) return {};
  // This is where the policy CACertificates is kept.
  if (kind === 'full')
    return { preferences: { certificates: { ca_certificates: authorities.map(({ raw }) => raw.toString('base64')) } } };
  await writeNssDatabase(authorities, join(folder, '.pki', 'nssdb'));
  return { env: { HOME: folder } };
}

/** The headless shell has no preferences. On Linux it reads this database in its home folder. */
async function writeNssDatabase(authorities: readonly X509Certificate[], database: string): Promise<void> {
  const isLinux = process.platform === 'linux';
  const certutil = isLinux && (await findOnPath('certutil', process.env));
  if (!certutil) {
    const remedy = isLinux
      ? 'Install certutil (libnss3-tools or nss-tools)'
      : "Add the authority to the system's store instead";
    throw new Error(
      `the headless shell cannot be given BAAS_CA_FILE here. ${remedy}, or point BROWSER_EXECUTABLE at a full Chrome`,
    );
  }
  const run = (...args: string[]): Promise<unknown> =>
    promisify(execFile)(certutil, ['-d', `sql:${database}`, ...args]);
  await mkdir(database, { recursive: true });
  await run('-N', '--empty-password');
  for (const [index, { raw }] of authorities.entries()) {
    const file = join(database, `${index}.der`);
    await writeFile(file, raw);
    await run('-A', '-n', `baas-${index}`, '-t', 'C,,', '-i', file);
  }
}

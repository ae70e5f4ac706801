import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const hasOpenSsl3 = /^OpenSSL [3-9]/.test(String(spawnSync('openssl', ['version']).stdout));

/** Makes NAME.pem and NAME.key. Without an issuer it is self-signed. */
export function certify(dir: string, name: string, { issuer = '', isAuthority = false } = {}) {
  const args = [
    `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`,
    issuer && `-CA ${issuer}.pem -CAkey ${issuer}.key`,
    !isAuthority && '-addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1',
  ];
  execFileSync('openssl', args.filter(Boolean).join(' ').split(' '), { cwd: dir, stdio: 'pipe' });
  return { key: readFileSync(join(dir, `${name}.key`)), cert: readFileSync(join(dir, `${name}.pem`)) };
}

// A run as code to paste elsewhere. The key and the secrets are named, never included.
import { type Call, optionsOf } from './call.ts';

/** The environment variables that the code reads. */
export function variablesOf({ secrets = {} }: Call): string[] {
  return ['BAAS_API_KEY', ...Object.keys(secrets)];
}

/** For a POSIX shell. */
export function asCurl(serverUrl: string, call: Call): string {
  const { program, sessionID } = call;
  const { secrets, ...options } = optionsOf(call);
  const names = Object.keys(secrets ?? {});
  // JSON never holds a raw NUL, so it can mark where the shell inserts a secret.
  const slots = names.map((name) => `"${name}":"\0${name}\0"`).join(',');
  const fields = JSON.stringify({ sessionID, ...options, program }).slice(0, -1) + (slots && `,"secrets":{${slots}}`);
  const body = shellWord(sessionID ? `${fields}}` : `{"browser":${fields}}}`);
  const command = [
    `curl ${shellWord(serverUrl + (sessionID ? '/api/async/message' : '/api/process'))}`,
    '-H "Authorization: Bearer $BAAS_API_KEY"',
    "-H 'Content-Type: application/json'",
    `--data-raw ${body.replace(/\0(\w+)\0/g, (_, name) => `'"$(escaped "$${name}")"'`)}`,
  ].join(' \\\n  ');
  const escaped = String.raw`escaped() { printf %s "$1" | sed 's/["\\]/\\&/g'; }`;
  return slots ? `${escaped}\n${command}` : command;
}

export function asSdk(serverUrl: string, call: Call): string {
  const { secrets, ...options } = optionsOf(call);
  const runner = call.sessionID ? `client.session(${JSON.stringify(call.sessionID)})` : 'client';
  const literal = call.program.replace(/[\\`]|\$\{/g, '\\$&').replaceAll('\r', '\\r');
  const named = Object.keys(secrets ?? {}).map((name) => `${name}: process.env.${name}`);
  const fields = [
    ...Object.entries(options).flatMap(([name, value]) => (value ? `${name}: ${JSON.stringify(value)}` : [])),
    ...(named.length > 0 ? [`secrets: { ${named.join(', ')} }`] : []),
  ];
  return `import { BaasClient } from 'baas/sdk';

const client = new BaasClient({ url: ${JSON.stringify(serverUrl)} });
const options = { ${fields.join(', ')} };

const { value } = await ${runner}.run(\`${literal}\`, options);
console.log(value);
`;
}

function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

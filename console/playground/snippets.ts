// A program as code to paste elsewhere. The key is named, never included.

export interface Call {
  serverUrl: string;
  program: string;
  sessionID?: string;
}

/** For a POSIX shell. */
export function asCurl({ serverUrl, program, sessionID }: Call): string {
  const path = sessionID ? '/api/async/message' : '/api/process';
  return [
    `curl ${shellWord(serverUrl + path)}`,
    '-H "Authorization: Bearer $BAAS_API_KEY"',
    "-H 'Content-Type: application/json'",
    `--data-raw ${shellWord(JSON.stringify({ sessionID, program }))}`,
  ].join(' \\\n  ');
}

export function asSdk({ serverUrl, program, sessionID }: Call): string {
  const runner = sessionID ? `client.session(${JSON.stringify(sessionID)})` : 'client';
  const literal = program.replace(/[\\`]|\$\{/g, '\\$&').replaceAll('\r', '\\r');
  return `import { BaasClient } from 'baas/sdk';

// It reads the key from BAAS_API_KEY.
const client = new BaasClient({ url: ${JSON.stringify(serverUrl)} });

const { value } = await ${runner}.run(\`${literal}\`);
console.log(value);
`;
}

function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

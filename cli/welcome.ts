import { ownCommand } from './own-command.ts';

export interface ServerKey {
  value: string;
  source: 'environment' | '.env' | 'generated';
  /** Where a generated key is kept. */
  path?: string;
}

// The page is inline so that it works offline, and the picture is small so that its base64 does not fill the screen.
const firstProgram = [
  "navigate('data:text/html,<b>Hello from Chrome</b>')",
  "takeScreenshot('hello', 'selector:b', 'format:png')",
  "text('b')",
].join('; ');

/** What `baas serve` prints once it is listening. Double quotes are the kind that every shell understands. */
export function welcome(server: { url: string; browserPath: string }, key: ServerKey, env: NodeJS.ProcessEnv): string {
  const url = server.url.replace('//0.0.0.0:', '//127.0.0.1:').replace('//[::]:', '//[::1]:');
  const baas = ownCommand(env);
  const curl = [
    process.platform === 'win32' ? 'curl.exe' : 'curl',
    ...(env.http_proxy || env.all_proxy || env.ALL_PROXY ? ['--noproxy "*"'] : []),
    `${url}/api/process`,
    `-H "Authorization: Bearer ${keyInShell(key, baas)}"`,
    '-H "Content-Type: text/plain"',
    `-d "${firstProgram}"`,
  ];
  return `
BaaS is listening on ${server.url}
  Console  ${url}/console${key.source === 'generated' ? `#key=${key.value}` : ''}
  Browser  ${server.browserPath}
  Key      ${key.source === 'generated' ? (key.path ?? 'made for this run') : `API_KEY from ${key.source}`}

Try it in another terminal:

${curl.join(' ')}

The reply has the text in "value", and the picture as base64 in "screenshots".
To type commands and get pictures as files: ${baas} repl
`;
}

/** A key that the operator chose may guard other things too, so it stays out of the log. */
function keyInShell({ value, source }: ServerKey, baas: string): string {
  if (source === 'generated') return value;
  if (source === '.env') return `$(${baas} key)`;
  return process.platform === 'win32' ? '$env:API_KEY' : '$API_KEY';
}

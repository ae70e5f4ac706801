import { z } from 'zod';
import { CallError } from '../browser/call-error.ts';
import { clip } from '../browser/journal.ts';
import { defineCommand, text } from './define.ts';
import { totp } from './totp.ts';

function lookUp(entries: Record<string, string> | undefined, name: string): string {
  return entries && Object.hasOwn(entries, name) ? (entries[name] ?? '') : '';
}

export const valueCommands = [
  defineCommand({
    name: 'getValue',
    kind: 'read',
    traits: ['immediate', 'privileged'],
    summary: "Gives one of the request's values, or an empty text.",
    parameters: { name: text('Its key in values.') },
    returns: z.string(),
    example: "getValue('city')",
    run: ({ name }, { program }) => lookUp(program.options.values, name),
  }),
  defineCommand({
    name: 'getSecret',
    kind: 'read',
    traits: ['immediate', 'privileged'],
    summary:
      "Gives one of the request's secrets, and fails if it was not sent. Secrets are masked everywhere but in the program's value.",
    parameters: { name: text('Its key in secrets.') },
    returns: z.string(),
    example: "fill('label=Password', getSecret('password'))",
    run({ name }, { program }) {
      const { secrets = {} } = program.options;
      if (Object.hasOwn(secrets, name)) return lookUp(secrets, name);
      const sent = clip(Object.keys(secrets).join(', '), 400);
      throw new CallError('INVALID_ARGUMENT', 'no secret of that name was sent', {
        hint: `Send it in the request's secrets${sent && `, which now has: ${sent}`}.`,
      });
    },
  }),
  defineCommand({
    name: 'totp',
    kind: 'read',
    traits: ['immediate'],
    summary: 'Gives the current one-time code of an authenticator app.',
    parameters: { secret: text('Its base32 key, or its otpauth:// URL.') },
    returns: z.string(),
    example: "fill('label=Code', totp(getSecret('otp')))",
    run({ secret }, { session }) {
      session.secrets.addFromProgram(secret);
      return totp(secret, Date.now());
    },
  }),
  defineCommand({
    name: 'sessionID',
    kind: 'read',
    traits: ['immediate', 'rare'],
    summary: "Gives the session's id, or an empty text in a one-shot run.",
    parameters: {},
    returns: z.string(),
    example: 'sessionID()',
    run: (_, { session }) => session.id,
  }),
  defineCommand({
    name: 'log',
    kind: 'read',
    traits: ['immediate', 'rare'],
    summary: "Adds a line to the reply's log.",
    parameters: { message: z.unknown().describe('A text, or any value to write as JSON.') },
    example: "log('checked out')",
    run({ message }, { output }) {
      output.log(typeof message === 'string' ? message : String(JSON.stringify(message)));
    },
  }),
];

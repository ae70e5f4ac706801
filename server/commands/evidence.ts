import { CallError } from '../browser/call-error.ts';
import { writeHar } from '../browser/requests/har.ts';
import { maxEncodingMs } from '../browser/video/webm.ts';
import { defineCommand } from './define.ts';

function notRecorded(what: string, option: string): CallError {
  return new CallError('COMMAND_FAILED', `this browser records no ${what}`, {
    hint: `Start it with browser.${option}.`,
  });
}

export const evidenceCommands = [
  defineCommand({
    name: 'saveVideo',
    kind: 'read',
    traits: ['privileged'],
    wholeTab: true,
    summary:
      "Puts a video of the session so far into the reply's downloadedFile, as WebM, with secrets covered. Needs browser.recordVideo.",
    parameters: {},
    example: 'saveVideo()',
    async run(_, { context, options, output, progress }) {
      if (!context.video) throw notRecorded('video', 'recordVideo');
      if (options.timeout === undefined) progress.allow(Math.max(progress.remainingMs, maxEncodingMs));
      output.addFile({ name: 'video.webm', bytes: await context.video.save(progress) });
    },
  }),
  defineCommand({
    name: 'saveHar',
    kind: 'read',
    traits: ['privileged'],
    wholeTab: true,
    summary:
      "Puts the session's requests and responses so far into the reply's downloadedFile, as HAR, with secrets masked. Needs browser.recordHar.",
    parameters: {},
    example: 'saveHar()',
    async run(_, { context, output }) {
      if (!context.networkLog) throw notRecorded('HAR', 'recordHar');
      output.addFile({ name: 'network.har', bytes: await writeHar(context, context.networkLog) });
    },
  }),
];

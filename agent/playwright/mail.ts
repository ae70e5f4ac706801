// Playwright reads no mail, so specs that do get a copy of the agent's own reader.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { htmlParser } from '../base/html.ts';
import { secretNamed } from '../base/placeholders.ts';
import { unique } from '../base/text.ts';
import { stringLiteral } from '../code/outline.ts';
import { ownInboxOf } from '../mail/mailboxes.ts';
import { codeValue, linkValue, type MailStep, usualAddress } from '../mail/steps.ts';
import type { Target } from '../project/config.ts';
import { Site } from '../project/site.ts';
import { literalSource, textSource, valueSource } from './text.ts';

const reader = 'agent/playwright/template/spec-inbox.js';

/** What a step does with the inbox. Its program then opens the link or types the code. */
export function mailStepSource(step: MailStep): string {
  const call = (method: string, given: object): string =>
    `await inbox.${method}(${literalSource({ to: step.to ?? usualAddress, ...given }, textSource)});`;
  switch (step.kind) {
    case 'mailArrives':
    case 'noMail':
      return call(step.kind === 'noMail' ? 'expectNone' : 'waitFor', { subject: step.subject, text: step.text });
    case 'mailHas': {
      const { part, text, isNegated, isWhole } = step;
      return call('expect', { part, text, isNegated: isNegated || undefined, isWhole: isWhole || undefined });
    }
    case 'mailLink':
      return `${valueSource(linkValue)} = ${call('link', { name: step.name })}`;
    case 'mailCode':
      return `${valueSource(step.name ?? codeValue)} = ${call('code', { after: step.after })}`;
  }
}

/** `inbox.ts`, the modules that it needs under `lib/`, and their packages. */
export async function inboxFiles(target: Target): Promise<{ files: Map<string, string>; packages: string[] }> {
  const { module, opener, args } = mailboxOf(target);
  const origins = ['new URL(appUrl()).origin', ...new Site(target).origins.slice(1).map(stringLiteral)];
  const timeout = target.mail?.timeout === undefined ? '' : `, timeout: ${target.mail.timeout}`;
  const source = `// Where the app's mail arrives.
import { ${opener} } from './lib/${module}';
import { watchMailbox } from './lib/${reader}';
import { appUrl${args.includes('secret(') ? ', secret' : ''} } from './support';

let mailbox;

/** It sees the mail that comes from now on. */
export function openInbox() {
  mailbox ??= Promise.resolve(${opener}(${args}));
  return watchMailbox(mailbox, { origins: [${origins.join(', ')}]${timeout} });
}
`;
  const files = new Map([['inbox.ts', source]]);
  const packages = [htmlParser];
  // Iterating a set also visits the items that are added meanwhile.
  const modules = new Set([module, reader]);
  for (const path of modules) {
    const text = await builtText(path);
    files.set(`lib/${path}`, text);
    for (const [, name = ''] of text.matchAll(/^(?:import|export) .* from ["'](.+)["'];$/gm))
      if (name.startsWith('.')) modules.add(posix.join(posix.dirname(path), name));
      else if (!name.startsWith('node:')) packages.push(name);
  }
  return { files, packages: unique(packages) };
}

export function builtText(path: string): Promise<string> {
  return readFile(createRequire(import.meta.url).resolve(`#dist/${path}`), 'utf8');
}

function mailboxOf({ mail = {} }: Target): { module: string; opener: string; args: string } {
  const { mailpit, imap, user, password } = mail;
  // One that the config spells out is not copied into the specs.
  const isNamed = secretNamed(password?.slice(2, -2) ?? '') !== undefined;
  const account = { user, password: password && !isNamed ? '{{secret:MAIL_PASSWORD}}' : password };
  const at = (address: string): string => `${stringLiteral(address)}, ${literalSource(account, textSource)}`;
  if (mailpit) return { module: 'agent/mail/mailpit.js', opener: 'openMailpit', args: at(mailpit) };
  if (imap) return { module: 'agent/mail/imap.js', opener: 'openImap', args: at(imap) };
  const { host, port } = ownInboxOf(mail);
  return { module: 'agent/mail/smtp.js', opener: 'openSmtpInbox', args: `${stringLiteral(host)}, ${port}` };
}

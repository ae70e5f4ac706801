// The grammar of the steps that the agent does by its own code: programs, mail, one-time codes, looks and audits.
import { placeholdersIn, secretNamed } from '../../base/placeholders.ts';
import type { MailCheck, MailFilter, MailStep } from '../../mail/steps.ts';
import type { TestStep } from '../test.ts';
import { field, form, onPage, type Parts, partsOf, verify } from './literal.ts';
import { type Slot, wordingOf } from './wording.ts';

/** A part of the page: by its name or a selector, or the only one of its role. */
export type Region = { name?: string; role?: string };

export const impacts = ['minor', 'moderate', 'serious', 'critical'] as const;

/** Texts may hold placeholders. */
export type BuiltIn =
  | { kind: 'program'; path: string }
  | MailStep
  | { kind: 'oneTimeCode'; secret: string; field?: string; name?: string }
  | { kind: 'look'; name: string; region: Region }
  | { kind: 'accessibility'; region: Region; impact: (typeof impacts)[number]; except: string[] };

const value = '\\{\\{\\d+\\}\\}';
const mail = 'e-?mail';
const theMail = `(?:the|that|this) ${mail}`;
const inMail = `(?:in|from|of) ${theMail}`;
const filterWords = '(?:to|for|at|with[ the] subject|titled|containing|with[ the] text|that (?:contains|says))';
const filters = (name: string): string => `(?<${name}>(?: [${filterWords} ]${value})*)`;
const arrives = '(?:arrives|has arrived|(?:is|was|has been|should be) (?:sent|received|delivered))';
const contains = '(?:contains|includes|says|shows|mentions|should (?:contain|include|say))';
const lacks = "(?:does not|doesn't|should not) (?:contain|include|say|show|mention)";
const code = 'the [(?:one-time|verification|confirmation|security|login|sign-in) ]code';
const mailCode = `${code}[ after <after>] ${inMail}`;
const oneTimeCode = `${code} (?:for|from|of) <secret>`;
const roles: Parts = { header: 'banner', footer: 'contentinfo', sidebar: 'complementary' };
const region =
  '(?:[the ](?:page|screen)|[the ]<region>[ (?:region|section|panel|area|form|table|dialog)]|the (?<role>header|footer|sidebar|navigation|main|dialog|form|table)[ content| area])';
const violations = `no [(?<impact>${impacts.join('|')})[ or (?:critical|worse)] ](?:accessibility|a11y) (?:violations|issues|problems|errors)`;
const except = `(?<except>,? except(?:,?[ and| for] ${value})+)?`;

type Build = (parts: Parts, slots: Slot[]) => BuiltIn | undefined;

function textsIn(pattern: string, slots: Slot[]): [words: string, text: string][] {
  return [...pattern.matchAll(/([^{}]*)\{\{(\d+)\}\}/g)].map(([, words = '', number]) => [
    words.trim(),
    slots[Number(number) - 1]?.text ?? '',
  ]);
}

const mailWith =
  (kind: 'mailArrives' | 'noMail'): Build =>
  ({ before = '', after = '' }, slots) => {
    const given = textsIn(before + after, slots).map(([words, text]): [keyof MailFilter, string] => [
      ['to', 'for', 'at'].includes(words) ? 'to' : /^$|subject|titled/.test(words) ? 'subject' : 'text',
      text,
    ]);
    const filter = Object.fromEntries(given);
    return Object.keys(filter).length === given.length ? { kind, ...filter } : undefined;
  };

const mailHas =
  (part: MailCheck['part']): Build =>
  ({ text, not, is }) =>
    text?.trim() ? { kind: 'mailHas', part, text, isNegated: Boolean(not), isWhole: Boolean(is) } : undefined;

const codeStep: Build = ({ after, secret: key, name: into, as }) => {
  const [name] = placeholdersIn(as ?? '');
  const secret = secretNamed(placeholdersIn(key ?? '')[0] ?? '');
  if ((as !== undefined && !name) || (key !== undefined && !secret)) return undefined;
  return secret ? { kind: 'oneTimeCode', secret, field: into, name } : { kind: 'mailCode', after, field: into, name };
};

const regionOf = ({ region: name, role }: Parts): Region => ({ name, role: role && (roles[role] ?? role) });

const audit: Build = (parts, slots) => ({
  kind: 'accessibility',
  region: regionOf(parts),
  impact: impacts.find((impact) => impact === parts.impact) ?? 'minor',
  except: textsIn(parts.except ?? '', slots).map(([, rule]) => rule),
});

const forms: [RegExp, Build][] = [
  [
    form(
      `(?:wait for|open|read|receive|get|should (?:receive|get)) (?:an?|the|another)[ new| next] ${mail}${filters('before')}`,
    ),
    mailWith('mailArrives'),
  ],
  [
    form(`${verify}(?:an?|the|another)[ new] ${mail}${filters('before')} ${arrives}${filters('after')}`),
    mailWith('mailArrives'),
  ],
  [
    form(`${verify}no[ new| other| further] ${mail}${filters('before')} ${arrives}${filters('after')}`),
    mailWith('noMail'),
  ],
  [form(`${verify}${theMail} (?:${contains}|(?<not>${lacks})) <text>`), mailHas('text')],
  [
    form(`${verify}(?:${theMail}['s] subject|the subject of ${theMail}) (?:(?<is>is)|${contains}) <text>`),
    mailHas('subject'),
  ],
  [form(`${verify}${theMail} (?:is|comes) from <text>`), mailHas('sender')],
  [form(`${verify}${theMail} has (?:an|the) attachment <text>`), mailHas('attachment')],
  [
    form(`(?:follow|click[ on]|open|tap) (?:the link|[the ][link ]<name>[ link| button]) ${inMail}`),
    ({ name }) => ({ kind: 'mailLink', name }),
  ],
  ...[mailCode, oneTimeCode].flatMap((source): [RegExp, Build][] => [
    [form(`(?:type|enter) ${source} (?:into|in) ${field}`), codeStep],
    [form(`(?:remember|note|save) ${source} as <as>`), codeStep],
  ]),
  [
    form(`${verify}${region} (?:[still ]looks|should look) like <name>`),
    (parts) => (parts.name?.trim() ? { kind: 'look', name: parts.name, region: regionOf(parts) } : undefined),
  ],
  [form(`${verify}${region} (?:has|should have) ${violations}${except}`), audit],
  [form(`${verify}there are ${violations}${onPage}${except}`), audit],
];

const runsProgram =
  /^(?:(?:given|when|then|and|but|now|i) )*run (?:the )?(?:program |script )?["“'‘]?([^"“”'‘’]+\.js)["”'’]?\.?$/i;

/** The step as a built-in one, if it says nothing more. */
export function builtInOf({ action, expected }: TestStep): BuiltIn | undefined {
  if (action !== undefined && expected !== undefined) return undefined;
  const text = action ?? expected ?? '';
  const path = runsProgram.exec(text)?.[1];
  if (path) return { kind: 'program', path };
  const { pattern, slots } = wordingOf(text);
  for (const [shape, build] of forms) {
    const parts = partsOf(shape, pattern, slots);
    if (parts) return build(parts, slots);
  }
  return undefined;
}

export function readsMail(builtIn: BuiltIn | undefined): builtIn is MailStep {
  return builtIn !== undefined && (builtIn.kind.startsWith('mail') || builtIn.kind === 'noMail');
}

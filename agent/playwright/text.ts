// Texts and data as TypeScript.
import { placeholder, secretNamed } from '../base/placeholders.ts';
import { stringLiteral } from '../code/outline.ts';

/** Playwright has nothing for it. The test is exported, but marked. */
export class Untranslatable extends Error {}

const isIdentifier = (name: string): boolean => /^[a-z_]\w*$/i.test(name);

export function valueSource(name: string): string {
  const secret = secretNamed(name);
  if (secret) return `secret(${stringLiteral(secret)})`;
  return isIdentifier(name) ? `values.${name}` : `values[${stringLiteral(name)}]`;
}

/** A text whose placeholders are looked up. */
export function textSource(text: string): string {
  const parts = text.split(placeholder);
  if (parts.length === 1) return stringLiteral(text);
  if (parts.length === 3 && parts[0] === '' && parts[2] === '') return valueSource(parts[1] ?? '');
  const plain = (part: string): string =>
    JSON.stringify(part)
      .slice(1, -1)
      .replace(/\\.|`|\$(?=\{)/g, (found) => (found === '\\"' ? '"' : found.length === 1 ? `\\${found}` : found));
  return `\`${parts.map((part, index) => (index % 2 === 0 ? plain(part) : `\${${valueSource(part)}}`)).join('')}\``;
}

/** Plain data on one line, without what is undefined. */
export function literalSource(data: unknown, sourceOfText = stringLiteral): string {
  if (typeof data === 'string') return sourceOfText(data);
  if (Array.isArray(data)) return `[${data.map((one) => literalSource(one, sourceOfText)).join(', ')}]`;
  if (typeof data !== 'object' || data === null) return String(data);
  const given = Object.entries(data).filter(([, value]) => value !== undefined);
  return `{ ${given.map(([key, value]) => `${isIdentifier(key) ? key : stringLiteral(key)}: ${literalSource(value, sourceOfText)}`).join(', ')} }`;
}

/** `log in as admin` is `logInAsAdmin`. */
export function identifierOf(words: string): string {
  const parts = words.match(/[\p{L}\d]+/gu) ?? [];
  return parts
    .map((part, index) => (index === 0 ? part : part.charAt(0).toUpperCase() + part.slice(1)))
    .join('')
    .replace(/^\d/, '_$&');
}

export function block(head: string, lines: string[], end: string): string {
  return [head, ...lines.flatMap((line) => line.split('\n')).map((line) => line && `  ${line}`), end].join('\n');
}

// The app's user documentation, as the converter gave it.

import { stringify } from 'yaml';
import { withoutComments } from '../../tests/markdown-lines.ts';

const passageChars = 900;
const frontMatter = /^---\n[\s\S]*?\n---\n/;

/** A document as it is kept: with no address, no picture, and nothing that would read as the name of a secret. */
export function storedDocument(markdown: string, about: { title: string; from: string }): string {
  const body = withoutOrigins(
    markdown
      .replace(/!\[([^\]]*)\]\([^)]*\)/g, '$1')
      .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
      .replace(/\{\{(\s*secret\s*:[^{}]*)\}\}/gi, '($1)'),
  );
  const head = { version: 1, title: withoutOrigins(about.title), from: about.from };
  return `---\n${stringify(head, { lineWidth: 0 })}---\n\n${body.trim()}\n`;
}

/** Every address becomes its path. */
export function withoutOrigins(text: string): string {
  return text.replace(/\b(?:https?|wss?):\/\/[^\s/"'`<>)]*[^\s/"'`<>).,;:]\/?/gi, '/');
}

/** Pieces short enough for a prompt, each under the heading that it stands below. */
export function passagesOf(document: string): string[] {
  return withoutComments(document.replace(frontMatter, ''))
    .split(/^(?=#{1,6} )/m)
    .flatMap((section) => {
      const [, heading = '', body = ''] = /^(?:#+ (.*))?([\s\S]*)$/.exec(section) ?? [];
      const pieces = body
        .trim()
        .match(new RegExp(`[\\s\\S]{1,${passageChars}}(?:$|\\n|(?<=[.!?]) )|[\\s\\S]{1,${passageChars}}`, 'g'));
      return (pieces ?? []).map((piece) => [heading.slice(0, 100), piece.trim()].filter(Boolean).join(':\n'));
    });
}

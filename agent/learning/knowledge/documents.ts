// The app's user documentation, as the converter gave it.

import { stringify } from 'yaml';
import { withoutComments } from '../../tests/blocks.ts';

const passageChars = 900;
const frontMatter = /^---\n[\s\S]*?\n---\n/;
const linkOrPicture = /!?\[([^[\]]*)\]\([^)]*\)/g;
/** It ends at a line or a sentence, where there is one. */
const passage = new RegExp(`.{1,${passageChars}}(?:$|\\n|(?<=[.!?]) |(?<=[。！？]))|.{1,${passageChars}}`, 'gs');

/** A document as it is kept: with no address, no picture, and nothing that would read as the name of a secret. */
export function storedDocument(markdown: string, about: { title: string; from: string }): string {
  // Twice, since a link may hold a picture.
  const plain = markdown.replace(linkOrPicture, '$1').replace(linkOrPicture, '$1');
  const body = withoutOrigins(plain.replace(/\{\{(\s*secret\s*:[^{}]*)\}\}/gi, '($1)'));
  const head = { version: 1, title: withoutOrigins(about.title), from: about.from };
  return `---\n${stringify(head, { lineWidth: 0 })}---\n\n${body.trim()}\n`;
}

/** The line of a stored document that says where it came from. */
export function fromLineOf(document: string): string | undefined {
  return document.split('\n').find((line) => line.startsWith('from: '));
}

/** Every address becomes its path. */
export function withoutOrigins(text: string): string {
  return text.replace(/\b(?:https?|wss?):\/\/[^\s/"'`<>)]*[^\s/"'`<>).,;:]\/?/gi, '/');
}

/** Split at its headings, without comments and without the sections that have nothing but a heading. */
export function sectionsOf(markdown: string): { text: string; heading: string; body: string }[] {
  return withoutComments(markdown)
    .split(/^(?=#{1,6} )/m)
    .flatMap((text) => {
      const [, heading = '', body = ''] = /^(?:#+ (.*))?([\s\S]*)$/.exec(text) ?? [];
      return body.trim() ? { text: text.trim(), heading, body: body.trim() } : [];
    });
}

/** Pieces short enough for a prompt, each under the heading that it stands below. */
export function passagesOf(document: string): string[] {
  return sectionsOf(document.replace(frontMatter, '')).flatMap(({ heading, body }) =>
    (body.match(passage) ?? []).map((piece) => [heading.slice(0, 100), piece.trim()].filter(Boolean).join(':\n')),
  );
}

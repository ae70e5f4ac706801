import type { Failure } from '../../sdk/index.ts';
import { fold } from '../base/text.ts';
import type { View } from '../driver/browser.ts';
import { select } from '../driver/select.ts';
import { descendants, describeNode, type PageNode, textOf } from '../driver/snapshot.ts';

/** The server's account of a failure, as a tester would put it. `before` is the page that its refs are from. */
export function inPlainWords(failure: Failure, before: View, after: View): Failure {
  const { command, expected, code } = failure;
  const isAboutThePage =
    /^\w+\("(iframe >> nth=\d+ >> )?body"/.test(failure.message) &&
    code === 'ASSERTION_FAILED' &&
    typeof expected === 'string';
  if (isAboutThePage && command === 'assertNoText')
    return { ...failure, message: `"${expected}" is shown.`, actual: closestText(after.page, expected) };
  if (isAboutThePage && command === 'assertText') {
    const closest = closestText(after.page, expected);
    const message = `"${expected}" is not shown.${closest ? ` The closest text is "${closest}".` : ''}`;
    return { ...failure, message, actual: closest ?? failure.actual };
  }
  const message = failure.message
    .replace(/ \(context deadline exceeded[^)]*\)/, '')
    .replace(/^assertThat\(.*?\): /s, '')
    .replace(/"?\bref=\w+"?/g, (ref) => select(before.page, ref.replaceAll('"', ''))?.map(describeNode)[0] ?? ref)
    .replace(/(?<![.!?])$/, '.');
  return { ...failure, message };
}

/** The line, or pair of neighbouring lines, that shares most words with a text. Any number is a little like any other. */
function closestText(page: PageNode, wanted: string): string | undefined {
  const wordsOf = (text: string): string[] =>
    [fold(text), fold(text).replace(/\d+/g, '#')].flatMap((form) => form.split(' '));
  const words = wordsOf(wanted);
  const lines = descendants(page)
    .filter(({ children }) => children.length === 0)
    .map(textOf)
    .filter(Boolean);
  const scored = [...lines, ...lines.slice(1).map((line, index) => `${lines[index]} ${line}`)].map((text) => {
    const own = wordsOf(text);
    const shared = words.filter((word) => own.includes(word)).length;
    return { text, shared, score: shared + (own[0] === words[0] ? 0.5 : 0) - own.length / 1000 };
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best && best.shared * 2 >= words.length ? best.text.slice(0, 200) : undefined;
}

export function describeFailure(claim: string, { message }: Failure): string {
  // What a literal check says of itself already holds its claim.
  if (/^".*" is (not )?shown\./.test(message)) return message;
  // The call is shown with the check. Only where an element is missing does its selector tell a reader anything.
  const [, wanted, found] = /^assert(?:Text|Value)\(.*?\): expected (.*?), but found (".*)$/s.exec(message) ?? [];
  const account = found ? `In place of ${wanted}, the page has ${found}` : message;
  return `Expected: ${claim.replace(/\.$/, '')}. ${account}`;
}

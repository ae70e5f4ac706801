import { javascriptLanguage } from '@codemirror/lang-javascript';
import { highlightCode, tagHighlighter, tags } from '@lezer/highlight';
import { type ReactNode, useMemo } from 'react';

/** The classes are in styles/code.css. The editor uses them too. */
export const highlighter = tagHighlighter([
  { tag: tags.keyword, class: 'code-keyword' },
  { tag: [tags.string, tags.regexp], class: 'code-string' },
  { tag: [tags.number, tags.bool, tags.null], class: 'code-number' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: 'code-call' },
  { tag: tags.comment, class: 'code-comment' },
]);

/** A program may return megabytes, which would take seconds to colour. */
const longestColoured = 30_000;

/** JavaScript or JSON, coloured. */
export function Code({ children: source }: { children: string }): ReactNode {
  const parts = useMemo(() => (source.length > longestColoured ? source : coloured(source)), [source]);
  return <pre className="code">{parts}</pre>;
}

function coloured(source: string): ReactNode[] {
  const parts: ReactNode[] = [];
  const parser = javascriptLanguage.parser.configure({ top: /^[[{]\n/.test(source) ? 'SingleExpression' : 'Script' });
  const put = (text: string, classes: string): void => {
    parts.push(
      classes ? (
        <span key={parts.length} className={classes}>
          {text}
        </span>
      ) : (
        text
      ),
    );
  };
  highlightCode(source, parser.parse(source), highlighter, put, () => parts.push('\n'));
  return parts;
}

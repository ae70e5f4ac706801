// Markdown as React elements. No HTML is ever parsed, so nothing in a document can become markup.
import type Token from 'markdown-it/lib/token.mjs';
import { createElement, Fragment, type ReactNode, useMemo } from 'react';
import { Formula } from './formula.tsx';
import { parser } from './syntax.ts';

export function Markdown({ children: source }: { children: string }): ReactNode {
  const content = useMemo(() => elementsOf(parser.parse(source, {}).values()), [source]);
  return createElement('article', { className: 'prose' }, ...content);
}

/** Consumes tokens up to the one that closes the current element. */
function elementsOf(tokens: Iterator<Token>): ReactNode[] {
  const elements: ReactNode[] = [];
  for (let next = tokens.next(); !next.done && next.value.nesting !== -1; next = tokens.next()) {
    const token = next.value;
    elements.push(token.nesting === 1 ? wrapperOf(token, elementsOf(tokens)) : leafOf(token));
  }
  return elements;
}

function wrapperOf(token: Token, children: ReactNode[]): ReactNode {
  if (token.type === 'footnote_block_open') return createElement('ol', { className: 'footnotes' }, ...children);
  if (token.type === 'footnote_open') return createElement('li', null, ...children);
  const href = token.attrGet('href') ?? '';
  if (token.hidden || (token.tag === 'a' && !/^(https?|mailto):/i.test(href)))
    return createElement(Fragment, null, ...children);
  if (token.tag === 'a') return createElement('a', { href, target: '_blank', rel: 'noreferrer' }, ...children);
  const textAlign = token.attrGet('style')?.replace('text-align:', '');
  return createElement(token.tag, { start: token.attrGet('start') ?? undefined, style: { textAlign } }, ...children);
}

function leafOf(token: Token): ReactNode {
  const { type, content, children } = token;
  switch (type) {
    case 'inline':
      return createElement(Fragment, null, ...elementsOf((children ?? []).values()));
    case 'code_inline':
      return <code>{content}</code>;
    case 'fence':
    case 'code_block':
      return <pre className="code">{content}</pre>;
    case 'math_inline':
    case 'math_block':
      return <Formula source={content} isBlock={type === 'math_block'} />;
    case 'footnote_ref':
      return <sup>[{token.meta.id + 1}]</sup>;
    case 'softbreak':
      return '\n';
    case 'hardbreak':
    case 'hr':
      return createElement(token.tag);
    case 'image': {
      // Loading a remote image would tell its host that the document was opened.
      const src = token.attrGet('src') ?? '';
      return src.startsWith('data:') ? <img src={src} alt={content} /> : <em>[{content || 'picture'}]</em>;
    }
    default:
      return content;
  }
}

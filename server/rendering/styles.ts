import type { Layout } from './layout.ts';

const genericFamily = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui|ui-[a-z-]+)$/;

export function fontList(names: string[]): string {
  return [...names, 'sans-serif'].map((name) => (genericFamily.test(name) ? name : `'${name}'`)).join(', ');
}

export function pageStyles({ colors, fonts, fontSize, headingSizes, margins }: Layout): string {
  const edges = `${margins.top}px ${margins.right}px ${margins.bottom}px ${margins.left}px`;
  return `
@page { size: A4; margin: ${edges}; }
@media screen { body { max-width: 50em; padding: 2em 1em; } pre, .katex-display { overflow-x: auto; } }
body { margin: 0 auto; color: ${colors.text}; font: ${fontSize}px/1.5 ${fontList(fonts.body)}; overflow-wrap: break-word; }
h1, h2, h3, h4, h5, h6 {
  margin: 1.1em 0 0.45em; color: ${colors.primary}; font-family: ${fontList(fonts.heading)}; line-height: 1.25;
  break-after: avoid;
}
${headingSizes.map((size, index) => `h${index + 1} { font-size: ${size.toFixed(1)}px; }`).join('\n')}
main > :first-child { margin-top: 0; }
p, pre, table, blockquote, ul, ol { margin: 0 0 0.8em; }
li > ul, li > ol { margin-bottom: 0; }
a { color: ${colors.accent}; }
img { max-width: 100%; max-height: 100vh; object-fit: contain; }
hr { margin: 1.5em 0; border: 0; border-top: 1px solid #d1d9e0; }
blockquote { padding-left: 1em; border-left: 3px solid ${colors.accent}; color: ${colors.secondary}; }
code, pre { border-radius: 4px; background: #f3f5f7; font-family: Consolas, Menlo, 'DejaVu Sans Mono', monospace; }
code { padding: 0.1em 0.3em; font-size: 0.88em; }
pre { padding: 0.7em 0.9em; white-space: pre-wrap; tab-size: 4; }
pre code { padding: 0; }
table { max-width: calc(100% - 2px); border-collapse: collapse; }
@media print { table { font-size: min(1em, 100vw / var(--ems, 1)); } }
th, td { padding: 0.35em 0.7em; border: 1px solid #d1d9e0; vertical-align: top; }
th { background: #f3f5f7; }
th:not([align]) { text-align: start; }
td a, td code { overflow-wrap: anywhere; }
tr, img, .katex-display { break-inside: avoid; }
.task-list-item { list-style: none; }
.footnotes { font-size: 0.88em; }
.footnotes-sep { break-after: avoid; }
@media print { .footnote-backref { display: none; } }
`;
}

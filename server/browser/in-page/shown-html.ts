// The page as it is shown, for the document converters: shadow roots are flattened, and what styles hide is left out.
import { renderedChildrenOf, tagOf } from './tree.ts';
import { styleOf } from './visibility.ts';

export function shownHtml(): { html: string; url: string } {
  // A document without a window loads nothing and runs no custom element's code.
  const copy = document.implementation.createHTMLDocument();
  const copyOf = (node: Node, isTextShown: boolean): Node[] => {
    if (node instanceof Text) return isTextShown ? [copy.importNode(node)] : [];
    if (!(node instanceof Element)) return [];
    // These are never drawn, but hold the title, the author and the source of formulas.
    if (node.matches('head, math, select, script[type^="math/tex"]')) return [copy.importNode(node, true)];
    const { display, visibility } = styleOf(node);
    if (display === 'none' && !node.querySelector(':scope > math')) return [];
    const children = renderedChildrenOf(node).flatMap((child) => copyOf(child, visibility === 'visible'));
    if (tagOf(node) === 'slot') return children;
    const element = copy.importNode(node);
    for (const child of children) element.appendChild(child);
    return [element];
  };
  const [root] = copyOf(document.documentElement, true);
  return { html: root instanceof Element ? `<!doctype html>${root.outerHTML}` : '', url: document.baseURI };
}

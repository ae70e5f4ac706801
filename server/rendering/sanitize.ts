import {
  childNodes,
  type DomElement,
  isElement,
  isTextNode,
  replaceWithChildrenOf,
  tagOf,
} from '../documents/html/dom.ts';

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

const keptTags = words(`
  a abbr address article aside b bdi bdo blockquote br caption center cite code col colgroup dd del details dfn div dl dt
  em figcaption figure footer h1 h2 h3 h4 h5 h6 header hr i img ins kbd li main mark nav ol p pre q rp rt ruby s samp
  section small span strike strong sub summary sup table tbody td tfoot th thead time tr u ul var wbr`);
const keptAttributes = words(`
  align alt class colspan data-tex dir height href id lang open rowspan span src start style title valign width`);
/** These are removed with their content. Any other unknown element is replaced by its content. */
const droppedWhole = words(`
  applet audio canvas embed frame frameset head iframe math noembed noframes noscript object script style svg template
  title video`);
const schemesByAttribute = new Map([
  ['href', words('http https mailto tel')],
  ['src', words('http https data')],
]);

/**
 * Leaves only elements and attributes that can neither run a script nor name a local file. SVG and MathML go too: they
 * have their own parsing rules, which lets markup that looked safe turn into a script when it is parsed again.
 * Adds to `removed` what a reader could miss.
 */
export function sanitize(parent: DomElement, removed: Set<string>, options: { styleSheets?: boolean } = {}): void {
  for (const node of childNodes(parent)) {
    if (!isElement(node)) {
      if (!isTextNode(node)) node.remove();
      continue;
    }
    const tag = tagOf(node);
    if (tag === 'style' && options.styleSheets) {
      cleanAttributes(node, removed);
    } else if (droppedWhole.has(tag)) {
      removed.add(`<${tag}> elements`);
      node.remove();
    } else {
      sanitize(node, removed, options);
      if (keptTags.has(tag)) {
        cleanAttributes(node, removed);
      } else {
        removed.add(`<${tag}> tags`);
        replaceWithChildrenOf(node, node);
      }
    }
  }
}

function cleanAttributes(element: DomElement, removed: Set<string>): void {
  for (const { name } of Array.from(element.attributes)) {
    const isAllowed = isHarmless(name, element.getAttribute(name) ?? '');
    if (!isAllowed) removed.add(`${name} addresses other than ${[...(schemesByAttribute.get(name) ?? [])].join('/')}`);
    if (!keptAttributes.has(name) || !isAllowed) element.removeAttribute(name);
  }
}

function isHarmless(name: string, value: string): boolean {
  const schemes = schemesByAttribute.get(name);
  // Parsing as a URL catches disguised schemes as a browser would. The base lets relative addresses pass.
  const base = 'https://relative.invalid/';
  return !schemes || (URL.canParse(value, base) && schemes.has(new URL(value, base).protocol.slice(0, -1)));
}

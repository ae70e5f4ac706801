// The syntax of selectors. What a selector matches is for the browser to say.

const quoted = /(?<!type)[=(](["'])((?:\\.|(?!\1).)*)\1/g;
const byWords = ['text=', 'label=', 'placeholder='];
const forms = [...byWords, 'ref=', 'role=', 'testid=', 'alt=', 'title=', 'xpath='];

/** Whether a text can only be a selector, wherever it stands. */
export function looksLikeSelector(text: string): boolean {
  return forms.some((form) => text.startsWith(form)) || text.includes(' >> ');
}

/** The parts between `>>`. */
export function selectorParts(selector: string): string[] {
  const parts = selector.match(/(?:"(?:[^"\\]|\\.)*"|>(?!>)|[^>])+/g) ?? [];
  return parts.map((part) => (part.startsWith('>') ? part.slice(1) : part).trim());
}

export function isRef(part: string): boolean {
  return part.startsWith('ref=');
}

export function isPosition(part: string): boolean {
  return part.startsWith('nth=');
}

/** Prompts show a ref as `e12`, and a model may write it so. */
export function withRefForm(selector: string): string {
  return selector.replace(/^\s*(e\d+)(?:\s*$|(?= >>))/, 'ref=$1');
}

export function escapeInSelector(value: string): string {
  return value.replaceAll('\\', '\\\\').replaceAll('"', '\\"');
}

export function isInSelectorQuotes(text: string, offset: number): boolean {
  return /[=(]"(?:[^"\\]|\\.)*$/.test(text.slice(0, offset));
}

/** The role that a selector's element has, if it names one. */
export function roleIn(selector: string): string | undefined {
  const last = selectorParts(selector).findLast((part) => !isPosition(part));
  return /^role=([\w-]+)/.exec(last ?? '')?.[1];
}

/** Changes the words by which a selector finds its element, and none of its syntax. */
export function mapTexts(selector: string, change: (text: string) => string): string {
  const mapPart = (part: string): string => {
    const form = byWords.find((prefix) => part.startsWith(prefix) && !`"'`.includes(part.charAt(prefix.length)));
    if (form) return form + change(part.slice(form.length));
    return part.replace(quoted, (all, _quote, escaped: string) => {
      const text = escaped.replace(/\\(.)/g, '$1');
      const changed = change(text);
      return changed === text ? all : `${all.charAt(0)}"${escapeInSelector(changed)}"`;
    });
  };
  const parts = selectorParts(selector);
  const mapped = parts.map(mapPart);
  return mapped.every((part, index) => part === parts[index]) ? selector : mapped.join(' >> ');
}

/** The words by which a selector finds its element. */
export function textsOf(selector: string): string[] {
  const texts: string[] = [];
  mapTexts(selector, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}

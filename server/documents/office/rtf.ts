// Rewrites an RTF file so that anydoc leaves out its hidden text, and keeps its comments and raised text.
import { countsPages, pageField } from '../page-labels.ts';
import type { Margins } from './margins.ts';
import { marks } from './marks.ts';

interface State {
  hidden: boolean;
  script?: 'sup' | 'sub';
  /** Inside a table of fonts or styles, or a picture. */
  inDefinitions: boolean;
}

const tokens = /\\([a-z]+)(-?\d+)? ?|\\'[\da-f]{2}|\\.|[{}]|[^\\{}\r\n]+/gis;
const definitions = new Set(['fonttbl', 'stylesheet', 'listtable', 'info', 'pict', 'objdata', 'fldinst']);
const asRtf = (character: string): string => `{\\uc0\\u${character.charCodeAt(0) - 65_536} }`;

/** Raw binary data can look like any token, so it is rewritten in hexadecimal, which RTF takes as well. */
function sourceOf(bytes: Buffer): string {
  const raw = bytes.toString('latin1');
  let [source, copied] = ['', 0];
  const binaryOrEscape = /\\bin(\d+) ?|\\\\/g;
  for (let found = binaryOrEscape.exec(raw); found; found = binaryOrEscape.exec(raw)) {
    if (!found[1]) continue;
    const start = binaryOrEscape.lastIndex;
    const end = Math.min(start + Number(found[1]), raw.length);
    source += `${raw.slice(copied, found.index)} ${bytes.toString('hex', start, end)}`;
    copied = binaryOrEscape.lastIndex = end;
  }
  return source + raw.slice(copied);
}

export function prepareRtf(bytes: Buffer): Buffer {
  const source = sourceOf(bytes);
  const outer: State[] = [];
  let state: State = { hidden: false, inDefinitions: false };
  let open: State['script'];
  const switchTo = (script: State['script']): string => {
    const change = script === open ? '' : (open ? asRtf(marks[open][1]) : '') + (script ? asRtf(marks[script][0]) : '');
    open = script;
    return change;
  };

  const rewritten = source
    .replace(/\{\\\*\\annotation\b(\{\\\*\\atn[^{}]*\})* ?/g, '{\\footnote Comment: ')
    // anydoc would run a text box's words into those before it.
    .replace(/\{\\shptxt\b ?/g, '{\\shptxt\\par ')
    .replace(tokens, (token, control: string | undefined, value: string | undefined) => {
      if (token === '{') outer.push({ ...state });
      else if (token === '}') state = outer.pop() ?? state;
      else if (control === 'v') state.hidden = value !== '0';
      else if (control === 'super' || control === 'sub') state.script = control === 'sub' ? 'sub' : 'sup';
      else if (control === 'nosupersub' || control === 'footnote') state.script = undefined;
      else if (control === 'plain') state = { hidden: false, inDefinitions: state.inDefinitions };
      else if (control && definitions.has(control)) state.inDefinitions = true;
      else if (!state.inDefinitions && (control === 'u' || (!control && token !== '\\*'))) {
        return state.hidden ? '' : switchTo(state.script) + token;
      }
      return (
        (open && (open !== state.script || control === 'par' || control === 'cell') ? switchTo(undefined) : '') + token
      );
    });
  return Buffer.from(rewritten, 'latin1');
}

/** anydoc skips headers and footers, so this makes a file of their own of either. */
export function marginAsRtf(bytes: Buffer, margin: keyof Margins): Buffer | undefined {
  const source = sourceOf(bytes);
  const groups = groupsOf(source, `${margin}[lrf]?`);
  if (groups.length === 0) return undefined;
  let text = groups.map((group) => group.replace(/^\{\\[a-z]+ ?/, '{')).join('\\par ');
  for (const field of groupsOf(text, 'field')) {
    const code = groupsOf(field, '\\*\\\\fldinst')[0]?.replace(/\\(\*|[a-z]+-?\d*)|[{}]/g, '');
    if (countsPages(code ?? '')) text = text.replace(field, asRtf(pageField));
  }
  // The code page and the fonts say how to decode the text.
  const head = [/\\ansicpg\d+/.exec(source)?.[0], /\\deff\d+/.exec(source)?.[0], ...groupsOf(source, 'fonttbl')];
  return Buffer.from(`{\\rtf1\\ansi${head.join('')}${text.replace(/\\chpgn\b ?/g, asRtf(pageField))}}`, 'latin1');
}

/** The outermost groups that begin with a control word that matches `pattern`, with their braces. */
function groupsOf(source: string, pattern: string): string[] {
  const groups: string[] = [];
  let [start, depth] = [0, 0];
  const bracesAndEscapes = new RegExp(`(\\{\\\\${pattern}(?![a-z]))|\\\\.|[{}]`, 'gs');
  for (const { 0: token, 1: opening, index } of source.matchAll(bracesAndEscapes)) {
    if (depth === 0 && !opening) continue;
    if (depth === 0) start = index;
    if (token.startsWith('{')) depth++;
    else if (token === '}' && --depth === 0) groups.push(source.slice(start, index + 1));
  }
  return groups;
}

// Rewrites an RTF file so that anydoc leaves out its hidden text, and keeps its comments and raised text.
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

export function prepareRtf(bytes: Buffer): Buffer {
  const source = bytes.toString('latin1');
  // Raw binary data can hold any token.
  if (/\\bin\d/.test(source)) return bytes;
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

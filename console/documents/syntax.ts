// The Markdown that the converter writes: CommonMark with tables, footnotes, formulas, and three tags.
import { tex } from '@mdit/plugin-tex';
import MarkdownIt from 'markdown-it';
import type StateInline from 'markdown-it/lib/rules_inline/state_inline.mjs';
import footnotes from 'markdown-it-footnote';

export const parser = new MarkdownIt({ html: false }).use(footnotes).use(tex, { render: (source) => source });
parser.inline.ruler.before('autolink', 'converter_tags', converterTag);

const tag = /<br>|<(su[bp])>(.*?)<\/\1>/y;

/** Any other tag stays text, as does one that is escaped or never closed. */
function converterTag(state: StateInline, isSilent: boolean): boolean {
  tag.lastIndex = state.pos;
  const [whole, name] = tag.exec(state.src) ?? [];
  const end = state.pos + (whole?.length ?? 0);
  if (!whole || end > state.posMax) return false;
  if (!isSilent && !name) state.push('hardbreak', 'br', 0);
  if (!isSilent && name) {
    const { posMax } = state;
    state.pos += `<${name}>`.length;
    state.posMax = end - `</${name}>`.length;
    state.push(`${name}_open`, name, 1);
    state.md.inline.tokenize(state);
    state.push(`${name}_close`, name, -1);
    state.posMax = posMax;
  }
  state.pos = end;
  return true;
}

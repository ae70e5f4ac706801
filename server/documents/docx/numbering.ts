import { toLetters, toRoman } from '../html/lists.ts';
import { attribute, child, children, type Element, isOn, property } from '../xml.ts';
import type { Styles } from './styles.ts';

const levelCount = 9;

export interface Numbered {
  level: number;
  /** The left indent that the level asks for, in twentieths of a point. */
  indent?: number;
  /** As Word shows it. A bullet has none. */
  label?: string;
}

const byAttribute = (nodes: Element[], name: string): Map<string | undefined, Element> =>
  new Map(nodes.map((node) => [attribute(node, name), node]));
const atLevel = (nodes: Element[], level: number): Element | undefined =>
  nodes.find((node) => attribute(node, 'ilvl') === `${level}`);

/** Counts list items as Word does. A file stores only the rules, never the numbers. */
export class Numbering {
  readonly #lists: Map<string | undefined, Element>;
  readonly #definitions: Map<string | undefined, Element>;
  /** Lists that share a definition go on counting from one another. */
  readonly #counters = new Map<Element, (number | undefined)[]>();
  readonly #started = new Set<string>();

  constructor(
    root: Element | undefined,
    readonly styles: Styles,
  ) {
    this.#lists = byAttribute(children(root, 'num'), 'numId');
    this.#definitions = byAttribute(children(root, 'abstractNum'), 'abstractNumId');
  }

  /** Counts one more item. Without a level, it is the one that the list ties to the paragraph's style. */
  next(listId: string, givenLevel: string | undefined, styleId: string | undefined): Numbered | undefined {
    const list = this.#lists.get(listId);
    const definition = this.#definitionOf(list);
    if (!definition) return undefined;
    const levels = children(definition, 'lvl');
    const tied = styleId ? levels.find((entry) => property(entry, 'pStyle') === styleId) : undefined;
    const level = Math.min(Math.abs(Number(givenLevel ?? attribute(tied, 'ilvl'))) || 0, levelCount - 1);
    const override = (index: number): Element | undefined => atLevel(children(list, 'lvlOverride'), index);
    const rule = (index: number): Element | undefined => child(override(index), 'lvl') ?? atLevel(levels, index);
    const start = (index: number): number =>
      Number(property(override(index), 'startOverride') ?? property(rule(index), 'start') ?? 1);

    const counters = (this.#counters.get(definition) ?? []).slice(0, level + 1);
    const restarts = !this.#started.has(`${listId} ${level}`) && child(override(level), 'startOverride');
    this.#started.add(`${listId} ${level}`);
    const last = restarts ? undefined : counters[level];
    counters[level] = last === undefined ? start(level) : last + 1;
    for (let above = 0; above < level; above++) counters[above] ??= start(above);
    this.#counters.set(definition, counters);

    const indent = leftIndent(rule(level));
    if (!rule(level) || property(rule(level), 'numFmt') === 'bullet') return { level, indent };
    const label = (property(rule(level), 'lvlText') ?? '').replace(/%(\d)/g, (_, place: string) => {
      const index = Number(place) - 1;
      const format = isOn(rule(level), 'isLgl') ? 'decimal' : property(rule(index), 'numFmt');
      return formatNumber(counters[index] ?? start(index), format);
    });
    return label.trim() ? { level, indent, label: label.trim() } : undefined;
  }

  #definitionOf(list: Element | undefined): Element | undefined {
    const definition = list && this.#definitions.get(property(list, 'abstractNumId'));
    const [style] = this.styles.lineage(property(definition, 'numStyleLink'));
    const linked = style && this.#lists.get(property(style, 'pPr', 'numPr', 'numId'));
    return linked ? this.#definitions.get(property(linked, 'abstractNumId')) : definition;
  }
}

export function leftIndent(holder: Element | undefined): number | undefined {
  const indent = child(holder, 'pPr', 'ind');
  const left = Number(attribute(indent, 'left') ?? attribute(indent, 'start'));
  return Number.isNaN(left) ? undefined : left;
}

function formatNumber(number: number, format = 'decimal'): string {
  if (format === 'none' || format === 'bullet') return '';
  if (format === 'decimalZero') return `${number}`.padStart(2, '0');
  const text = format.endsWith('Roman') ? toRoman(number) : format.endsWith('Letter') ? toLetters(number) : `${number}`;
  return format.startsWith('upper') ? text.toUpperCase() : text;
}

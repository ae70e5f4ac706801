import { z } from 'zod';
import { ApiError } from '../errors.ts';
import { misspelt, plain } from '../misspelt-name.ts';
import { foreignNames, unsupportedOptions, unusedEstablishedFields } from './foreign-fields.ts';

/** As much of a JSON Schema as tells which fields there are. */
interface Layout {
  properties?: Record<string, Layout>;
  items?: Layout;
  anyOf?: Layout[];
  oneOf?: Layout[];
}

/**
 * Fields that belong to other requests, and that callers also send with this one. Each text completes a sentence that
 * starts with the name.
 */
interface Strays {
  /** Ignoring one would drop something that the caller relies on. */
  refused?: Record<string, string>;
  /** Established clients send these. */
  tolerated?: Record<string, string>;
}

const maxWarnings = 100;
const layouts = new WeakMap<z.ZodType, Layout>();
const straysOf = new WeakMap<z.ZodType, Strays>();

export function withStrays<Schema extends z.ZodType>(schema: Schema, strays: Strays): Schema {
  straysOf.set(schema, strays);
  return schema;
}

/** Gives a warning for each field that the schema does not read. Throws for one that was meant to have an effect. */
export function reviewFields(schema: z.ZodType, body: unknown): string[] {
  const root = layouts.get(schema) ?? (z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as Layout);
  layouts.set(schema, root);
  const review = new Review(root, straysOf.get(schema) ?? {});
  review.visit(body, root, '');
  return [...review.warnings];
}

class Review {
  readonly warnings = new Set<string>();
  readonly #root: Layout;
  readonly #strays: Strays;

  constructor(root: Layout, strays: Strays) {
    this.#root = root;
    this.#strays = strays;
  }

  /** `prefix` is the path so far, such as `browser.cookies[].`. */
  visit(value: unknown, layout: Layout, prefix: string): void {
    if (typeof value !== 'object' || value === null) return;
    const { items } = layout;
    if (Array.isArray(value)) {
      if (items) for (const item of value) this.visit(item, items, `${prefix.slice(0, -1)}[].`);
      return;
    }
    const known = fieldsOf(layout);
    if (known.size === 0) return;
    const given = new Set<string>();
    for (const [key, field] of Object.entries(value)) {
      if (field === null) continue;
      const match = known.get(key.toLowerCase());
      if (!match) this.#judge(key, field, known, prefix);
      else if (given.has(match.name)) this.#warn(`${prefix}${match.name} is given twice, and the last one counts.`);
      else this.visit(field, match.layout, `${prefix}${match.name}.`);
      if (match) given.add(match.name);
    }
    if (layout.properties?.browser) this.#noteOverridden(value, layout.properties.browser);
  }

  #judge(key: string, value: unknown, known: Fields, prefix: string): void {
    const path = prefix + key.slice(0, 100);
    // Judging takes time, and a list may have the same field in each of its items.
    if (this.warnings.has(notAField(path))) return;
    const isOption = prefix === '' || prefix === 'browser.';
    const tolerated = isOption && (lookUp(this.#strays.tolerated, key) ?? lookUp(unusedEstablishedFields, key));
    if (tolerated) {
      if (!isZero(value)) this.#warn(`${path} ${tolerated}.`);
      return;
    }
    const mistake =
      (isOption ? lookUp(this.#strays.refused, key) : undefined) ??
      rightName(key, known, isOption) ??
      (prefix.includes('[]') ? undefined : this.#rightPlace(key));
    if (mistake) {
      throw new ApiError('INVALID_REQUEST', `${path} ${mistake}.`, {
        hint: 'GET /api/openapi.json describes every field.',
      });
    }
    this.#warn(notAField(path));
  }

  #rightPlace(key: string): string | undefined {
    const own = Object.entries(this.#root.properties ?? {});
    const atTop = own.find(([name]) => plain(name) === plain(key));
    if (atTop) return `is not read there. Put ${atTop[0]} at the top level`;
    // Only these two are searched. A field of any other object, such as a cookie's name, would make a misleading
    // suggestion.
    for (const [parent, { properties = {} }] of own.filter(([name]) => name === 'browser' || name === 'template')) {
      const name = Object.keys(properties).find((one) => plain(one) === plain(key));
      if (name) return `is not read there. Use ${parent}.${name}`;
    }
    return undefined;
  }

  #noteOverridden(body: object, browser: Layout): void {
    const entries = Object.entries(body);
    const nested = Object(entries.findLast(([key]) => key.toLowerCase() === 'browser')?.[1]);
    for (const name of Object.keys(browser.properties ?? {})) {
      const [outer, inner] = [body[name as keyof object], nested[name]];
      if (!isZero(outer) && !isZero(inner) && JSON.stringify(outer) !== JSON.stringify(inner))
        this.#warn(`${name} was ignored, since browser.${name} is given too.`);
    }
  }

  #warn(sentence: string): void {
    if (this.warnings.add(sentence).size <= maxWarnings) return;
    throw new ApiError('INVALID_REQUEST', `The body has more than ${maxWarnings} fields that would be ignored.`, {
      hint: [...this.warnings].slice(0, 3).join(' '),
    });
  }
}

type Fields = Map<string, { name: string; layout: Layout }>;

const fieldsByLayout = new WeakMap<Layout, Fields>();

/** By their names in lower case. Those of `browser` may also stand beside it. */
function fieldsOf(layout: Layout): Fields {
  const { properties = {}, anyOf = [], oneOf = [] } = layout;
  const fields =
    fieldsByLayout.get(layout) ??
    new Map(
      [properties.browser ?? {}, ...anyOf, ...oneOf, layout]
        .flatMap((part) => Object.entries(part.properties ?? {}))
        .map(([name, field]) => [name.toLowerCase(), { name, layout: field }]),
    );
  fieldsByLayout.set(layout, fields);
  return fields;
}

function rightName(key: string, known: Fields, isOption: boolean): string | undefined {
  const names = [...known.values()].map(({ name }) => name);
  const meant =
    names.find((name) => foreignNames[name]?.some((foreign) => plain(foreign) === plain(key))) ?? misspelt(key, names);
  if (meant) return `is not a field. Use ${meant}`;
  return isOption && known.has('useproxy') ? lookUp(unsupportedOptions, key) : undefined;
}

function lookUp(table: Record<string, string> = {}, key: string): string | undefined {
  return Object.entries(table).find(([name]) => plain(name) === plain(key))?.[1];
}

/** Go's clients send every field, with these for the ones that are not set. */
function isZero(value: unknown): boolean {
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}

function notAField(path: string): string {
  return `${path} is not a field of this request, and was ignored.`;
}

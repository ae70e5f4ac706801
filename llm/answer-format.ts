import { z } from 'zod';
import { isObject, parseJson } from '../util/json.ts';
import { schemaShape } from './schema-shape.ts';

type Schema = z.core.JSONSchema.JSONSchema;

export interface AnswerFormat<T> {
  /** For the server to enforce. */
  schema: Schema;
  /** Whether `schema` keeps to the subset that every provider can enforce. */
  strict: boolean;
  /** For the prompt, since local servers enforce a schema without showing it to the model. */
  instruction: string;
  read(text: string): { ok: true; value: T } | { ok: false; problem: string };
}

export function answerFormat<T>(type: z.ZodType<T>): AnswerFormat<T> {
  const { $schema: _dialect, ...own } = z.toJSONSchema(type, { io: 'input', unrepresentable: 'any' });
  // Providers want an object at the root.
  const isWrapped = own.type !== 'object';
  const full = isWrapped ? wrap(own) : own;
  const portable = toPortable(full);

  return {
    schema: portable ?? full,
    strict: portable !== undefined,
    instruction: `Answer with one JSON object and nothing else, of this type:\ntype Answer = ${schemaShape(full)}`,
    read(text) {
      const json = findJson(text);
      if (json === undefined) return { ok: false, problem: 'it is not JSON' };
      const answer = withoutPlaceholders(json, full);
      const result = type.safeParse(isWrapped && isObject(answer) && 'value' in answer ? answer.value : answer);
      if (result.success) return { ok: true, value: result.data };
      const problems = result.error.issues.slice(0, 8).map(({ path, message }) => {
        return path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message;
      });
      return { ok: false, problem: problems.join('; ') };
    },
  };
}

function wrap({ $defs, ...schema }: Schema): Schema {
  const wrapped = { type: 'object', properties: { value: schema }, required: ['value'], $defs };
  // References to the root must follow it to its new place.
  return JSON.parse(JSON.stringify(wrapped).replaceAll('"$ref":"#"', '"$ref":"#/properties/value"'));
}

/**
 * Closed objects whose every field is required, with null for "left out", and no bounds, which validation checks later.
 * Undefined if the schema needs more than that: free keys, any value, tuples, intersections or references.
 */
function toPortable(schema: Schema | boolean | undefined): Schema | undefined {
  if (typeof schema !== 'object' || schema.$ref || schema.allOf || schema.prefixItems) return undefined;
  const { type, description, items } = schema;
  const options = schema.anyOf ?? schema.oneOf;
  if (options) {
    const anyOf = options.map(toPortable);
    return anyOf.every((option) => option !== undefined) ? { description, anyOf } : undefined;
  }
  if (type === 'array') {
    const item = Array.isArray(items) ? undefined : toPortable(items);
    return item && { type, description, items: item };
  }
  if (type === 'object') return toPortableObject(schema);
  return type && { type, description, enum: allowedValues(schema) };
}

function toPortableObject(schema: Schema): Schema | undefined {
  const { properties, required = [], description, additionalProperties: rest } = schema;
  const hasFreeKeys = rest && (Object.keys(rest).length > 0 || Object.keys(properties ?? {}).length === 0);
  if (!properties || hasFreeKeys) return undefined;
  const fields: Record<string, Schema> = {};
  for (const [key, field] of Object.entries(properties)) {
    const portable = toPortable(field);
    if (!portable) return undefined;
    const needsNull = !required.includes(key) && !takesNull(portable);
    fields[key] = needsNull ? { anyOf: [...alternatives(portable), { type: 'null' }] } : portable;
  }
  return {
    type: 'object',
    description,
    properties: fields,
    required: Object.keys(fields),
    additionalProperties: false,
  };
}

/** Removes the nulls that stand for optional fields left out. */
function withoutPlaceholders(value: unknown, schema: unknown): unknown {
  const options = alternatives(schema);
  if (Array.isArray(value)) {
    const items = { anyOf: options.map((option) => option.items) };
    return value.map((item) => withoutPlaceholders(item, items));
  }
  if (!isObject(value)) return value;
  const fitting = options.filter((option) => option.properties && hasTagsOf(option, value));
  const shape = fitting.find(({ properties = {} }) => Object.keys(value).every((key) => key in properties));
  const { properties = {}, required = [] } = shape ?? fitting[0] ?? {};
  const kept = Object.entries(value).filter(([key, field]) => {
    return field !== null || !properties[key] || required.includes(key) || takesNull(properties[key]);
  });
  return Object.fromEntries(kept.map(([key, field]) => [key, withoutPlaceholders(field, properties[key])]));
}

/** Whether a value has the fixed fields that tell one member of a union from the others. */
function hasTagsOf({ properties = {} }: Schema, value: Record<string, unknown>): boolean {
  return Object.entries(properties).every(([key, field]) => {
    const allowed = typeof field === 'object' ? allowedValues(field) : undefined;
    return !allowed || (value[key] ?? null) === null || allowed.some((tag) => tag === value[key]);
  });
}

function allowedValues(schema: Schema): Schema['enum'] {
  return schema.const === undefined ? schema.enum : [schema.const];
}

function alternatives(schema: unknown): Schema[] {
  if (!isObject(schema)) return [];
  const options = schema.anyOf ?? schema.oneOf;
  return Array.isArray(options) ? options.flatMap(alternatives) : [schema];
}

function takesNull(schema: unknown): boolean {
  return alternatives(schema).some(({ type }) => type === undefined || [type].flat().includes('null'));
}

/** Where no schema is enforced, models put thoughts, sentences and code fences around their JSON. */
function findJson(text: string): unknown {
  const whole = parseJson(text);
  if (whole !== undefined) return whole;
  const answer = text.split('</think>').at(-1) ?? '';
  // JSON inside an unclosed block of reasoning is a draft, not the answer.
  if (answer.trimStart().startsWith('<think>')) return undefined;
  return parseJson(answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1));
}

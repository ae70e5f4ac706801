// A JSON Schema written as a TypeScript type, which a model reads as well in a fraction of the tokens.

import type { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

/** Keywords that a type cannot say. They are shown in a comment, since an answer that breaks one is refused. */
const constraints = [
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
] as const;

/** Such as `{holds: "yes"|"no", note?: string}`, followed by a line for each type that it refers to. */
export function schemaShape(schema: Schema): string {
  const named = Object.entries(schema.$defs ?? {}).map(([name, part]) => `type ${name} = ${typeOf(part)}`);
  return [typeOf(schema), ...named].join('\n');
}

function typeOf(schema: Schema | boolean | undefined): string {
  if (typeof schema !== 'object') return schema === false ? 'never' : 'any';
  return membersOf(schema).join('|') + commentOn(schema);
}

/** The members of a union, or the one type. */
function membersOf(schema: Schema): string[] {
  const { $ref, type, allOf } = schema;
  const values = schema.const === undefined ? schema.enum : [schema.const];
  const options = schema.anyOf ?? schema.oneOf;
  if ($ref) return [$ref.startsWith('#/$defs/') ? $ref.slice('#/$defs/'.length) : rootName($ref)];
  if (values) return values.map((value) => JSON.stringify(value));
  if (options) return options.map(typeOf);
  if (allOf) return [allOf.map(operandOf).join('&')];
  return [type ?? 'any']
    .flat()
    .map((name) => (name === 'object' ? objectOf(schema) : name === 'array' ? arrayOf(schema) : name));
}

/** The whole answer is called `Answer`, and a reference into it follows its fields. */
function rootName(reference: string): string {
  return reference.replace('#', 'Answer').replaceAll('/properties/', '.');
}

/** In brackets where `[]` or `&` would bind to only a part of it. */
function operandOf(schema: Schema | boolean | undefined): string {
  const isCompound = typeof schema === 'object' && (membersOf(schema).length > 1 || schema.allOf || commentOn(schema));
  return isCompound ? `(${typeOf(schema)})` : typeOf(schema);
}

function arrayOf({ items, prefixItems }: Schema): string {
  const rest = Array.isArray(items) ? undefined : items;
  const fixed = Array.isArray(items) ? items : prefixItems;
  if (!fixed) return `${operandOf(rest)}[]`;
  return `[${[...fixed.map(typeOf), ...(rest ? [`...${operandOf(rest)}[]`] : [])].join(', ')}]`;
}

function objectOf({ properties = {}, required = [], additionalProperties: rest, propertyNames }: Schema): string {
  const fields = Object.entries(properties).map(([key, field]) => {
    const name = /^[\p{L}_$][\p{L}\d_$]*$/u.test(key) ? key : JSON.stringify(key);
    return `${name}${required.includes(key) ? '' : '?'}: ${typeOf(field)}`;
  });
  const hasFreeKeys = rest && (fields.length === 0 || Object.keys(rest).length > 0);
  if (hasFreeKeys) fields.push(`[key: ${propertyNames ? typeOf(propertyNames) : 'string'}]: ${typeOf(rest)}`);
  return `{${fields.join(', ')}}`;
}

function commentOn(schema: Schema): string {
  const { description, format, pattern } = schema;
  // Zod gives every integer bounds that tell a model nothing.
  const limits = constraints
    .filter((name) => typeof schema[name] === 'number' && Math.abs(schema[name]) !== Number.MAX_SAFE_INTEGER)
    .map((name) => `${name} ${schema[name]}`);
  const notes = [description, format ?? (pattern && `pattern ${pattern}`), ...limits].filter(Boolean);
  return notes.length > 0 ? ` /* ${notes.join('; ')} */` : '';
}

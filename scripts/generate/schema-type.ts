import type { Json, JsonSchema } from '../../sdk/protocol.ts';

/** The TypeScript type of the values that a JSON Schema allows. What it cannot express becomes `Json`. */
export function typeOf(schema: JsonSchema): string {
  return [...new Set(alternativesOf(schema))].join(' | ');
}

export function acceptsObjects(schema: JsonSchema): boolean {
  return alternativesOf(schema).some((type) => /^(\{|Json$)/.test(type) && !type.endsWith('[]'));
}

function alternativesOf(schema: JsonSchema): string[] {
  const choices = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(choices)) return choices.flatMap((choice) => alternativesOf(asSchema(choice)));
  if (schema.const !== undefined) return [JSON.stringify(schema.const)];
  if (Array.isArray(schema.enum)) return schema.enum.map((value) => JSON.stringify(value));
  if (Array.isArray(schema.type)) return schema.type.flatMap((type) => alternativesOf({ ...schema, type }));
  switch (schema.type) {
    case 'string':
    case 'number':
    case 'boolean':
    case 'null':
      return [schema.type];
    case 'integer':
      return ['number'];
    case 'array': {
      const items = asSchema(schema.items);
      return [alternativesOf(items).length > 1 ? `(${typeOf(items)})[]` : `${typeOf(items)}[]`];
    }
    case 'object':
      return [objectType(schema)];
    default:
      return ['Json'];
  }
}

function objectType(schema: JsonSchema): string {
  const required = Array.isArray(schema.required) ? schema.required : [];
  const fields = Object.entries(asSchema(schema.properties)).map(([name, field]) => {
    const key = /^[A-Za-z_]\w*$/.test(name) ? name : JSON.stringify(name);
    return `${key}${required.includes(name) ? '' : '?'}: ${typeOf(asSchema(field))}`;
  });
  if (fields.length === 0) return `{ [key: string]: ${typeOf(asSchema(schema.additionalProperties))} }`;
  return `{ ${fields.join('; ')} }`;
}

function asSchema(value: Json | undefined): JsonSchema {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : {};
}

// Describes TypeScript types as JSON Schemas. The libraries for this need the API of TypeScript 5, and so a second compiler.
import { basename } from 'node:path';
import { type Checker, SymbolFlags, type Type, TypeFlags, type Symbol as TypeSymbol } from 'typescript/sync';
import type { Schema } from '../../util/reply.ts';

const primitives = [
  [TypeFlags.StringLike, 'string'],
  [TypeFlags.NumberLike, 'number'],
  [TypeFlags.BooleanLike, 'boolean'],
  [TypeFlags.Null, 'null'],
] as const;

export class TypeSchemas {
  /** The project's own interfaces and aliases, which the schemas refer to as OpenAPI components. */
  readonly named: Record<string, Schema> = {};
  readonly #names = new Map<Type, string>();
  readonly #checker: Checker;

  constructor(checker: Checker) {
    this.#checker = checker;
  }

  /** Throws for a type that JSON cannot hold, such as a `Map`. */
  of(type: Type): Schema {
    const name = this.#names.get(type) ?? this.#define(type);
    return name ? { $ref: `#/components/schemas/${name}` } : this.#describe(type);
  }

  #define(type: Type): string | undefined {
    const symbol = type.getAliasSymbol() ?? (type.isClassOrInterface() ? type.getSymbol() : undefined);
    if (!symbol || type.getAliasTypeArguments().length > 0) return undefined;
    // Two files may give one name to different types.
    const file = basename(symbol.declarations[0]?.path ?? '').replace(/\..*/, '');
    let name = symbol.name;
    while (name in this.named) name = `${file}.${name}`;
    // Named before it is described, since it may contain itself.
    this.#names.set(type, name);
    this.named[name] = {};
    this.named[name] = this.#documented(this.#describe(type), symbol);
    return name;
  }

  #describe(type: Type): Schema {
    if (type.flags & (TypeFlags.Any | TypeFlags.Unknown)) return {};
    if (type.flags & (TypeFlags.Never | TypeFlags.Undefined)) return { not: {} };
    if (type.flags & TypeFlags.Void) return { type: 'object', properties: {} };
    const primitive = primitiveOf(type);
    if (primitive) return type.isLiteralType() ? { type: primitive, enum: [type.value] } : { type: primitive };
    if (type.isUnionType()) return this.#union(type.getTypes());
    if (type.isTypeReference() && this.#checker.isArrayLikeType(type)) {
      const items = this.#checker.getTypeArguments(type).map((item) => this.of(item));
      return this.#checker.isTupleType(type)
        ? { type: 'array', prefixItems: items }
        : { type: 'array', items: items[0] };
    }
    if (type.getCallSignatures().length > 0 || !(type.isObjectType() || type.isIntersectionType()))
      throw new Error(`JSON cannot hold ${this.#checker.typeToString(type)}`);
    return this.#object(type);
  }

  #union(all: readonly Type[]): Schema {
    const members = all.filter((member) => !(member.flags & TypeFlags.Undefined));
    const choices: Schema[] = [];
    for (const primitive of new Set(members.map(primitiveOf))) {
      const alike = members.filter((member) => primitiveOf(member) === primitive);
      const values = alike.flatMap((member) => (member.isLiteralType() ? [member.value] : []));
      const isAny = values.length < alike.length || (primitive === 'boolean' && values.length === 2);
      if (!primitive) choices.push(...alike.map((member) => this.of(member)));
      else if (!isAny) choices.push({ type: primitive, enum: values });
      else
        choices.push({ type: primitive, examples: primitive === 'string' && values.length > 0 ? values : undefined });
    }
    return choices.length > 1 ? { anyOf: choices } : (choices[0] ?? { not: {} });
  }

  #object(type: Type): Schema {
    const properties: Record<string, Schema> = {};
    const required: string[] = [];
    for (const property of type.getProperties()) {
      const value = this.#checker.getNonMissingTypeOfSymbol(property);
      properties[property.name] = this.#documented(this.of(value), property);
      // JSON leaves out a field that is undefined.
      const choices = value.isUnionType() ? value.getTypes() : [value];
      const mayBeUndefined = choices.some(({ flags }) => flags & (TypeFlags.Undefined | TypeFlags.Unknown));
      if (!(property.flags & SymbolFlags.Optional) && !mayBeUndefined) required.push(property.name);
    }
    const rest = type.getStringIndexType();
    return {
      type: 'object',
      properties,
      required: required.length > 0 ? required : undefined,
      additionalProperties: rest && this.of(rest),
    };
  }

  #documented(schema: Schema, symbol: TypeSymbol): Schema {
    return { description: symbol.getDocumentationComment(this.#checker) || undefined, ...schema };
  }
}

function primitiveOf(type: Type): string | undefined {
  // As in `string & {}`, which keeps the literals beside it for an editor to suggest.
  if (type.isIntersectionType()) return type.getTypes().map(primitiveOf).find(Boolean);
  return primitives.find(([flags]) => type.flags & flags)?.[1];
}

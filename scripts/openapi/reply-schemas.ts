// Finds the type that each route gives as its reply (see util/reply.ts), and describes it for `/api/openapi.json`.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Node, ObjectLiteralExpression } from 'typescript/ast';
import { isObjectLiteralExpression, isPropertyAssignment, isStringLiteral } from 'typescript/ast/is';
import { API, type Program, TypeFlags } from 'typescript/sync';
import { messageOf } from '../../util/errors.ts';
import type { ReplySchemas, Schema } from '../../util/reply.ts';
import { TypeSchemas } from './type-schemas.ts';

/** The folders that declare routes, and the path that each one's are served below. */
const folders = { 'server/http': '', 'agent/api': '/api/qa', 'cli/mcp': '/mcp' };

export function replySchemas(): ReplySchemas {
  const sources = Object.entries(folders).flatMap(([folder, base]) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.ts') && !/\.test\.ts$|^testing/.test(name))
      .sort()
      .map((name) => ({ file: resolve(folder, name), base })),
  );
  using api = new API();
  const { options } = api.parseConfigFile(resolve('tsconfig.json'));
  // Otherwise an optional field's type is a new union with `undefined`, and has lost its name.
  const program = api.createProgram(
    sources.map(({ file }) => file),
    { ...options, exactOptionalPropertyTypes: true },
  );
  return describeRoutes(program, sources);
}

function describeRoutes(program: Program, sources: { file: string; base: string }[]): ReplySchemas {
  const { checker } = program.getProject();
  const schemas = new TypeSchemas(checker);
  function schemaOf(reply: Node | undefined): Schema | undefined {
    const content = reply && checker.getTypeAtLocation(reply).getProperty('content');
    const type = content && checker.getNonMissingTypeOfSymbol(content);
    return type && !(type.flags & TypeFlags.Never) ? schemas.of(type) : undefined;
  }

  const routes: ReplySchemas['routes'] = {};
  function visit(node: Node, base: string): void {
    node.forEachChild((child) => visit(child, base));
    if (!isObjectLiteralExpression(node) || !fieldOf(node, 'reply')) return;
    const name = routeName(node)?.replace(' ', ` ${base}`);
    if (!name) return;
    try {
      routes[name] = { reply: schemaOf(fieldOf(node, 'reply')), refusal: schemaOf(fieldOf(node, 'refusal')) };
    } catch (error) {
      throw new Error(`The reply of "${name}" has no schema: ${messageOf(error)}.`, { cause: error });
    }
  }
  for (const { file, base } of sources) program.getSourceFile(file)?.forEachChild((node) => visit(node, base));
  return { routes, named: schemas.named };
}

/** From its `method` and `path`, or else from its key in a table of routes. */
function routeName(route: ObjectLiteralExpression): string | undefined {
  const [method, path] = [fieldOf(route, 'method'), fieldOf(route, 'path')];
  if (method && path && isStringLiteral(method) && isStringLiteral(path)) return `${method.text} ${path.text}`;
  return isPropertyAssignment(route.parent) && isStringLiteral(route.parent.name) ? route.parent.name.text : undefined;
}

function fieldOf(object: ObjectLiteralExpression, name: string): Node | undefined {
  return object.properties.filter(isPropertyAssignment).find((field) => field.name.getText() === name)?.initializer;
}

import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { json, type Reply, type ReplySchemas, type Schema } from '../../util/reply.ts';
import { builtFile } from '../built-file.ts';
import { version } from '../version.ts';
import { type Description, defineRoute, type Route } from './route.ts';

interface ApiDescription {
  openapi: string;
  info: { title: string; version: string; description: string };
  paths: Record<string, Record<string, Schema>>;
  components: Record<string, Record<string, Schema>>;
}

const errorReply = { $ref: '#/components/schemas/ErrorReply' };

/** What `Exchange` may add to any reply that is an object. */
const warnings = { type: 'array', items: { type: 'string' }, description: 'What was asked for and not done.' };

const fileField = {
  type: 'object',
  properties: { file: { type: 'string', format: 'binary' } },
  required: ['file'],
};

/** The route that describes the given ones and itself. */
export function openApiRoute(others: Description[]): Route {
  let document: ApiDescription | undefined;
  const route: Route = defineRoute({
    method: 'get',
    path: '/api/openapi.json',
    summary: 'This description of the API.',
    access: 'open',
    reply: json<ApiDescription>(),
    async handle() {
      document ??= describeApi([...others, route], JSON.parse(await readFile(builtFile('reply-schemas.json'), 'utf8')));
      return document;
    },
  });
  return route;
}

function describeApi(routes: Description[], schemas: ReplySchemas): ApiDescription {
  const paths: ApiDescription['paths'] = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, '{$1}');
    const responses = describeResponses(route, schemas.routes[`${route.method} ${route.path}`]);
    paths[path] = { ...paths[path], [route.method]: { ...describeRequest(route), responses } };
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'BaaS',
      version,
      description:
        'Keys of request bodies match in any case, and null means unset. An unknown key is refused, or named in warnings. ' +
        'Below /api/qa, keys match exactly.',
    },
    paths,
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer', description: 'The API key, or a token.' } },
      schemas: schemas.named,
    },
  };
}

function describeRequest({ method, path, summary, access, body, form, query = {} }: Description): object {
  const schema = { type: 'string' };
  const words = path.replace(/^\/api/, '').match(/[a-z]+/gi) ?? [];
  return {
    operationId: method + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(''),
    summary,
    security: access === 'open' ? [] : [{ bearer: access === 'any' ? [] : [access] }],
    parameters: [
      ...Array.from(path.matchAll(/:(\w+)/g), ([, name]) => ({ name, in: 'path', required: true, schema })),
      ...Object.entries(query).map(([name, description]) => ({ name, in: 'query', description, schema })),
    ],
    requestBody: (body || form) && {
      required: true,
      content: {
        'application/json': body && { schema: jsonSchemaOf(body) },
        'multipart/form-data': form && { schema: { allOf: [jsonSchemaOf(form), fileField] } },
      },
    },
  };
}

function describeResponses(
  { reply, otherReplies = [] }: Description,
  schemas: ReplySchemas['routes'][string] = {},
): object {
  const refusal = schemas.refusal ? { anyOf: [errorReply, schemas.refusal] } : errorReply;
  return {
    [reply.status]: describeResponse(reply, schemas.reply),
    ...Object.fromEntries(otherReplies.map((other) => [other.status, describeResponse(other)])),
    default: describeResponse({ ...json(), description: 'Refused.' }, refusal),
  };
}

function describeResponse({ kind, description, mediaTypes }: Reply, content?: Schema): object {
  const withWarnings =
    content?.type === 'array'
      ? content
      : content && { ...content, properties: { warnings, ...Object(content.properties) } };
  const entries = mediaTypes.map((type) => [
    type,
    { schema: kind === 'raw' ? { type: 'string', contentMediaType: type } : withWarnings },
  ]);
  return { description, content: entries.length > 0 ? Object.fromEntries(entries) : undefined };
}

function jsonSchemaOf(schema: z.ZodType): object {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return described;
}

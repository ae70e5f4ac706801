import { z } from 'zod';
import { version } from '../version.ts';
import { type Description, defineRoute, type Route } from './route.ts';

const errorReply = z.object({
  message: z.string(),
  code: z.string().describe('What programs match on, such as INVALID_REQUEST.'),
  hint: z.string().optional().describe('What to do about it.'),
  help: z.string().describe("The code's entry in the manual."),
  meta: z.looseObject({ requestUID: z.string() }),
});

const fileField = {
  type: 'object',
  properties: { file: { type: 'string', format: 'binary' } },
  required: ['file'],
};

/** The route that describes the given ones and itself. */
export function openApiRoute(others: Description[]): Route {
  let document: object | undefined;
  const route: Route = defineRoute({
    method: 'get',
    path: '/api/openapi.json',
    summary: 'This description of the API.',
    access: 'open',
    handle: () => (document ??= describeApi([...others, route])),
  });
  return route;
}

function describeApi(routes: Description[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [route.method]: describeOperation(route) };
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
      schemas: { Error: jsonSchemaOf(errorReply) },
    },
  };
}

function describeOperation({ method, path, summary, access, body, form, query = {} }: Description): object {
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
    responses: {
      '2XX': { description: 'Done. docs/reference/http-api.md describes the reply.' },
      default: {
        description: 'Refused.',
        content: { 'application/json': { schema: { $ref: '#/components/schemas/Error' } } },
      },
    },
  };
}

function jsonSchemaOf(schema: z.ZodType): object {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return described;
}

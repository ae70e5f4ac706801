import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect } from 'vitest';
import { apiOf } from '../../server/http/testing/api.ts';

/**
 * The published schemas allow further fields, so that a client outlives additions. A test must notice one. This closes
 * each place where a value stands, and not the named schemas, to which a reply adds `warnings`.
 */
function closed(schema, isValue = true) {
  if (Object.keys(schema).every((keyword) => keyword === 'description')) return schema;
  const { properties, items, anyOf, additionalProperties: rest } = schema;
  return {
    ...schema,
    properties: properties && mapValues(properties, (field) => closed(field)),
    items: items && closed(items),
    anyOf: anyOf?.map((choice) => closed(choice, false)),
    additionalProperties: rest && closed(rest),
    unevaluatedProperties: isValue ? false : undefined,
  };
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** A client that holds each reply to the server's own `/api/openapi.json`. */
export async function describedApi(server) {
  const api = apiOf(server);
  const document = (await api.call('/api/openapi.json')).body;
  const operations = new Map(
    Object.entries(document.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [`${method.toUpperCase()} ${path}`, operation]),
    ),
  );
  const ajv = new Ajv2020({ strict: false, allErrors: true });
  ajv.addSchema(
    { components: { schemas: mapValues(document.components.schemas, (one) => closed(one, false)) } },
    'api',
  );
  const succeeded = new Set();

  function mistakesIn(value, schema) {
    const validate = ajv.compile(JSON.parse(JSON.stringify(closed(schema)).replaceAll('"#/', '"api#/')));
    return validate(value)
      ? []
      : validate.errors.map((one) => `${one.instancePath} ${one.message} ${JSON.stringify(one.params)}`);
  }

  /** Gives the reply's JSON, or that of each line of a stream. */
  async function check(route, response) {
    const { responses } = operations.get(route);
    const text = await response.text();
    const described = response.status < 400 ? responses[response.status] : responses.default;
    expect(described, `${route} answered ${response.status}`).toBeDefined();
    const type = response.headers.get('content-type')?.split(';')[0];
    if (response.status < 400) succeeded.add(route);
    if (!described.content) {
      expect(text, route).toBe('');
      return text;
    }
    expect(Object.keys(described.content), route).toContain(type);
    const { schema } = described.content[type];
    if (schema.contentMediaType) return text;
    const values = Array.from(text.matchAll(/^(?:data: )?([[{].*)/gm), ([, line]) => JSON.parse(line));
    if (type === 'application/json') expect(values, route).toHaveLength(1);
    for (const value of values) expect(mistakesIn(value, schema), `${route}: ${text.slice(0, 500)}`).toEqual([]);
    return type === 'application/json' ? values[0] : values;
  }

  /** `route` is as in the document, such as `GET /api/jobs/{id}`, and `params` fill its path. */
  function send(route, body, { params = {}, query = '', ...init } = {}) {
    const [method, path] = route.split(' ');
    const filled = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(params[name]));
    return api.send(filled + query, body, { method, ...init });
  }

  return {
    operations,
    succeeded,
    mistakesIn,
    send,
    check,
    async call(route, body, options) {
      const response = await send(route, body, options);
      const reply = await check(route, response);
      expect(response.status, `${route}: ${reply?.message}`).toBeLessThan(400);
      return reply;
    },
  };
}

// How each provider reads a request, what it refuses, and how it words a reply.

export interface Asked {
  name: string;
  system: string;
  /** The first user message. */
  prompt: string;
  /** Ollama's format has no `mimeType`. */
  images: { mimeType?: string; base64: string }[];
  schema: unknown;
  /** What the model was told after an invalid answer. */
  correction?: string;
}

export class HttpFault {
  constructor(
    readonly status: number,
    readonly details: {
      message?: string;
      code?: string;
      param?: string;
      headers?: Record<string, string>;
      body?: string;
    } = {},
  ) {}
}

function demand(condition: unknown, message: string, param?: string) {
  if (!condition) throw new HttpFault(400, { message, param });
}

const isBase64 = (text) => /^[A-Za-z0-9+/]+={0,2}$/.test(text);

function conversation(messages, textOf) {
  demand(Array.isArray(messages) && messages.length > 0, 'messages must be a non-empty array', 'messages');
  const texts = (role) => messages.filter((message) => message.role === role).map(textOf);
  const [prompt = '', correction] = texts('user');
  return { system: texts('system').join('\n'), prompt, correction };
}

function checkStrict(schema, path = '#') {
  const rule = (condition, text) =>
    demand(condition, `Invalid schema for response_format: at ${path}, ${text}.`, 'response_format');
  for (const keyword of ['allOf', 'oneOf', 'not', 'if', 'default', 'propertyNames', 'prefixItems']) {
    rule(!(keyword in schema), `'${keyword}' is not permitted`);
  }
  rule(schema.type || schema.anyOf || schema.$ref, "the schema must have a 'type' key");
  if (schema.type === 'object') {
    rule(schema.additionalProperties === false, "'additionalProperties' must be false");
    for (const [key, field] of Object.entries(schema.properties ?? {})) {
      rule(schema.required?.includes(key), `'required' must include '${key}'`);
      checkStrict(field, `${path}/${key}`);
    }
  }
  if (schema.type === 'array') checkStrict(schema.items ?? {}, `${path}/items`);
  for (const option of schema.anyOf ?? []) checkStrict(option, `${path}/anyOf`);
}

const chatFields = [
  ...'model messages temperature max_tokens max_completion_tokens response_format seed n'.split(' '),
  ...['reasoning_effort', 'prompt_cache_options'],
];

export const chatCompletions = {
  read(body, { unsupported }): Asked {
    for (const field of Object.keys(body)) {
      demand(chatFields.includes(field), `Unrecognized request argument supplied: ${field}`);
      demand(
        !unsupported.includes(field),
        `Unsupported parameter: '${field}' is not supported with this model.`,
        field,
      );
    }
    const parts = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);
    const texts = conversation(body.messages, (message) =>
      parts(message)
        .map(({ text = '' }) => text)
        .join(''),
    );
    const { type, json_schema: format } = body.response_format ?? {};
    demand(!unsupported.includes(type), `'response_format' of type '${type}' is not supported.`, 'response_format');
    demand(type !== 'json_object' || /json/i.test(JSON.stringify(texts)), "'messages' must contain the word 'json'");
    if (type === 'json_schema') {
      demand(/^[\w-]{1,64}$/.test(format?.name ?? ''), "Invalid 'name': it does not match the pattern.");
      demand(format.schema?.type === 'object', 'Invalid schema: the root must be an object.', 'response_format');
      if (format.strict) checkStrict(format.schema);
    }
    const pictures = body.messages.flatMap(parts).filter((part) => part.type === 'image_url');
    const images = pictures.map((part) => {
      const [, mimeType, base64] = /^data:(image\/(?:png|jpeg|webp|gif));base64,(.*)$/.exec(part.image_url.url) ?? [];
      demand(base64 && isBase64(base64), 'Invalid image URL.');
      return { mimeType, base64 };
    });
    return { ...texts, name: format?.name ?? '', schema: format?.schema, images };
  },
  reply: (model, { text, ending }, [promptTokens, completionTokens]) => ({
    object: 'chat.completion',
    model,
    choices: [
      {
        index: 0,
        finish_reason: ending === 'length' ? 'length' : 'stop',
        message: {
          role: 'assistant',
          content: ending === 'refusal' ? null : text,
          refusal: ending === 'refusal' ? text : null,
        },
      },
    ],
    usage: { prompt_tokens: promptTokens, completion_tokens: completionTokens },
  }),
  error: ({ message, code = null, param = null }) => ({
    error: { message, type: 'invalid_request_error', param, code },
  }),
};

export const ollamaChat = {
  read(body, { unsupported }): Asked {
    demand(body.stream === false, 'this stand-in does not stream');
    demand(!body.think && !(unsupported.includes('think') && 'think' in body), 'the model does not support thinking');
    const { format } = body;
    const isSchema = typeof format === 'object' && !unsupported.includes('json_schema');
    demand(format === undefined || format === 'json' || isSchema, 'invalid format: expected "json"');
    const texts = conversation(body.messages, ({ content }) => {
      demand(typeof content === 'string', 'json: cannot unmarshal array into content of type string');
      return content;
    });
    const images = body.messages.flatMap((message) => message.images ?? []);
    demand(images.every(isBase64), 'illegal base64 data at input byte 4');
    const schema = isSchema ? format : undefined;
    return { ...texts, name: schema?.title ?? '', schema, images: images.map((base64) => ({ base64 })) };
  },
  reply: (model, { text, ending }, [promptTokens, completionTokens]) => ({
    model,
    message: { role: 'assistant', content: text },
    done: true,
    done_reason: ending === 'length' ? 'length' : 'stop',
    prompt_eval_count: promptTokens,
    eval_count: completionTokens,
  }),
  error: ({ message }) => ({ error: message }),
};

export const anthropicMessages = {
  read(body, { unsupported }): Asked {
    const fields = ['model', 'max_tokens', 'system', 'messages', 'output_config'];
    for (const field of Object.keys(body)) demand(fields.includes(field), `${field}: Extra inputs are not permitted`);
    demand(body.max_tokens > 0, 'max_tokens: Field required');
    demand(body.messages[0]?.role === 'user', 'messages: first message must use the "user" role');
    const { format, effort } = body.output_config ?? {};
    demand(!(effort && unsupported.includes('effort')), 'This model does not support the effort parameter.');
    if (format) checkStrict(format.schema);
    const texts = conversation([{ role: 'system', content: body.system }, ...body.messages], ({ content }) =>
      content.map(({ text = '' }) => text).join(''),
    );
    const sources = body.messages.flatMap(({ content }) => content.flatMap(({ source }) => source ?? []));
    const images = sources.map(({ media_type, data }) => ({ mimeType: media_type, base64: data }));
    return { ...texts, name: format?.schema.title ?? '', schema: format?.schema, images };
  },
  reply: (model, { text, ending }, [promptTokens, completionTokens]) => ({
    type: 'message',
    role: 'assistant',
    model,
    content: [
      { type: 'thinking', thinking: 'Let me see.', signature: '' },
      { type: 'text', text },
    ],
    stop_reason: ending === 'length' ? 'max_tokens' : (ending ?? 'end_turn'),
    usage: { input_tokens: 1, cache_read_input_tokens: promptTokens - 1, output_tokens: completionTokens },
  }),
  error: ({ message }) => ({ type: 'error', error: { type: 'invalid_request_error', message } }),
};

import type { Setting } from '../setting-source.ts';
import type { Endpoint } from '../types.ts';
import { chatCompletions } from './chat-completions.ts';
import { largeModel, type Provider } from './provider.ts';

const settings = {
  key: { name: 'GEMINI_API_KEY', description: "The key for Google's Gemini API." },
  // Google retires numbered models within a year or so, and keeps this name on the current one.
  model: { name: 'GEMINI_MODEL', description: 'The model to ask.', default: 'gemini-flash-latest' },
  url: {
    name: 'GEMINI_BASE_URL',
    description: "Gemini's API in OpenAI's format, or a gateway to it.",
    default: 'https://generativelanguage.googleapis.com/v1beta/openai',
  },
} satisfies Record<string, Setting>;

export const gemini: Provider = {
  settings,
  basics: settings,
  impliedBy: [settings.key],
  defaultEffort: 'low',

  readEndpoint(source): Endpoint {
    const { url, headers } = source.url(settings.url);
    headers.authorization = `Bearer ${source.credential(settings.key, settings.url) ?? source.required(settings.key)}`;
    return { url, headers, model: source.required(settings.model), endpointFromCaller: false };
  },

  hints: () => ({
    unreachable: 'Check the network, and GEMINI_BASE_URL if it is set.',
    unauthorized: 'Check GEMINI_API_KEY.',
    notFound: 'Check GEMINI_MODEL.',
  }),

  connect: (model, send) => ({ ...chatCompletions(model, send), ...largeModel(model) }),
};

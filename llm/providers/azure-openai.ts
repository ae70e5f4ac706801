import { ModelError } from '../errors.ts';
import { blankPicture } from '../pictures.ts';
import { RequestFault } from '../send.ts';
import type { Setting } from '../setting-source.ts';
import type { Endpoint } from '../types.ts';
import { chatCompletions, isLargeHostedModel } from './chat-completions.ts';
import { probeOnce } from './probe.ts';
import { type Client, largeContextTokens, type Message, type Provider } from './provider.ts';

/** The version that a gateway in front of Azure is most likely to pass on. */
const gatewayVersion = '2024-10-21';

const settings = {
  url: {
    name: 'AZURE_OPENAI_ENDPOINT',
    field: 'azureOpenaiEndpoint',
    description: 'The Azure OpenAI resource, such as https://NAME.openai.azure.com.',
  },
  key: { name: 'AZURE_OPENAI_API_KEY', field: 'azureOpenaiKey', description: 'The key of the Azure OpenAI resource.' },
  deployment: {
    name: 'AZURE_OPENAI_DEPLOYMENT_NAME',
    field: 'azureOpenaiDeploymentName',
    description: "The name of the model's deployment in Azure.",
  },
  apiVersion: {
    name: 'AZURE_OPENAI_API_VERSION',
    field: 'azureOpenaiApiVersion',
    description: `A dated version of Azure's API, or v1. Unset, it is v1 on azure.com and ${gatewayVersion} elsewhere.`,
  },
} satisfies Record<string, Setting>;

export const azureOpenai: Provider = {
  settings,
  basics: { model: settings.deployment, url: settings.url, key: settings.key },
  impliedBy: [settings.url],

  readEndpoint(source): Endpoint {
    const { url, headers } = source.url(settings.url);
    const endpointFromCaller = source.fromCaller(settings.url) !== undefined;
    if (endpointFromCaller && !source.fromCaller(settings.key)) {
      throw new ModelError('NOT_CONFIGURED', 'azureOpenaiEndpoint needs azureOpenaiKey in the same request.', {
        hint: "The server's own key is only sent to the server's own endpoint.",
      });
    }
    headers['api-key'] = source.credential(settings.key, settings.url) ?? source.required(settings.key);
    const model = source.required(settings.deployment);
    const isOwnHost = new URL(url).hostname.endsWith('.azure.com');
    const apiVersion = source.optional(settings.apiVersion) ?? (isOwnHost ? 'v1' : gatewayVersion);
    // Azure's portal shows the endpoint bare, as a project's, and with the whole path of a request.
    const base = `${url.replace(/(?<!\/)\/(openai(\/(v1|deployments|responses|chat)\b.*)?|api\/projects\/.*|models(\/chat.*)?)$/, '')}/openai`;
    if (apiVersion === 'v1' || /\/openai\/v1(\/|$)/.test(new URL(url).pathname)) {
      return { url: `${base}/v1`, headers, model, endpointFromCaller };
    }
    return { url: `${base}/deployments/${encodeURIComponent(model)}`, headers, model, apiVersion, endpointFromCaller };
  },

  hints: () => ({
    unreachable: 'Check AZURE_OPENAI_ENDPOINT.',
    unauthorized: 'Check AZURE_OPENAI_API_KEY, or azureOpenaiKey in the request.',
    notFound: 'Check AZURE_OPENAI_DEPLOYMENT_NAME and AZURE_OPENAI_API_VERSION.',
  }),

  connect(model, send): Client {
    const client = chatCompletions(model, send);
    const probe = probeOnce((signal) => takesImages(client, signal), 30_000);
    return {
      ...client,
      // Azure counts the limit against the deployment's tokens per minute, however short the answer is.
      usualAnswerTokens: 2_048,
      contextTokens: async () => model.contextTokens ?? largeContextTokens,
      vision: async () => model.vision ?? (isLargeHostedModel(model.model) || ((await probe()) ?? false)),
    };
  },
};

/** A deployment can have any name, and its key cannot look up its model. So it is shown a picture. */
async function takesImages({ complete }: Pick<Client, 'complete'>, signal: AbortSignal): Promise<boolean> {
  const messages: Message[] = [{ role: 'user', text: 'Say OK.', images: [await blankPicture()] }];
  const chat = { name: 'probe', schema: {}, strict: false, messages, answerTokens: 16 };
  try {
    await complete(chat, new Set(['temperature', 'reasoning_effort', 'json_schema', 'response_format']), signal);
    return true;
  } catch (error) {
    if (!(error instanceof RequestFault) || error.details.status !== 400) throw error;
    // A model that reasons may take the picture, and then complain that 16 tokens were too few.
    return /limit was reached/i.test(error.message);
  }
}

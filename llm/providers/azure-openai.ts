import { ModelError } from '../errors.ts';
import type { Setting } from '../setting-source.ts';
import type { Endpoint } from '../types.ts';
import { chatCompletions, isLargeHostedModel } from './chat-completions.ts';
import type { Provider } from './provider.ts';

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
    description: "A dated version of Azure's API, or v1.",
    default: '2024-10-21',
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
    const apiVersion = source.required(settings.apiVersion);
    // Azure's portal shows the endpoint both bare and with the whole path of a request.
    const base = `${url.replace(/(?<!\/)\/openai(\/v1.*|\/deployments\/.*)?$/, '')}/openai`;
    if (apiVersion === 'v1' || url.startsWith(`${base}/v1`)) {
      return { url: `${base}/v1`, headers, model, endpointFromCaller };
    }
    return { url: `${base}/deployments/${encodeURIComponent(model)}`, headers, model, apiVersion, endpointFromCaller };
  },

  hints: () => ({
    unreachable: 'Check AZURE_OPENAI_ENDPOINT.',
    unauthorized: 'Check AZURE_OPENAI_API_KEY, or azureOpenaiKey in the request.',
    notFound: 'Check AZURE_OPENAI_DEPLOYMENT_NAME and AZURE_OPENAI_API_VERSION.',
  }),

  connect: (model, transport) =>
    // A deployment can have any name, though most are named after their model.
    chatCompletions(model, transport, async () => ({
      vision: model.vision ?? isLargeHostedModel(model.model),
      contextTokens: model.contextTokens ?? 128_000,
    })),
};

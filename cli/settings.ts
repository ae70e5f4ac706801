export const cliSettings = [
  {
    name: 'BAAS_URL',
    description: 'The server that the CLI and the SDK talk to. Without it, the CLI starts a private one each time.',
  },
  {
    name: 'BAAS_API_KEY',
    description: "That server's key, or a token. For a server on this machine, the CLI finds the key itself.",
  },
  {
    name: 'BAAS_DEBUG',
    description: "With any value, the CLI shows stack traces and its private server's log.",
  },
];

// Which folder may import which. Tests and their helpers may import anything.

const leaves = ['util', 'sdk', 'grammar', 'llm', 'masking', 'text'];
const everything = [...leaves, 'server', 'agent', 'cli', 'console', 'examples', 'bench', 'scripts'];

/** What each top folder may import: other folders, or single files. */
export const allowed: Record<string, string[]> = {
  util: [],
  // It is also packed by itself.
  sdk: [],
  grammar: ['util'],
  llm: ['util'],
  masking: ['util'],
  text: ['util'],
  server: leaves,
  agent: leaves,
  console: ['util', 'sdk', 'agent/api/types.ts'],
  cli: [...leaves, 'server', 'agent'],
  examples: everything,
  bench: everything,
  scripts: everything,
};

/** The only files through which another top folder may import these. */
export const faces: Record<string, string[]> = {
  agent: ['agent/index.ts', 'agent/api/routes.ts', 'agent/api/types.ts'],
};

/** The agent's folders, lowest first. None imports one on a later line. */
export const agentLayers = [
  ['base'],
  ['project'],
  ['mail', 'model'],
  ['tests'],
  ['code'],
  ['checks'],
  ['driver'],
  ['results'],
  ['playwright', 'learning'],
  ['effects'],
  ['step'],
  ['built-in', 'tickets'],
  ['runner'],
  ['audit', 'watch', 'author'],
  ['api'],
  ['index.ts'],
];

/** Any layer may use the types of a run's record. */
export const agentRecord = 'agent/results/record.ts';

/** `driver` is the one way to a browser, and `api` makes a client for its own server. The others use only types. */
export const sdkClientUsers = ['agent/driver', 'agent/api'];

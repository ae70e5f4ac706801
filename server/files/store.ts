export const fileTypes = {
  html: 'text/html; charset=utf-8',
  pdf: 'application/pdf',
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  png: 'image/png',
  jpeg: 'image/jpeg',
} as const;

export const linkLifeMinutes = 1440;

export interface NewFile {
  bytes: Uint8Array;
  extension: keyof typeof fileTypes;
}

export interface SaveContext {
  /** The tenant, if there is one. */
  owner?: string;
  /** The address under which the caller reaches this server, without a slash at the end. */
  serverUrl: string;
  /** In a cluster, the node that keeps the file. */
  node?: string;
  signal: AbortSignal;
}

export interface FileStore {
  /** Gives a link that needs no key. */
  save(file: NewFile, context: SaveContext): Promise<string>;
}

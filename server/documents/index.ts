// Documents are read in child processes, so nothing exported here loads a converter.
export { type DocumentLimits, defaultLimits } from './limits.ts';
export type { Block, Conversion, DocumentFile, Table } from './types.ts';

export type { CallOptions } from './call.ts';
export { BaasClient, type JobOptions, type RunOptions, type SessionOptions } from './client.ts';
export type { CommandOptions, OwnOptions } from './commands.generated.ts';
export type {
  Conversion,
  ConvertOptions,
  DocumentSource,
  PdfImageOptions,
  ReadabilityOptions,
  ReadResult,
  RenderOptions,
  RenderResult,
  RenderTemplate,
} from './documents.ts';
export { BaasError, ConnectionError, HttpError, ProgramError } from './errors.ts';
export type * from './live.ts';
export { program, quote } from './program.ts';
export type * from './protocol.ts';
export type { Download, MessageOptions, Session } from './session.ts';
export type { Abortable, ClientOptions, HttpMethod, RequestOptions } from './transport.ts';

// What travels over HTTP when programs run. The server is compiled against these types too.

export type * from './protocol/commands.ts';
export type * from './protocol/failures.ts';
export type * from './protocol/network.ts';
export type * from './protocol/options.ts';
export type * from './protocol/output.ts';
export type * from './protocol/replies.ts';
export type * from './protocol/storage.ts';
export type * from './protocol/values.ts';

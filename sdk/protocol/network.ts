// A page's requests, and the faults that can be injected into them.

export interface NetworkRequest {
  method: string;
  url: string;
  /** 0 until an answer arrives. */
  status: number;
  /** Why no complete answer came, such as `net::ERR_CONNECTION_REFUSED`. */
  failure?: string;
  /** Chrome's resource type in lower case: `document`, `xhr`, `fetch`, `image`, ... */
  type: string;
  /** Counts the session's requests from 1, to tell new entries from those seen before. */
  sequence: number;
  /** With `inspectWrites`: the same for two writes with the same address and body. */
  fingerprint?: string;
  /** With `inspectWrites`: its status is good, but its JSON reports an error. */
  hasErrorReply?: boolean;
}

export interface RecordedReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** What `takeExchanges` gives. */
export interface Exchange {
  method: string;
  url: string;
  sent: string;
  reply: RecordedReply;
}

/** What `injectFault` takes. */
export interface Fault {
  method: string;
  /** `*` stands for any one segment. */
  path: string;
  /** Given in place of the server's, which never gets the request. */
  reply?: RecordedReply;
  replaceSent?: [from: string, to: string];
  replaceReceived?: [from: string, to: string];
}

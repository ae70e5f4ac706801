import type { Message } from './message.ts';

/** Where an app's mail arrives. To add a kind, implement this and list it in `mailboxes.ts`. */
export interface Mailbox {
  /** For messages, such as "Mailpit at http://localhost:8025". */
  readonly name: string;
  /** Begins to watch. Each call of what it gives has the messages to an address that came since, oldest first. */
  watch(): Promise<(address: string) => Promise<Message[]>>;
  close(): Promise<void>;
}

export interface Account {
  user?: string;
  password?: string;
}

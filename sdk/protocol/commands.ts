// How the server describes its commands.
import type { Json } from './values.ts';

/** `script` commands can change a page as no user could. */
export type CommandKind = 'read' | 'wait' | 'act' | 'assert' | 'model' | 'script';

/** What a client may want to know about a command without knowing it by name. */
export type CommandTrait =
  /** Loads a page without using a control. */
  | 'navigates'
  | 'clicks'
  /** Enters text, presses keys or chooses an option. */
  | 'types'
  /** Its result or verdict is its element's text. */
  | 'readsText'
  /** Its result or verdict is whether there are matches, or how many. */
  | 'testsPresence'
  /** When it holds, its element's text is taken to be there for a user to see. */
  | 'seesText'
  | 'switchesTab'
  /** Never waits, so the option `timeout:` means nothing to it. */
  | 'immediate'
  /** Goes round a page's controls, reaches other sites, handles secrets or files, or changes what the session records. */
  | 'privileged'
  /** Not worth a line in a short list of commands. */
  | 'rare';

/** `address` is where a command navigates, `input` what it types or chooses, and `expected` what it asserts. */
export type ParameterRole = 'selector' | 'address' | 'input' | 'expected';

export type JsonSchema = { [keyword: string]: Json };

export interface OptionInfo {
  name: string;
  description: string;
  schema: JsonSchema;
  role?: ParameterRole;
}

/** An entry of `GET /api/commands`. */
export interface CommandInfo {
  name: string;
  summary: string;
  /** In the order in which a call gives them. */
  parameters: (OptionInfo & { required: boolean })[];
  /** Those that it takes beside the common ones, such as `timeout`. */
  options: OptionInfo[];
  /** `null` when the command returns nothing. */
  returns: JsonSchema | null;
  example: string;
  kind: CommandKind;
  /** The commands that serve one purpose share it, so that a client can list or leave out a group at a time. */
  group: string;
  traits: CommandTrait[];
}

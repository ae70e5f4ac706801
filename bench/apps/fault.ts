import type { Bug } from './app.ts';

/** What the proxy does to some of an app's traffic. */
export interface Rule {
  /** The requests that it applies to. It is matched against, say, `POST /issues/3?tab=notes`. */
  on: RegExp;
  /** Changes the path and query before the app sees them. */
  path?: Rewrite;
  /** Changes what is sent, as it is encoded. */
  request?: Rewrite;
  /** Changes the text that comes back. */
  response?: Rewrite;
  /** Answers with this status, and does not ask the app. */
  status?: number;
  /** Sends the request to the app twice, and passes on the second answer. */
  twice?: true;
  /** Holds the request back until this is done. It is told how many such requests came before. */
  before?(appUrl: string, earlier: number): Promise<unknown>;
}

/** Makes a sound app behave as a broken one would, from outside. */
export interface Fault extends Bug, Rule {
  description: string;
}

export type Rewrite = (text: string) => string;

export function replacing(from: string | RegExp, to: string): Rewrite {
  return (text) => text.replaceAll(from, to);
}

/** Changes a field of a form, whether it is URL-encoded or multipart. */
export function inField(name: string, rewrite: Rewrite): Rewrite {
  return (body) => {
    const heading = `name="${name}"\r\n\r\n`;
    if (body.startsWith('--')) {
      const [before, after] = body.split(heading);
      return after === undefined ? body : before + heading + after.replace(/^.*?(?=\r\n--)/s, rewrite);
    }
    const form = new URLSearchParams(body);
    const value = form.get(name);
    if (value === null || rewrite(value) === value) return body;
    form.set(name, rewrite(value));
    return form.toString();
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import { type Rule, replacing } from './fault.ts';

/** A change that no team would want a test to fail for. All of an app's can be on at once. */
export interface HarmlessChange<Installed = unknown> {
  name: string;
  description: string;
  /** Changes the seeded data, before the trial. */
  prepare?(app: Installed): Promise<void>;
  rules?: Rule[];
}

/** A request for a page, as opposed to one for a script, a style sheet or an image. */
export const page = /^\w+ \/[^.?]*(\.html)?(\?|$)/;

export function inHead(html: string): Rule {
  return { on: page, response: replacing('</head>', `${html}$&`) };
}

export function banner(text: string): Rule {
  const style = 'height:28px;line-height:28px;text-align:center;background:#e3eefc;color:#123';
  return { on: page, response: replacing(/<body[^>]*>/g, `$&<div role="status" style="${style}">${text}</div>`) };
}

export function slowReplies(on: RegExp): HarmlessChange {
  return {
    name: 'slow-replies',
    description: 'The server takes 0.3 to 1.2 seconds longer to answer.',
    rules: [{ on, before: (_appUrl, earlier) => sleep(300 * (1 + ((earlier * 3) % 4))) }],
  };
}

export const analytics: HarmlessChange = {
  name: 'analytics',
  description: 'Views, clicks and a heartbeat are reported. The collector of heartbeats is down.',
  rules: [
    inHead(`<script>{
      const report = (kind) => fetch('/insights/' + kind, {
        method: 'POST', keepalive: true, body: JSON.stringify({ id: crypto.randomUUID(), page: location.pathname }),
      }).catch(() => {});
      report('view');
      addEventListener('click', () => report('click'), true);
      setInterval(() => report('heartbeat'), 4000);
    }</script>`),
    { on: /^POST \/insights\/(view|click)/, status: 204 },
    { on: /^POST \/insights\/heartbeat/, status: 503 },
  ],
};

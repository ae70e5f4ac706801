// Cuts the context that shows copies off from the sites that they came from.
import { type CdpSession, ignoreFailure } from '../cdp/session.ts';

/** Holds for the frames in it too, and outlasts the tag. Our isolated world is not bound by it. */
const policy =
  "default-src 'none'; style-src * data: 'unsafe-inline'; img-src data:; font-src data:; frame-src *; form-action 'none'";

export function emptyDocument(hasQuirks: boolean): string {
  return `${hasQuirks ? '' : '<!doctype html>'}<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">`;
}

/** Answers every address with `html()`. Only style sheets load: a copy links to those that could not be read. */
export async function seal(session: CdpSession, html: () => string): Promise<void> {
  const answer = (requestId: string, type: string): Promise<void> => {
    if (type === 'Stylesheet') return session.send('Fetch.continueRequest', { requestId });
    if (type !== 'Document') return session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    return session.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: 200,
      responseHeaders: [{ name: 'content-type', value: 'text/html' }],
      body: Buffer.from(html()).toString('base64'),
    });
  };
  session.on('Fetch.requestPaused', ({ requestId, resourceType }) => ignoreFailure(answer(requestId, resourceType)));
  await session.send('Fetch.enable', {});
}

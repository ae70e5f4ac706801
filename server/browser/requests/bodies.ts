// The bodies of responses, as programs get them.
import type { Protocol } from 'devtools-protocol';
import { charsetOf, decodeText } from '../../../text/index.ts';

export const maxBodyBytes = 8 * 2 ** 20;

export interface Body {
  body: string;
  /** Set when it is no text. */
  encoding?: 'base64';
}

const textType = /^text\/|json|xml|javascript|urlencoded|graphql/i;

export async function bodyOf(bytes: Buffer, contentType = ''): Promise<Body> {
  const isDeclared = textType.test(contentType.split(';')[0] ?? '');
  const { text, binary, lossy } = await decodeText(bytes, { charset: charsetOf(contentType), guess: isDeclared });
  const isText = !binary && (isDeclared || !lossy);
  return isText ? { body: text } : { body: bytes.toString('base64'), encoding: 'base64' };
}

/** Chrome has decoded some texts already. */
export async function bodyFromChrome(
  { body, base64Encoded }: Protocol.Network.GetResponseBodyResponse,
  contentType: string | undefined,
): Promise<Body> {
  return base64Encoded ? bodyOf(Buffer.from(body, 'base64'), contentType) : { body: body.replace(/^\ufeff/, '') };
}

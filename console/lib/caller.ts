/** A scope of a token, or `key` for actions that need the API key. */
export type Access = 'browser' | 'documents' | 'qa' | 'admin' | 'key';

/** Who is signed in. It only decides what is offered: the server decides what is allowed. */
export interface Caller {
  tenant: string;
  may(access: Access): boolean;
}

export function callerOf(key: string): Caller {
  const { sub, scopes } = claimsOf(key);
  if (!sub || !Array.isArray(scopes)) return { tenant: 'default', may: () => true };
  return { tenant: sub, may: (access) => scopes.includes(access) || (access === 'qa' && scopes.includes('admin')) };
}

/** A token is a JWT. The API key has no claims. */
function claimsOf(key: string): { sub?: string; scopes?: unknown } {
  try {
    const [, payload = ''] = key.split('.');
    return Object(JSON.parse(atob(payload.replaceAll('-', '+').replaceAll('_', '/'))));
  } catch {
    return {};
  }
}

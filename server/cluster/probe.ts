/** In a request, names the node that it was passed to, which never passes it on. In a status, the node that answers. */
export const nodeHeader = 'baas-node';

const patienceMs = 3_000;

/** Whether that very node is there: another may have taken over its address. */
export async function answers({ id, url }: { id: string; url: string }): Promise<boolean> {
  try {
    const init = { method: 'HEAD', headers: { [nodeHeader]: id }, signal: AbortSignal.timeout(patienceMs) };
    return (await fetch(new URL('/api/status', url), { ...init, redirect: 'error' })).headers.get(nodeHeader) === id;
  } catch {
    return false;
  }
}

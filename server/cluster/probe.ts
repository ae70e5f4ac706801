/** In a request, names the node that it was passed to, which never passes it on. In a status, the node that answers. */
export const nodeHeader = 'baas-node';
/** In a status: how many milliseconds ago that node last declared a session of another lost. */
export const gaveUpHeader = 'baas-gave-up';

const patienceMs = 3_000;

/** Undefined unless that very node is there: another may have taken over its address. */
export async function probe({
  id,
  url,
}: {
  id: string;
  url: string;
}): Promise<{ msSinceGivingUp: number } | undefined> {
  try {
    const init = { method: 'HEAD', headers: { [nodeHeader]: id }, signal: AbortSignal.timeout(patienceMs) };
    const { headers } = await fetch(new URL('/api/status', url), { ...init, redirect: 'error' });
    return headers.get(nodeHeader) === id ? { msSinceGivingUp: Number(headers.get(gaveUpHeader)) } : undefined;
  } catch {
    return undefined;
  }
}

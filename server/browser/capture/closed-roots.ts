// No script can find a closed shadow root, so Chrome is asked for them, and our isolated world is told.
import { CallError } from '../call-error.ts';
import { ignoreFailure } from '../cdp/session.ts';
import { type Frame, type OwnWorld, rethrowAsGone } from '../frame.ts';

/** An earlier Chrome may leave shadow roots out of the HTML without a word. */
const firstVersionWithRootsInHtml = 141;

/** The nodes inside closed roots whose root the world has been told of. */
const told = new WeakMap<OwnWorld, Set<number>>();

/** Far cheaper than the list of all nodes. */
async function mayHaveClosedRoots(frame: Frame, signal: AbortSignal): Promise<boolean> {
  const { session, uniqueId } = frame.requireWorld();
  if (Number(/Chrome\/(\d+)/.exec(frame.tab.context.ownUserAgent)?.[1]) < firstVersionWithRootsInHtml) return true;
  const { result } = await session.send(
    'Runtime.evaluate',
    { expression: 'document', uniqueContextId: uniqueId },
    signal,
  );
  const { objectId = '' } = result;
  try {
    const { outerHTML } = await session.send('DOM.getOuterHTML', { objectId, includeShadowDOM: true }, signal);
    return outerHTML.includes('shadowrootmode="closed"');
  } finally {
    ignoreFailure(session.send('Runtime.releaseObject', { objectId }));
  }
}

async function reveal(frame: Frame, signal: AbortSignal): Promise<void> {
  const world = frame.requireWorld();
  if (!(await mayHaveClosedRoots(frame, signal))) return;
  const { documents, strings } = await world.session.send(
    'DOMSnapshot.captureSnapshot',
    { computedStyles: [] },
    signal,
  );
  const { nodes } = documents.find(({ frameId }) => strings[frameId] === frame.id) ?? {};
  const { shadowRootType, backendNodeId = [], parentIndex = [], nodeName = [] } = nodes ?? {};
  const closed = shadowRootType?.index.filter((_, at) => strings[shadowRootType.value[at] ?? -1] === 'closed') ?? [];
  // The list has no roots, and does not say which nodes are hosts. One child of each parent leads to every root.
  const children = new Map<number | undefined, number>();
  for (const index of closed)
    if (!strings[nodeName[index] ?? -1]?.startsWith('::')) children.set(parentIndex[index], backendNodeId[index] ?? 0);
  const known = told.get(world);
  const news = [...children.values()].filter((node) => !known?.has(node));
  await Promise.all(news.map((node) => frame.revealRootOf(signal, node)));
  told.set(world, new Set(children.values()));
}

/** Lets the search for secrets enter the frame's closed shadow roots. False if it is too large for that. */
export async function revealClosedRoots(frame: Frame, signal: AbortSignal): Promise<boolean> {
  try {
    await reveal(frame, signal);
    return true;
  } catch (error) {
    return error instanceof CallError && error.code === 'LIMIT_EXCEEDED' ? false : rethrowAsGone(error);
  }
}

// Monaco leaves nothing on its elements that leads to its text, so its editors are looked up in the page's heap.
import { type CdpSession, ignoreFailure } from './cdp/session.ts';
import { editorLink } from './in-page/contract.ts';

const objectGroup = 'editors';

const link = `function () {
  for (const object of this) {
    try {
      if (!('getContainerDomNode' in object && 'getValue' in object)) continue;
      const box = object.getDomNode();
      if (box) Object.defineProperty(box, Symbol.for('${editorLink}'), { value: object, configurable: true });
    } catch {}
  }
}`;

export async function linkEditors(session: CdpSession, uniqueContextId: string, signal?: AbortSignal): Promise<void> {
  try {
    const expression = 'Object.prototype';
    const { result } = await session.send('Runtime.evaluate', { expression, uniqueContextId, objectGroup }, signal);
    const prototypeObjectId = result.objectId ?? '';
    const { objects } = await session.send('Runtime.queryObjects', { prototypeObjectId, objectGroup }, signal);
    await session.send('Runtime.callFunctionOn', { objectId: objects.objectId, functionDeclaration: link }, signal);
  } finally {
    ignoreFailure(session.send('Runtime.releaseObjectGroup', { objectGroup }));
  }
}

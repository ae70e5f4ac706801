import { abortable } from '../../../util/abortable.ts';
import { CallError } from '../call-error.ts';
import { ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import { navigate } from '../navigation.ts';
import type { Progress } from '../progress.ts';
import type { Picture } from './take-frame.ts';

export const maxEncodingMs = 120_000;
const maxSidePixels = 1280;
const codec = 'vp09.00.40.08';
/** Each batch starts with a key frame, which players can seek to. */
const batchPictures = 20;
/** Players would not show a last frame that has no length. */
const lastPictureMs = 1000;

export interface Footage {
  pictures: (Picture & { at: number })[];
  window: { width: number; height: number };
}

/** Chrome encodes, in a context of its own that reaches no site. */
export async function encodeWebm(
  context: BrowserContext,
  { pictures, window }: Footage,
  progress: Progress,
): Promise<Buffer> {
  if (pictures.length === 0) throw new CallError('COMMAND_FAILED', 'the page has given no picture');
  const { signal } = progress;
  const { BufferTarget, EncodedPacket, EncodedVideoPacketSource, Output, WebMOutputFormat } = await import(
    'mediabunny'
  );
  const scale = Math.min(1, maxSidePixels / Math.max(window.width, window.height));
  const even = (pixels: number): number => 2 * Math.ceil((pixels * scale) / 2);
  const format = { codec: codec, width: even(window.width), height: even(window.height) };
  const decoderConfig = { codec: codec, codedWidth: format.width, codedHeight: format.height };
  const all = [...pictures, ...pictures.slice(-1).map((last) => ({ ...last, at: last.at + lastPictureMs }))];
  const start = all[0]?.at ?? 0;

  const target = new BufferTarget();
  const output = new Output({ format: new WebMOutputFormat(), target });
  const track = new EncodedVideoPacketSource('vp9');
  output.addVideoTrack(track);
  await output.start();
  const opening = context.openSealed();
  try {
    const { mainFrame } = (await abortable(opening, signal)).tab;
    // Only a secure page has an encoder.
    await navigate(mainFrame, 'https://video.invalid/', progress);
    for (let from = 0; from < all.length; from += batchPictures) {
      progress.waitingFor(`the video is still being encoded, at picture ${from + 1} of ${all.length}`);
      const batch = all.slice(from, from + batchPictures).map(({ jpeg, covers, at }) => {
        return { jpeg: jpeg.toString('base64'), covers, atMs: Math.round(at - start) };
      });
      for (const { base64, type, atMs } of await mainFrame.call(signal, 'encodePictures', batch, format))
        await track.add(new EncodedPacket(Buffer.from(base64, 'base64'), type, atMs / 1000, 0.1), { decoderConfig });
    }
  } finally {
    ignoreFailure(opening.then((sealed) => sealed.close()));
  }
  await output.finalize();
  return Buffer.from(target.buffer ?? new ArrayBuffer(0));
}

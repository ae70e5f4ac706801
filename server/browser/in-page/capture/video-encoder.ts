// Turns pictures into frames of video with Chrome's own encoder. It runs in a blank page of the server's.
import { fromBase64, toBase64 } from '../base64.ts';
import type { EncodedFrame, VideoFormat, VideoPicture } from '../contract.ts';

/** From 0, the best, to 63. Small print stays legible at this. */
const quantizer = 26;
const coverMargin = 3;

async function draw(pen: OffscreenCanvasRenderingContext2D, { jpeg, covers }: VideoPicture): Promise<void> {
  const { canvas } = pen;
  const image = await createImageBitmap(new Blob([fromBase64(jpeg)]));
  const scale = Math.min(canvas.width / image.width, canvas.height / image.height);
  const [width, height] = [Math.round(image.width * scale), Math.round(image.height * scale)];
  const [left, top] = [(canvas.width - width) >> 1, (canvas.height - height) >> 1];
  pen.fillStyle = '#222';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, left, top, width, height);
  image.close();
  pen.fillStyle = '#888';
  for (const cover of covers) {
    pen.fillRect(
      left + cover.x * width - coverMargin,
      top + cover.y * height - coverMargin,
      cover.width * width + 2 * coverMargin,
      cover.height * height + 2 * coverMargin,
    );
  }
}

export async function encodePictures(pictures: VideoPicture[], format: VideoFormat): Promise<EncodedFrame[]> {
  const canvas = new OffscreenCanvas(format.width, format.height);
  const pen = canvas.getContext('2d', { alpha: false });
  if (!pen) throw new Error('this browser cannot draw');
  pen.imageSmoothingQuality = 'high';
  const frames: EncodedFrame[] = [];
  const encoder = new VideoEncoder({
    output(chunk): void {
      const bytes = new Uint8Array(chunk.byteLength);
      chunk.copyTo(bytes);
      frames.push({ base64: toBase64(bytes), type: chunk.type, atMs: chunk.timestamp / 1000 });
    },
    // `flush` rejects with the same error.
    error(): void {},
  });
  encoder.configure({ ...format, bitrateMode: 'quantizer' });
  const quality = { keyFrame: false, vp9: { quantizer: quantizer } };
  for (const picture of pictures) {
    await draw(pen, picture);
    const frame = new VideoFrame(canvas, { timestamp: picture.atMs * 1000 });
    encoder.encode(frame, quality);
    frame.close();
  }
  await encoder.flush();
  encoder.close();
  return frames;
}

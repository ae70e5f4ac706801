import { createHash } from 'node:crypto';
import { type Markup, markup } from './markup.ts';

/** Gives each `img[data-same]` its picture, and shows a picture at full size when it is clicked. */
export const pictureScript = `
for (const image of document.querySelectorAll('img[data-same]')) {
  image.src = document.getElementById(image.dataset.same).src;
}
const viewer = document.querySelector('dialog');
viewer.addEventListener('click', () => viewer.close());
for (const button of document.querySelectorAll('figure button')) {
  button.addEventListener('click', () => {
    const { src, alt } = button.firstElementChild;
    viewer.replaceChildren(Object.assign(new Image(), { src, alt }));
    viewer.showModal();
  });
}`;

/** A link to a file in the run's folder. Whatever the path holds, it cannot become a script or another site. */
function fileLink(path: string): string {
  const segments = Buffer.from(path).toString().split('/');
  return `./${segments.map(encodeURIComponent).join('/')}`;
}

export interface ShowPicture {
  (path: string, description: string): Markup;
  video(path: string): Markup;
  download(path: string, name: string): Markup;
}

/** A file whose bytes are given is embedded, since a report is often passed on alone. Any other is linked. */
export function pictureEmbedder(bytesByPath: ReadonlyMap<string, Buffer>): ShowPicture {
  function embeddedAs(type: string, path: string): string | undefined {
    const bytes = bytesByPath.get(path);
    return bytes && `data:${type};base64,${bytes.toString('base64')}`;
  }
  return Object.assign(eachPictureOnce(bytesByPath), {
    video(path: string): Markup {
      const source = embeddedAs('video/webm', path);
      return source
        ? markup`<details class="log"><summary>Video</summary><video controls preload="none" width="720" src="${source}"></video></details>`
        : markup`<p><a href="${fileLink(path)}">Watch the video of this test</a></p>`;
    },
    download: (path: string, name: string): Markup =>
      markup`<a href="${embeddedAs('application/octet-stream', path) ?? fileLink(path)}" download="${name}">${name}</a>`,
  });
}

/** Most pictures end one step and begin the next. */
function eachPictureOnce(bytesByPath: ReadonlyMap<string, Buffer>): (path: string, description: string) => Markup {
  const embedded = new Set<string>();
  return (path, description) => {
    const bytes = bytesByPath.get(path);
    if (!bytes) return markup`<a class="blank" href="${fileLink(path)}">Open the picture</a>`;
    const id = `picture-${createHash('sha256').update(bytes).digest('hex').slice(0, 16)}`;
    const source = embedded.has(id)
      ? markup`data-same="${id}"`
      : markup`id="${id}" src="data:image/${path.endsWith('.png') ? 'png' : 'jpeg'};base64,${bytes.toString('base64')}"`;
    embedded.add(id);
    return markup`<button type="button" title="Enlarge"><img alt="${description}" loading="lazy" ${source}></button>`;
  };
}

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
export function fileLink(path: string): string {
  const segments = Buffer.from(path).toString().split('/');
  return `./${segments.map(encodeURIComponent).join('/')}`;
}

export type ShowPicture = (path: string, description: string) => Markup;

/** Embeds each picture once, although most end one step and begin the next. */
export function pictureEmbedder(bytesByPath: ReadonlyMap<string, Buffer>): ShowPicture {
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

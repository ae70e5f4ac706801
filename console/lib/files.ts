export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** Uses a generic media type, since an HTML file opened from this origin could read the API key. */
export function saveAs(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function pictureUrl(base64: string): string {
  return `data:image/${base64.startsWith('iVBOR') ? 'png' : 'jpeg'};base64,${base64}`;
}

/** Only a secure page has `navigator.clipboard`, and a server on a team's network may not be one. */
export async function copyText(text: string): Promise<void> {
  const copyByCommand = (): void => {
    const supply = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', supply);
    const wasCopied = document.execCommand('copy');
    document.removeEventListener('copy', supply);
    if (!wasCopied) throw new Error('The browser refused to copy.');
  };
  await (navigator.clipboard?.writeText(text).catch(copyByCommand) ?? copyByCommand());
}

function fits(url: string, pieces: string[]): boolean {
  let from = 0;
  for (const piece of pieces.slice(0, -1)) {
    const at = url.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return url.slice(from).endsWith(pieces.at(-1) ?? '');
}

/**
 * Whether a URL contains a text. In a text with `*`, each stands for anything, and the text must reach the end of the
 * URL or of its path, so that `*.js` does not match `.json`.
 */
export function urlMatches(url: string, pattern: string): boolean {
  return [pattern, encodeURI(Buffer.from(pattern).toString())].some((spelling) => {
    if (url.includes(spelling)) return true;
    const pieces = spelling.split('*');
    return pieces.length > 1 && [url, url.split(/[?#]/, 1)[0] ?? ''].some((part) => fits(part, pieces));
  });
}

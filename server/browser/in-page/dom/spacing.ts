// Tidying of text for comparison. The server uses it too, so it names no DOM type.

/** Zero-width spaces, soft hyphens, and the direction marks that `Intl` puts around numbers and names. */
const unseen = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/g;
/** A single plain space is left alone, which spares most texts a copy. */
const untidySpace = /\s{2,}|[^\S ]/g;

export function collapse(text: string): string {
  return text.replace(unseen, '').replace(untidySpace, ' ').trim();
}

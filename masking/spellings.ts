const htmlEntities: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\u00a0': '&nbsp;',
};
/** What a server escapes, and what a browser does in text and, by its age, in an attribute. */
const htmlEscapes = [/[&<>"]/g, /[&<>\u00a0]/g, /[&<>"\u00a0]/g, /[&"\u00a0]/g];

/** The encodings of a shorter secret would turn up by chance. */
const minEncodedBytes = 6;

/** In hex and both kinds of base64: alone, and at each of the three places that it can have inside a longer text. */
function encodingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  if (bytes.length < minEncodedBytes) return [];
  const inside = [0, 1, 2].map((before) => {
    const encoded = Buffer.concat([Buffer.alloc(before), bytes]).toString('base64');
    // The letters at either end depend on the neighbours too.
    return encoded.slice(Math.ceil((before * 4) / 3), Math.floor(((before + bytes.length) * 4) / 3));
  });
  const padded = bytes.toString('base64');
  const base64 = [padded, padded.replace(/=+$/, ''), ...inside];
  const urlSafe = base64.map((text) => text.replaceAll('+', '-').replaceAll('/', '_'));
  const hex = bytes.toString('hex');
  return [...base64, ...urlSafe, ...base64.map(encodeURIComponent), hex, hex.toUpperCase()];
}

/** The ways in which a page, a URL or one of our own messages may spell a text. */
export function spellingsOf(secret: string): string[] {
  const formEncoded = new URLSearchParams({ s: secret }).toString().slice(2);
  const wellFormed = Buffer.from(secret).toString();
  const jsonEscaped = JSON.stringify(secret).slice(1, -1);
  const url = new URL('http://host');
  url.search = secret;
  url.pathname = secret;
  const spellings = [
    secret,
    // CSS may show a secret in capitals. Short ones are left out, since they would match ordinary words.
    secret.length >= 6 ? secret.toUpperCase() : secret,
    secret.replace(/\s+/g, ' ').trim(),
    jsonEscaped,
    JSON.stringify(jsonEscaped).slice(1, -1),
    ...htmlEscapes.map((escaped) => secret.replace(escaped, (char) => htmlEntities[char] ?? char)),
    formEncoded,
    ...encodingsOf(secret),
    encodeURIComponent(wellFormed),
    encodeURIComponent(encodeURIComponent(wellFormed)),
    encodeURI(wellFormed),
    ...[url.search.slice(1), url.pathname.slice(1)].filter((spelling) => spelling.length >= secret.length),
  ];
  const lowerHex = spellings.map((text) => text.replace(/%[\dA-F]{2}/g, (code) => code.toLowerCase()));
  return [...spellings, ...lowerHex];
}

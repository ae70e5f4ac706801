const htmlEntities: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\u00a0': '&nbsp;',
};
/** What a server escapes, and what a browser does in text and, by its age, in an attribute. */
const htmlEscapes = [/[&<>"]/g, /[&<>\u00a0]/g, /[&<>"\u00a0]/g, /[&"\u00a0]/g];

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
    encodeURIComponent(wellFormed),
    encodeURIComponent(encodeURIComponent(wellFormed)),
    encodeURI(wellFormed),
    ...[url.search.slice(1), url.pathname.slice(1)].filter((spelling) => spelling.length >= secret.length),
  ];
  const lowerHex = spellings.map((text) => text.replace(/%[\dA-F]{2}/g, (code) => code.toLowerCase()));
  return [...spellings, ...lowerHex];
}

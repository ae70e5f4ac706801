// Writes small messages, in MIME and in Outlook's format.
import CFB from 'cfb';

/** Each part is `[headers, content]`. */
export function eml(subject, parts, kind = 'mixed') {
  const boundary = `part-${subject.length}-${kind}`;
  const written = parts.map(([headers, content]) =>
    [
      `--${boundary}`,
      ...headers,
      'Content-Transfer-Encoding: base64',
      '',
      Buffer.from(content).toString('base64'),
    ].join('\r\n'),
  );
  const head = [
    'From: Ada <ada@example.com>',
    `Subject: ${subject}`,
    'MIME-Version: 1.0',
    `Content-Type: multipart/${kind}; boundary="${boundary}"`,
  ];
  return Buffer.from([...head, '', ...written, `--${boundary}--`].join('\r\n'));
}

export const textPart = (text, type = 'text/plain; charset=utf-8') => [[`Content-Type: ${type}`], text];
export const filePart = (name, content, type = 'application/octet-stream') => [
  [`Content-Type: ${type}`, `Content-Disposition: attachment; filename="${name}"`],
  content,
];

/** By the tag of each property. A string is stored as Unicode, and bytes as they are. */
export function msg(properties, attachments = {}) {
  const file = CFB.utils.cfb_new();
  const add = (folder, entries) => {
    for (const [tag, value] of Object.entries(entries))
      CFB.utils.cfb_add(
        file,
        `${folder}/__substg1.0_${tag}`,
        typeof value === 'string' ? Buffer.from(value, 'utf16le') : value,
      );
  };
  add('', properties);
  for (const [index, [name, content]] of Object.entries(attachments).entries())
    add(`/__attach_version1.0_#0000000${index}`, { '3707001F': name, 37010102: Buffer.from(content) });
  return CFB.write(file, { type: 'buffer' });
}

/** As Outlook stores RTF that it has not compressed. */
export function storedRtf(rtf) {
  const head = Buffer.alloc(16);
  head.writeUInt32LE(rtf.length + 12, 0);
  head.writeUInt32LE(rtf.length, 4);
  head.write('MELA', 8);
  return Buffer.concat([head, Buffer.from(rtf, 'latin1')]);
}

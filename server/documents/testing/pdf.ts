// Writes small PDFs. Positions are in points from the top left of a Letter page.
import { createHash } from 'node:crypto';

const fonts = {
  regular: 'Helvetica',
  bold: 'Helvetica-Bold',
  italic: 'Helvetica-Oblique',
  mono: 'Courier',
  monoBold: 'Courier-Bold',
  serif: 'Times-Roman',
  serifBold: 'Times-Bold',
};
const winAnsi = { '•': '\x95', '–': '\x96', '’': '\x92' };
const literal = (value) => `(${value.replace(/[\\()]/g, '\\$&').replace(/[•–’]/g, (mark) => winAnsi[mark])})`;
const hex = (value) => Buffer.from(value, 'utf16le').swap16().toString('hex');
const stream = (data, entries = '') => `<<${entries}/Length ${data.length}>>stream\n${data}\nendstream`;
const clusters = [];

/** `before` holds further operators, such as a colour. */
export function text(x, y, value, { font = 'regular', size = 10, before = '', turned = false } = {}) {
  return `q ${before} BT /${font} ${size} Tf ${turned ? '0 1 -1 0' : '1 0 0 1'} ${x} ${792 - y} Tm ${literal(value)} Tj ET Q\n`;
}

export function block(x, y, values, options = {}) {
  return values.map((value, index) => text(x, y + index * (options.size ?? 10) * 1.2, value, options)).join('');
}

export function row(y, xs, values, options) {
  return values.map((value, index) => (value ? text(xs[index], y, value, options) : '')).join('');
}

/** Glyphs of any script, from left to right, each half an em wide. One glyph may stand for several characters. */
export function glyphs(x, y, seen) {
  const codes = [...seen].map((cluster) => {
    if (!clusters.includes(cluster)) clusters.push(cluster);
    return (clusters.indexOf(cluster) + 33).toString(16);
  });
  return `BT /mapped 10 Tf ${x} ${792 - y} Td <${codes.join('')}> Tj ET\n`;
}

export const rule = (x1, y1, x2, y2) => `${x1} ${792 - y1} m ${x2} ${792 - y2} l S\n`;
export const grid = (xs, ys) =>
  [...xs.map((x) => rule(x, ys[0], x, ys.at(-1))), ...ys.map((y) => rule(xs[0], y, xs.at(-1), y))].join('');
export const fullPagePicture = 'q 612 0 0 792 0 0 cm /Picture Do Q\n';

function rc4(key, data) {
  const state = [...Array(256).keys()];
  for (let i = 0, j = 0; i < 256; i++) {
    j = (j + state[i] + key[i % key.length]) % 256;
    [state[i], state[j]] = [state[j], state[i]];
  }
  let [i, j] = [0, 0];
  return Buffer.from(data).map((byte) => {
    i = (i + 1) % 256;
    j = (j + state[i]) % 256;
    [state[i], state[j]] = [state[j], state[i]];
    return byte ^ state[(state[i] + state[j]) % 256];
  });
}

/** The standard security handler, revision 2. */
function encryption(password) {
  const padding = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');
  const md5 = (...parts) => createHash('md5').update(Buffer.concat(parts)).digest();
  const padded = Buffer.concat([Buffer.from(password), padding]).subarray(0, 32);
  const owner = rc4(md5(padded).subarray(0, 5), padded);
  const key = md5(padded, owner, Buffer.from('fcffffff', 'hex'), Buffer.from('id')).subarray(0, 5);
  return {
    trailer: `/ID[(id)(id)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${owner.toString('hex')}>/U<${rc4(key, padding).toString('hex')}>>>`,
    apply: (number, data) =>
      rc4(md5(key, Buffer.from([number, number >> 8, 0, 0, 0])).subarray(0, 10), Buffer.from(data, 'latin1')).toString(
        'latin1',
      ),
  };
}

/** Each page is its drawing operators, or `{content, entries}`. `extra` objects are numbered from 100. */
export function pdf(pages, { title, password, catalog = '', extra = [] } = {}) {
  const cipher = password && encryption(password);
  const mapping = clusters.map((cluster, index) => `<${(index + 33).toString(16)}><${hex(cluster)}>`).join('\n');
  const faces = Object.entries(fonts).map(
    ([id, name]) => `/${id}<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding>>`,
  );
  const mapped = `/mapped<</Type/Font/Subtype/Type1/BaseFont/Plain/FirstChar 33/LastChar 255/Widths[${'500 '.repeat(223)}]/ToUnicode 4 0 R>>`;
  const objects = new Map([
    [1, `<</Type/Catalog/Pages 2 0 R${catalog}>>`],
    [2, `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${200 + index * 2} 0 R`).join(' ')}]>>`],
    [3, `<</Font<<${faces.join('')}${mapped}>>/XObject<</Picture 5 0 R>>>>`],
    [
      4,
      stream(
        `begincmap 1 begincodespacerange <00><ff> endcodespacerange ${clusters.length} beginbfchar\n${mapping}\nendbfchar endcmap`,
      ),
    ],
    [5, stream('abcd', '/Subtype/Image/Width 2/Height 2/ColorSpace/DeviceGray/BitsPerComponent 8')],
    [6, title ? `<</Title${literal(title)}>>` : '<<>>'],
    ...extra.map((object, index) => [100 + index, object]),
  ]);
  for (const [index, page] of pages.entries()) {
    const { content = page, entries = '' } = page;
    const number = 201 + index * 2;
    objects.set(
      number - 1,
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources 3 0 R/Contents ${number} 0 R${entries}>>`,
    );
    objects.set(number, stream(cipher ? cipher.apply(number, content) : content));
  }
  let file = '%PDF-1.4\n';
  let table = 'xref\n0 1\n0000000000 65535 f \n';
  for (const [number, object] of objects) {
    table += `${number} 1\n${`${file.length}`.padStart(10, '0')} 00000 n \n`;
    file += `${number} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer<</Size ${200 + pages.length * 2}/Root 1 0 R/Info 6 0 R${cipher ? cipher.trailer : ''}>>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}

import { Document, Footer, Header, Packer, PageNumber, Paragraph, Tab, TextRun } from 'docx';
import { type Draft, openDraft } from '../content.ts';
import { a4, edgeGap, type Layout, type Picture } from '../layout.ts';
import { hexColor, toPng } from '../pictures.ts';
import { BodyWriter } from './body.ts';
import { pictureRun, textRun, xmlText } from './inline.ts';
import { halfPoints, twips, wordStyles } from './styles.ts';

export async function writeDocx(draft: Draft): Promise<{ bytes: Buffer; warnings: string[] }> {
  const content = await openDraft(draft);
  const { pictures, layout, title, warnings } = content;
  for (const [image, picture] of pictures) pictures.set(image, await forWord(picture));
  if (draft.template.customCss) warnings.add('customCss has no effect on a DOCX file.');

  const writer = new BodyWriter(content);
  const children = writer.write();
  const { top, right, bottom, left } = layout.margins;
  const margin = { top: twips(top), right: twips(right), bottom: twips(bottom), left: twips(left) };
  const page = {
    size: { width: twips(a4.width), height: twips(a4.height) },
    margin: { ...margin, header: twips(edgeGap), footer: twips(edgeGap) },
  };
  const author = xmlText(draft.template.companyName || 'BaaS');
  const document = new Document({
    title: xmlText(title),
    creator: author,
    lastModifiedBy: author,
    styles: wordStyles(layout),
    numbering: { config: writer.lists },
    footnotes: writer.footnotes,
    sections: [
      {
        properties: { page },
        headers: { default: await header(layout) },
        footers: { default: footer(layout) },
        children,
      },
    ],
  });
  return { bytes: await Packer.toBuffer(document), warnings: [...warnings] };
}

async function forWord(picture: Picture): Promise<Picture> {
  return picture.type === 'png' || picture.type === 'jpeg' ? picture : toPng(picture);
}

async function header({ header, colors }: Layout): Promise<Header | undefined> {
  if (!header) return undefined;
  const { logo, position, name, tagline, text } = header;
  const brand = [
    logo && pictureRun(await forWord(logo)),
    name && textRun(name, { bold: true, size: halfPoints(14), color: hexColor(colors.primary) }),
    tagline && textRun(tagline),
  ].flatMap((run) => (run ? [textRun('  '), run] : []));
  const lines = [brand.slice(1), text ? [textRun(text)] : []].filter((runs) => runs.length > 0);
  return new Header({
    children: lines.map((children) => new Paragraph({ style: 'PageBand', alignment: position, children })),
  });
}

function footer({ footer, margins }: Layout): Footer | undefined {
  if (!footer) return undefined;
  const numbers = new TextRun({ children: [new Tab(), PageNumber.CURRENT, ' / ', PageNumber.TOTAL_PAGES] });
  const line = new Paragraph({
    style: 'PageBand',
    tabStops: [{ type: 'right', position: twips(a4.width - margins.left - margins.right) }],
    children: [textRun(footer.text ?? ''), ...(footer.pageNumbers ? [numbers] : [])],
  });
  return new Footer({ children: [line] });
}

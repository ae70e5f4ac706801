import type { Template } from './template.ts';

export interface Picture {
  bytes: Uint8Array;
  type: 'png' | 'jpeg' | 'gif' | 'webp' | 'svg+xml';
  width: number;
  height: number;
}

/** A template with its defaults filled in, the same for every format. Sizes are CSS pixels. */
export interface Layout {
  colors: Record<'primary' | 'secondary' | 'accent' | 'text', string>;
  fonts: Record<'body' | 'heading', string[]>;
  fontSize: number;
  /** From the first level to the sixth. */
  headingSizes: number[];
  /** They include the room for the header and the footer. */
  margins: Record<'top' | 'right' | 'bottom' | 'left', number>;
  header?: Header;
  footer?: { text?: string; pageNumbers: boolean };
}

export interface Header {
  /** With the size to show it at. */
  logo?: Picture;
  position: 'left' | 'center' | 'right';
  name?: string;
  tagline?: string;
  text?: string;
}

export const a4 = { width: 794, height: 1123 };
/** From the edge of the paper to a header or footer. */
export const edgeGap = 24;

const defaultMargin = 64;
const headingRatios = [2, 1.5, 1.25, 1.1, 1, 0.9];

export function layoutOf(template: Template, logo?: Picture): Layout {
  const fontSize = template.fontSize || 15;
  const body = fontNames(template.fontFamily) ?? ['Arial', 'Helvetica', 'sans-serif'];
  const header = headerOf(template, logo);
  const { footerText, showPageNumbers: pageNumbers = false, margins = {} } = template;
  const footer = footerText || pageNumbers ? { text: footerText, pageNumbers } : undefined;
  const headerHeight = template.headerHeight || Math.max(header?.logo?.height ?? 0, 32) + 20;
  return {
    colors: {
      primary: template.primaryColor || template.textColor || '#1f2328',
      secondary: template.secondaryColor || '#59636e',
      accent: template.accentColor || '#0b5cad',
      text: template.textColor || '#1f2328',
    },
    fonts: { body, heading: fontNames(template.headingFont) ?? body },
    fontSize,
    headingSizes: headingRatios.map((ratio) => fontSize * ratio * (template.headingScale || 1)),
    margins: {
      top: Math.max(margins.top ?? defaultMargin, header ? edgeGap + headerHeight : 0),
      right: margins.right ?? defaultMargin,
      bottom: Math.max(margins.bottom ?? defaultMargin, footer ? edgeGap + 32 : 0),
      left: margins.left ?? defaultMargin,
    },
    header,
    footer,
  };
}

/** A side that is not given follows the picture's proportions. */
export function resize(picture: Picture, width?: number, height?: number): Picture {
  const scale = width ? width / picture.width : height ? height / picture.height : 1;
  return { ...picture, width: width || picture.width * scale, height: height || picture.height * scale };
}

function headerOf(template: Template, logo: Picture | undefined): Header | undefined {
  const { companyName: name, companyTagline: tagline, headerText: text, headerLogoWidth: width } = template;
  if (!logo && !name && !tagline && !text) return undefined;
  const height = template.headerLogoHeight || (width ? undefined : 36);
  return {
    logo: logo && resize(logo, width, height),
    position: template.headerLogoPosition || 'left',
    name,
    tagline,
    text,
  };
}

function fontNames(list = ''): string[] | undefined {
  const names = list.split(',').map((name) => name.replace(/["']/g, '').trim());
  return names.some(Boolean) ? names.filter(Boolean) : undefined;
}

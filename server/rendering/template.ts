import { z } from 'zod';

// These end up inside style sheets, so they may hold nothing that could close a declaration.
const color = z
  .string()
  .regex(/^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|[a-z]+|(rgb|hsl)a?\([\w\s.,%/]+\))?$/i, 'must be a CSS colour');
const fonts = z.string().regex(/^[\p{L}\p{N} ,.'"_-]*$/u, 'must be font names, separated by commas');
const pixels = (most: number): z.ZodNumber => z.number().min(0).max(most);

/** As in the established protocol, an empty string or a zero size means the default. A zero margin is no margin. */
export const templateSchema = z
  .object({
    prependHtml: z.string(),
    appendHtml: z.string(),
    customCss: z.string(),
    documentTitle: z.string(),
    companyName: z.string(),
    companyTagline: z.string(),
    headerText: z.string(),
    footerText: z.string(),
    showPageNumbers: z.boolean(),
    headerLogo: z.string(),
    headerLogoPosition: z.enum(['', 'left', 'center', 'right']),
    headerLogoWidth: pixels(600),
    headerLogoHeight: pixels(300),
    headerHeight: pixels(400),
    primaryColor: color,
    secondaryColor: color,
    accentColor: color,
    textColor: color,
    fontFamily: fonts,
    headingFont: fonts,
    fontSize: pixels(96),
    headingScale: z.number().min(0).max(4),
    margins: z.object({ top: pixels(300), right: pixels(300), bottom: pixels(300), left: pixels(300) }).partial(),
  })
  .partial();

export type Template = z.output<typeof templateSchema>;

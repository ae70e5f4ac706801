import { styles } from './html-styles.ts';
import { Markup, markup } from './markup.ts';

/** One file that needs no other. It can load nothing, and run nothing that `alsoAllowed` does not name. */
export function htmlPage(title: string, body: Markup, ...alsoAllowed: string[]): string {
  const policy = ["default-src 'none'", 'img-src data:', "style-src 'unsafe-inline'", ...alsoAllowed].join('; ');
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${new Markup(styles)}</style>
</head>
<body>
${body}
</body>
</html>
`.source;
}

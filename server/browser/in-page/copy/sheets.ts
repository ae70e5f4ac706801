// Style sheets as text, with the rules that scripts have inserted.
import { markedStates, selectorFor } from './format.ts';

/** A colon after a backslash is part of a class name, as in `.md\:hover\:flex`. */
const stateNames = new RegExp(
  String.raw`(?<!\\)(?:${markedStates.join('|').replace(/[()]/g, '\\$&')}|:defined)(?![\w-])`,
  'g',
);

function withMarks(css: string): string {
  return css.replace(stateNames, (state) =>
    state === ':defined' ? `:not(${selectorFor(':not(:defined)')})` : selectorFor(state),
  );
}

function importText({ styleSheet, layerName, supportsText, media }: CSSImportRule): string {
  if (!styleSheet) return '';
  const text = sheetText(styleSheet);
  const url = text === undefined ? styleSheet.href : `data:text/css;charset=utf-8,${encodeURIComponent(text)}`;
  const layer = layerName === null ? '' : `layer${layerName && `(${layerName})`}`;
  return `@import url(${JSON.stringify(url)}) ${layer} ${supportsText ? `supports(${supportsText})` : ''} ${media.mediaText};`;
}

/** Undefined for a sheet from another origin, which a page may use but not read. */
export function sheetText(sheet: CSSStyleSheet): string | undefined {
  if (sheet.disabled) return '';
  try {
    return Array.from(sheet.cssRules, (rule) =>
      rule instanceof CSSImportRule ? importText(rule) : withMarks(rule.cssText),
    ).join('\n');
  } catch (error) {
    if (error instanceof DOMException && error.name === 'SecurityError') return undefined;
    throw error;
  }
}

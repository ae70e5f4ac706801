// Rows and columns that a sheet does not show, because someone hid them or a filter did.
import { utils, type WorkSheet } from 'xlsx';
import { attributeOf } from './workbook.ts';

type IsHidden = (index: number) => boolean;

export interface HiddenLines {
  row: IsHidden;
  column: IsHidden;
}

const mostNamed = 10;

export function hiddenLinesOf(worksheet: WorkSheet): HiddenLines {
  return {
    row: (index) => Boolean(worksheet['!rows']?.[index]?.hidden),
    column: (index) => Boolean(worksheet['!cols']?.[index]?.hidden),
  };
}

/** For each sheet of an ODS file. */
export function findHiddenLines(contentXml: string): HiddenLines[] {
  const [, ...sheets] = contentXml.split(/<table:table\s/);
  return sheets.map((sheet) => ({ row: hiddenIn(sheet, 'row'), column: hiddenIn(sheet, 'column') }));
}

function hiddenIn(sheetXml: string, kind: 'row' | 'column'): IsHidden {
  const ranges: { start: number; end: number }[] = [];
  let end = 0;
  for (const [tag] of sheetXml.matchAll(new RegExp(`<table:table-${kind}(?![\\w-])[^>]*`, 'g'))) {
    const start = end;
    end += Number(attributeOf(tag, `number-${kind}s-repeated`) ?? 1);
    if ((attributeOf(tag, 'visibility') ?? 'visible') === 'visible') continue;
    const last = ranges.at(-1);
    if (last?.end === start) last.end = end;
    else ranges.push({ start, end });
  }
  return (index) => ranges.some((range) => index >= range.start && index < range.end);
}

export function describeLeftOut(kind: 'row' | 'column', indexes: Set<number>): string {
  const names = [...indexes]
    .sort((a, b) => a - b)
    .slice(0, mostNamed)
    .map(kind === 'row' ? utils.encode_row : utils.encode_col);
  const more = indexes.size > mostNamed ? ` and ${indexes.size - mostNamed} more` : '';
  return `the hidden ${indexes.size > 1 ? `${kind}s ${names.join(', ')}${more} were` : `${kind} ${names} was`} left out`;
}

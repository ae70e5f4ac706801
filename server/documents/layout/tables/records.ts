// Groups a table's lines into rows (records). Text wraps but figures do not, so two figures in a column mean two rows.
import { commonest, count, last, median, type Run, share, splitWhere } from '../collections.ts';
import { enclose, width } from '../geometry.ts';
import type { Line } from '../model.ts';
import { endsInColon, endsSentence, isBold } from '../typography.ts';
import { type Cells, filledCount, isValue, mergeCells, startsInLowerCase } from './grid.ts';

const holdsFigure = (cell: Line[] = []): boolean => cell.length > 0 && cell.every(isValue);
const baselineOf = (line: Cells): number => median(line.flat().map(({ baseline }) => baseline));
const sizeOf = (line: Cells): number => Math.max(...line.flat().map(({ size }) => size));

/** `bands` are the lines from one horizontal rule to the next. In a frame, a band is a row unless it shows otherwise. */
export function toRecords(bands: Run<Cells>[], isFramed: boolean): Cells[] {
  const lines = bands.flat();
  const table = new Columns(lines);
  const [head] = bands;
  const hasHead =
    head !== undefined && bands.length > 1 && head.length <= (isFramed ? 6 : 3) && head.length * 2 <= lines.length;
  const body = hasHead ? bands.slice(1) : bands;
  const crowded = share(body, (band) => count(band, (line) => table.hasAmounts(line)) > 1);
  const rulesPartRows = crowded < 0.4 && (isFramed || body.length >= 3);

  return bands.flatMap((band) => {
    const isHead = hasHead && band === head;
    const isBound =
      rulesPartRows || table.isCentred(band) || (isFramed && !band.some((line) => table.hasAmounts(line)));
    const isOneRow =
      !table.stacksFigures(band) && (isHead || (isBound && !table.listsEntries(band, body.length <= 2 ? 3 : 5)));
    return isOneRow ? [mergeCells(band)] : splitBand(band, table).map(mergeCells);
  });
}

/** What each column of a table holds. */
class Columns {
  readonly #figures: number[];
  /** The figures that follow the main text. Those before it, such as a date, are keys. */
  readonly #amounts: number[];
  /** The column with the most text. */
  readonly main: number;
  /** Some amounts stand halfway between two lines of the main text. */
  readonly centresCells: boolean;
  /** Where the text of each column would meet the next. */
  readonly #limits: number[];

  constructor(lines: Cells[]) {
    const columns = (lines[0] ?? []).map((_, column) =>
      lines.map((line) => line[column] ?? []).filter(({ length }) => length),
    );
    const indexes = [...columns.keys()];
    this.#figures = indexes.filter((column) => share(columns[column] ?? [], holdsFigure) >= 0.5);
    const texts = indexes.filter((column) => !this.#figures.includes(column));
    const lengthOf = (column: number): number =>
      (columns[column] ?? []).flat().reduce((sum, phrase) => sum + width(phrase), 0);
    this.main = commonest(texts, (column) => column, lengthOf) ?? -1;
    const following = this.#figures.filter((column) => column > this.main);
    this.#amounts = following.length > 0 ? following : this.#figures;
    this.centresCells = lines.some(
      (line, index) =>
        this.hasAmounts(line) &&
        index > 0 &&
        baselineOf(line) - baselineOf(lines[index - 1] ?? line) < 0.85 * sizeOf(line),
    );
    const { right } = enclose(lines.flat(2));
    this.#limits = indexes.map((column) => Math.min(right, enclose(columns.slice(column + 1).flat(2)).left));
  }

  hasAmounts(line: Cells): boolean {
    return this.#amounts.some((column) => holdsFigure(line[column]));
  }

  /** Whether the band has one line of amounts, centred vertically beside its text. */
  isCentred(band: Run<Cells>): boolean {
    const [priced, ...others] = band.filter((line) => this.hasAmounts(line));
    if (!priced || others.length > 0 || !this.centresCells) return false;
    return Math.abs((baselineOf(band[0]) + baselineOf(last(band))) / 2 - baselineOf(priced)) < 0.2 * sizeOf(priced);
  }

  /** It has text in the first column, which is not the one that wraps. */
  hasKey(line: Cells): boolean {
    return this.main !== 0 && Boolean(line[0]?.length);
  }

  /** Whether the line cannot join the record, because it would add a second figure or label to one of its cells. */
  clashes(record: Cells[], line: Cells): boolean {
    const isTaken = (column: number): boolean =>
      record.some((above) => (this.#figures.includes(column) ? above[column]?.length : holdsFigure(above[column])));
    const isLabel = (cell: Line[] = []): boolean => cell.some(endsInColon) && !startsInLowerCase(cell);
    return line.some((cell, column) =>
      isLabel(cell)
        ? record.some((above) => isLabel(above[column]))
        : column !== this.main && holdsFigure(cell) && isTaken(column),
    );
  }

  /** Whether several lines have their own figures, and so are separate rows. A second date or price is not enough. */
  stacksFigures(band: Run<Cells>): boolean {
    const needed = Math.max(2, filledCount(mergeCells(band)) * 0.4);
    const isEntry = (line: Cells, index: number): boolean => {
      const label = line.findIndex((cell) => cell.length > 0 && !holdsFigure(cell));
      const hasOwnLabel = label >= 0 && this.hasAmounts(line) && !this.goesOn(band[index - 1], line, label);
      return hasOwnLabel || count(line, holdsFigure) >= needed;
    };
    return band.filter(isEntry).length >= 2;
  }

  /** Whether most lines start new text in most columns, and so are separate rows. */
  listsEntries(band: Run<Cells>, fewest: number): boolean {
    const needed = Math.max(2, filledCount(mergeCells(band)) * 0.6);
    const beginsAnew = (line: Cells, index: number): boolean =>
      !line.some(startsInLowerCase) &&
      count([...line.keys()], (column) => line[column]?.length && !this.goesOn(band[index - 1], line, column)) >=
        needed;
    const entries = band.filter(beginsAnew);
    return band.length >= fewest && entries.length * 2 > band.length;
  }

  /** Whether the text of a column runs on from the line above, or is a remark on it in smaller type. */
  goesOn(above: Cells | undefined, line: Cells, column: number): boolean {
    const [end, start] = [above?.[column]?.at(-1), line[column]?.[0]];
    if (!end || !start) return false;
    if (column === 0 && this.hasAmounts(line) && start.left < end.left - end.size && start.right > end.left)
      return false;
    if (start.size < 0.92 * end.size && !this.hasAmounts(line)) return true;
    const isLong = width(end) > 10 * end.size && !endsSentence(end);
    if (startsInLowerCase([start])) return isLong || !(this.hasAmounts(line) || startsInLowerCase([end]));
    const room = (this.#limits[column] ?? Infinity) - end.right - width(start.words[0]);
    return isLong && room < 4 * end.size && isBold(end) === isBold(start);
  }
}

function splitBand(lines: Run<Cells>, table: Columns): Run<Cells>[] {
  const priced = lines.filter((line) => table.hasAmounts(line));
  // An anchor is the one line of a record that has its amounts or, failing that, its first cell.
  const anchors = priced.length >= 2 ? priced : lines.filter((line) => filledCount(line) > 1 && line[0]?.length);
  const [first] = lines;
  const isHeaded = filledCount(first) > 1 && !table.hasAmounts(first) && table.clashes([first], priced[0] ?? []);
  const body = lines.slice(isHeaded ? 1 : 0);

  const steps = new Map(
    lines.slice(1).map((line, index) => [line, baselineOf(line) - baselineOf(lines[index] ?? line)]),
  );
  const stepTo = (line: Cells): number => steps.get(line) ?? Infinity;
  // Somewhere between two anchors a record ends, and that is where the lines are furthest apart.
  const isAnchor = new Set(anchors);
  const stretches = splitWhere(lines, (above) => isAnchor.has(above)).slice(1, anchors.length);
  const recordStep = median(stretches.map((stretch) => Math.max(...stretch.map(stepTo))));
  const isClose = (line: Cells): boolean => stepTo(line) < 0.87 * recordStep;
  const isSpaced = lines
    .slice(lines.indexOf(anchors[0] ?? first) + 1)
    .some((line) => isClose(line) && !table.hasKey(line));
  // Banks put the amount on the last line of its entry, and the date on the first.
  const opensWithout = (line: Cells): boolean => table.hasKey(line) && filledCount(line) > 1 && !table.hasAmounts(line);
  const endsInAmounts =
    priced.at(-1) === last(lines) &&
    ((body.some(opensWithout) && !priced.every((line) => table.hasKey(line))) ||
      pricesLastLines(body, table) ||
      (priced[0] !== body[0] && stretches.length >= 2 && stretches.every(({ length }) => length > 1)));

  // Evenly spaced lines can form centred groups by chance, so some amount must stand below its record's first line.
  const startsAboveAmount =
    anchors[0] !== body[0] ||
    body.some(
      (line, at) =>
        table.hasAmounts(line) &&
        startsInLowerCase(line[table.main] ?? []) &&
        table.goesOn(body[at - 1], line, table.main),
    );
  const centred =
    (table.centresCells || (startsAboveAmount && !endsInAmounts)) &&
    splitAround(
      body,
      anchors.filter((line) => body.includes(line)),
      table,
    );
  if (centred) return isHeaded ? [[first], ...centred] : centred;

  return splitWhere(lines, (above, line, record) => {
    if (table.clashes(record, line) || (isHeaded && above === first && !isClose(line))) return true;
    const isPriced = record.some((other) => table.hasAmounts(other));
    const isSecondPrice = isPriced && table.hasAmounts(line);
    if (isClose(line)) return isSecondPrice && Boolean(line[table.main]?.length);
    const step = stepTo(line) / Math.max(sizeOf(above), sizeOf(line));
    if (step > 1.5 && (isSpaced || filledCount(line) > 1)) return true;
    if (endsInAmounts) return isPriced || table.hasKey(line);
    if (isSecondPrice) return true;
    if (!line[0]?.length) return step > 1.8 && !(isPriced && line[table.main]?.length);
    return (filledCount(line) > 1 && !table.hasAmounts(line)) || step > 1.5 || !table.goesOn(above, line, 0);
  });
}

/** Whether amounts stand beside the last line of wrapped text, rather than the first. */
function pricesLastLines(lines: Cells[], table: Columns): boolean {
  const wraps = lines
    .slice(1)
    .flatMap((line, at) => (startsInLowerCase(line[table.main] ?? []) ? { above: lines[at] ?? line, line } : []));
  const closing = count(
    wraps,
    ({ above, line }) => !table.hasAmounts(above) && table.hasAmounts(line) && table.goesOn(above, line, table.main),
  );
  return closing >= 2 && wraps.every(({ above, line }) => !table.hasAmounts(above) || table.hasAmounts(line));
}

/** The records of a table whose anchors are centred beside their text. */
function splitAround(lines: Cells[], anchors: Cells[], table: Columns): Run<Cells>[] | undefined {
  if (!lines[0]) return undefined;
  const firsts = groupsAround(lines.map(baselineOf), anchors.map(baselineOf), 0.2 * sizeOf(lines[0]));
  const records = firsts && splitWhere(lines, (_, line) => firsts.includes(baselineOf(line)));
  const isSound = (record: Cells[]): boolean => !record.some((line, at) => table.clashes(record.slice(0, at), line));
  return records?.every(isSound) ? records : undefined;
}

/**
 * Cells may be centred beside text of several lines. If all the baselines fall into groups that each have one of the
 * `middles` at their centre, this gives the first of each group.
 */
export function groupsAround(baselines: number[], middles: number[], slack: number): number[] | undefined {
  const firsts: number[] = [];
  let next = 0;
  for (const middle of middles) {
    const first = baselines[next];
    if (first === undefined || first > middle + slack) return undefined;
    const end = baselines.findIndex((baseline, at) => at >= next && Math.abs((first + baseline) / 2 - middle) <= slack);
    if (end < 0) return undefined;
    firsts.push(first);
    next = end + 1;
  }
  return next === baselines.length && middles.length > 1 && middles.length < baselines.length ? firsts : undefined;
}

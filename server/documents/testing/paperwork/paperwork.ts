// Invoices, statements and forms in many styles, each with what a reader should find in it.
import { Dice } from './dice.ts';
import { Sheet } from './sheet.ts';
import { type Column, drawTable, type Row } from './table.ts';

/** A row of a table, or a label with its value. */
export interface Entry {
  /** Text that no other entry of the document has. */
  key: string;
  amounts: string[];
  /** For a row of a table. */
  cells?: string[];
}

export interface Paperwork {
  kind: 'invoice' | 'statement' | 'form';
  bytes: Buffer;
  entries: Entry[];
}

const words = (list: string): string[] => list.split(/,\s*/);
const goods =
  words(`Anchor, Bracket, Cable, Drill, Easel, Funnel, Gasket, Hinge, Insulation, Kettle, Ladder, Mallet, Nozzle,
  Padlock, Quilt, Rivet, Shelf, Trolley, Valve, Washer, Bucket, Compass, Lantern, Pulley, Socket, Tarpaulin`);
const qualities =
  words(`in oak, for outdoor use, with a spare set of screws, Model B, heavy duty, size 12, made to measure,
  as agreed on the phone, North Range, packed in boxes of 20`);
const notes = words('Colour: black, Ships next week, Ref 88213, see the attached sheet, Warranty of 2 years');
const charges =
  words(`Rent, Wages, Interest, Dividends, Pension, Travel, Postage, Heating, Repairs, Training, Donations,
  Insurance, Childcare, Royalties, Freight, Cleaning, Storage, Licences, Printing, Catering, Parking, Software`);
const addresses = [
  words('Northwind Supplies Ltd, 14 Harbour Road, Portsmouth PO1 3AX, United Kingdom'),
  words('Ada Brown, 555 Broadway Suite 1200, New York NY 10012'),
];
const terms =
  'Payment is due within thirty days of the date above. Goods remain our property until they have been paid for in full, and faults must be reported within a week of their arrival.';

class Writer {
  readonly sheet: Sheet;
  readonly entries: Entry[] = [];
  y = 60;
  readonly #locale: string;
  readonly #sign: string;
  readonly #negative: string;

  constructor(readonly dice: Dice) {
    this.sheet = new Sheet(dice);
    this.#locale = dice.pick(['en', 'en', 'de']);
    this.#sign = dice.pick(['', '', '$', '£']);
    this.#negative = dice.pick(['-#', '-#', '(#)', '#-']);
  }

  money(negativeChance = 0): string {
    const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
    const amount = this.#sign + (10 ** this.dice.between(0, 4.3)).toLocaleString(this.#locale, digits);
    return this.dice.chance(negativeChance) ? this.#negative.replace('#', () => amount) : amount;
  }

  date(): string {
    return `${this.dice.whole(10, 28)}/0${this.dice.whole(1, 9)}/2024`;
  }

  /** A title, and an address beside labelled values. */
  letterhead(title: string): void {
    const { sheet, dice } = this;
    sheet.write(sheet.left, this.y, title, { bold: true, scale: 1.8 });
    const top = this.y + 3 * sheet.size;
    for (const [index, line] of dice.pick(addresses).entries())
      sheet.write(sheet.left, top + index * sheet.size * 1.25, line);
    const facts = [
      ['Number', `${dice.whole(10_000, 99_999)}`],
      ['Issued', this.date()],
      ['Owed before', this.money()],
    ];
    this.y =
      Math.max(top + 5 * sheet.size, this.pairs(350, sheet.right, top + dice.pick([0, 0, 5, -7]), facts)) +
      2 * sheet.size;
  }

  /** Gives the height at which they end. */
  pairs(left: number, right: number, top: number, pairs: string[][], style = this.pairStyle()): number {
    const { sheet } = this;
    for (const [index, [key = '', value = '']] of pairs.entries()) {
      const y = top + index * style.step;
      sheet.write(left, y, key + style.colon, { bold: style.bold });
      if (style.isFlush) sheet.write(right - 4, y, value, { align: 'right' });
      else sheet.write(left + 9 * sheet.size, y, value);
      if (style.isRuled) sheet.rule(left - 3, y + 0.4 * sheet.size, right, y + 0.4 * sheet.size);
      if (/[.,]\d\d\D?$/.test(value)) this.entries.push({ key, amounts: [value] });
    }
    return top + pairs.length * style.step;
  }

  pairStyle(): { step: number; colon: string; bold: boolean; isFlush: boolean; isRuled: boolean } {
    const { dice } = this;
    const step = this.sheet.size * dice.between(1.3, 2);
    return {
      step,
      colon: dice.pick([':', ':', '']),
      bold: dice.chance(0.3),
      isFlush: dice.chance(0.5),
      isRuled: dice.chance(0.2),
    };
  }

  /** `figures` gives a row's cells for the columns that follow its description. */
  table(lead: Column[], tail: Column[], leading: (index: number) => string[], figures: () => string[]): void {
    const { dice } = this;
    const [longChance, noteChance] = [dice.pick([0, 0.2, 0.5]), dice.pick([0, 0, 0.3, 1])];
    const keys = dice.shuffle(goods).slice(0, dice.whole(3, 18));
    const rows = keys.map((key, index): Row => {
      const description = [key, ...dice.shuffle(qualities).slice(0, dice.chance(longChance) ? 5 : dice.whole(0, 1))];
      const note = dice.chance(noteChance) ? dice.pick(notes) : undefined;
      return { cells: [...leading(index), description.join(' '), ...figures()], note };
    });
    const { bottom, drawn } = drawTable(this.sheet, this.y, 630, [...lead, { head: 'Description' }, ...tail], rows);
    for (const [index, { cells, note }] of drawn.entries()) {
      const amounts = cells.slice(lead.length + 1).filter((cell) => /[.,]\d\d\D?$/.test(cell));
      const whole = note ? cells.with(lead.length, `${cells[lead.length]} ${note}`) : cells;
      this.entries.push({ key: keys[index] ?? '', amounts, cells: whole });
    }
    this.y = bottom + this.sheet.size * dice.between(1.5, 3);
  }

  prose(): void {
    const { sheet } = this;
    for (const line of sheet.wrap(terms, sheet.right - sheet.left)) {
      this.y += 1.25 * sheet.size;
      sheet.write(sheet.left, this.y, line);
    }
    this.y += 3 * sheet.size;
  }
}

const figure = (head: string, width = 7.5): Column => ({ head, width, isFigure: true });

function invoice(writer: Writer): void {
  const { dice, sheet } = writer;
  writer.letterhead('Invoice');
  const lead = dice.pick([[], [{ head: 'No', width: 3 }], [{ head: 'Code', width: 6 }]]);
  const hasTax = dice.chance(0.4);
  writer.table(
    lead,
    [figure('Qty', 4), figure('Price'), ...(hasTax ? [figure('VAT', 4)] : []), figure('Amount')],
    (index) => lead.map(({ head }) => (head === 'No' ? `${index + 1}` : `KX-${dice.whole(100, 999)}`)),
    () => {
      const priced = dice.chance(0.8) ? [`${dice.whole(1, 40)}`, writer.money()] : ['', ''];
      return [...priced, ...(hasTax ? [dice.pick(['20%', '5%', ''])] : []), writer.money(0.1)];
    },
  );
  const totals = words('Net sum, Sales tax, Total due').map((label) => [label, writer.money()]);
  writer.y = writer.pairs(dice.between(360, 400), sheet.right, writer.y, totals) + sheet.size;
  writer.prose();
}

function statement(writer: Writer): void {
  const { dice } = writer;
  writer.letterhead('Statement of account');
  const [dateChance, balanceChance] = [dice.pick([1, 1, 0.6]), dice.pick([1, 0.4])];
  writer.table(
    [{ head: 'Date', width: 7.5 }],
    [figure('Paid out'), figure('Paid in'), figure('Balance')],
    (index) => [index === 0 || dice.chance(dateChance) ? writer.date() : ''],
    () => [
      ...(dice.chance(0.7) ? [writer.money(), ''] : ['', writer.money()]),
      dice.chance(balanceChance) ? writer.money(0.2) : '',
    ],
  );
  writer.prose();
}

function form(writer: Writer): void {
  const { dice, sheet } = writer;
  const { left, right, size } = sheet;
  writer.letterhead('Claim for expenses');
  const labels = dice.shuffle(charges);
  const take = (count: number): string[][] =>
    labels.splice(0, count).map((label) => [label, dice.chance(0.85) ? writer.money(0.1) : '']);
  const sideBySide = (): void => {
    const style = writer.pairStyle();
    const bottom = Math.max(
      writer.pairs(left + 4, 290, writer.y, take(dice.whole(2, 5)), style),
      writer.pairs(320, right, writer.y + dice.pick([0, 0, 0.5, -0.3]) * style.step, take(dice.whole(2, 4)), style),
    );
    if (!style.isRuled && dice.chance(0.4)) {
      sheet.frame(left, writer.y - 1.8 * size, right, bottom);
      sheet.rule(305, writer.y - 1.8 * size, 305, bottom);
    }
    writer.y = bottom;
  };
  // Each box has its label in small type above its value.
  const boxes = (): void => {
    writer.y -= size;
    for (const count of [dice.whole(2, 4), dice.whole(2, 3)]) {
      for (const [index, [key = '', value = '']] of take(count).entries()) {
        const [x, width] = [left + (index * (right - left)) / count, (right - left) / count];
        sheet.frame(x, writer.y, x + width, writer.y + 3 * size);
        sheet.write(x + 3, writer.y + size, key, { scale: 0.85 });
        sheet.write(x + 6, writer.y + 2.4 * size, value);
        if (value) writer.entries.push({ key, amounts: [value] });
      }
      writer.y += 3 * size;
    }
  };
  const list = (): void => {
    writer.y = writer.pairs(left + 4, dice.pick([300, right]), writer.y, take(dice.whole(2, 5)));
  };
  for (const [index, section] of dice.shuffle([sideBySide, boxes, list]).entries()) {
    sheet.write(left, writer.y + size, `Part ${'ABC'[index]}`, { bold: true, scale: 1.2 });
    writer.y += 4 * size;
    section();
    writer.y += 2 * size;
  }
  writer.prose();
}

export function makePaperwork(seed: number): Paperwork {
  const writer = new Writer(new Dice(seed));
  const kind = writer.dice.pick(['invoice', 'invoice', 'statement', 'statement', 'form'] as const);
  ({ invoice, statement, form })[kind](writer);
  return { kind, bytes: writer.sheet.toPdf(), entries: writer.entries };
}

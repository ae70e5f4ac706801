import { randomUUID } from 'node:crypto';
import { type Rewrite, replacing } from '../fault.ts';
import { analytics, banner, type HarmlessChange, inHead, slowReplies } from '../harmless.ts';
import type { Installation } from '../packaged-app.ts';
import { backEnd, frontEnd } from './faults.ts';
import { type Row, syncRows } from './other-device.ts';

// The tests state the budget's totals, so none of the added data holds any money.
const last = 1e6;

function payee(name: string, more = {}): Row[] {
  const id = randomUUID();
  return [
    ['payees', id, { name, ...more }],
    ['payee_mapping', id, { targetId: id }],
  ];
}

function account(name: string, offbudget: number): Row[] {
  const id = randomUUID();
  return [['accounts', id, { name, offbudget, sort_order: last }], ...payee('', { transfer_acct: id })];
}

function categoryGroup(group: string, names: string[]): Row[] {
  const catGroup = randomUUID();
  const categories = names.flatMap((name, sort_order): Row[] => {
    const id = randomUUID();
    return [
      ['categories', id, { name, cat_group: catGroup, sort_order }],
      ['category_mapping', id, { transferId: id }],
    ];
  });
  return [['category_groups', catGroup, { name: group, sort_order: last }], ...categories];
}

const payees = ['Alder Dental', 'Bike Doctor', 'Harbour Cinema', 'Kim Tailoring', 'Pet Pantry', 'Water Board'];
const cards = ['Gift card', 'Travel card', 'Laundry card', 'Canteen card'];

/** In the same month, whose budget the tests check. `Date.now` stays true, as syncing refuses a clock that is off. */
const shiftingDays: Rewrite = (script) => `{
  const shift = (new Date().getDate() > 15 ? -6 : 6) * 864e5;
  globalThis.Date = new Proxy(Date, {
    construct: (Real, given, Made) => Reflect.construct(Real, given.length ? given : [Real.now() + shift], Made),
  });
}${script}`;

const hashes = /DUVNizGD|CHfy4kZf|DnGANPOY|473433500a37746bffd1/g;

export const harmless: HarmlessChange<Installation>[] = [
  {
    name: 'more-payees',
    description: 'There are six more payees.',
    prepare: ({ url }) =>
      syncRows(
        url,
        payees.flatMap((name) => payee(name)),
      ),
  },
  {
    name: 'more-accounts',
    description: 'There are two more accounts, both empty.',
    prepare: ({ url }) => syncRows(url, [...account('Wallet', 0), ...account('Shares', 1)]),
  },
  {
    name: 'more-categories',
    description: 'There is another group of categories, with nothing budgeted.',
    prepare: ({ url }) => syncRows(url, categoryGroup('Family', ['Childcare', 'Presents'])),
  },
  {
    name: 'partner-at-work',
    description: 'During the test, each sync brings an empty account that was opened on another device.',
    rules: [
      {
        on: /^POST \/sync\/sync/,
        before: async (url, count) => cards[count] && syncRows(url, account(cards[count], 1)),
      },
    ],
  },
  {
    name: 'another-day',
    description: 'It is another day of the month.',
    rules: [frontEnd, backEnd].map((on) => ({ on, response: shiftingDays })),
  },
  {
    name: 'host-banner',
    description: 'A notice from the host sits above the app.',
    rules: [banner('Backups now run every night at 02:00.'), inHead('<style>#root{height:calc(100% - 28px)}</style>')],
  },
  {
    name: 'dark-theme',
    description: "Actual's own dark theme is on.",
    rules: [{ on: backEnd, response: replacing('?theme:"auto"', '?theme:"dark"') }],
  },
  {
    name: 'new-bundle-hashes',
    description: 'The main scripts and the style sheet have other hashes in their names.',
    rules: [
      {
        on: /^GET /,
        path: (path) => path.replace(/(?<=\.)b7(\w+)e2(?=\.)/, (_, hash: string) => [...hash].reverse().join('')),
        response: (text) => text.replace(hashes, (hash) => `b7${[...hash].reverse().join('')}e2`),
      },
    ],
  },
  slowReplies(/^\w+ \/(sync|account)\//),
  analytics,
];

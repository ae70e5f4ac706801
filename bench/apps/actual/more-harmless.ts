import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { replacing } from '../fault.ts';
import { type HarmlessChange, inHead } from '../harmless.ts';
import type { Installation } from '../packaged-app.ts';
import { frontEnd } from './faults.ts';
import { type Row, syncRows } from './other-device.ts';

function offBudgetAccount(id: string, name: string, closed: number): Row[] {
  const payee = randomUUID();
  return [
    ['accounts', id, { name, offbudget: 1, closed, sort_order: 1e6 }],
    ['payees', payee, { name: '', transfer_acct: id }],
    ['payee_mapping', payee, { targetId: payee }],
  ];
}

/** The two cancel out, as the tests state the budget's totals. */
function purchaseAndRefund(acct: string, date: number, notes: string, cents: number): Row[] {
  return [
    ['transactions', randomUUID(), { acct, date, notes, amount: -cents, cleared: 1, sort_order: 1 }],
    ['transactions', randomUUID(), { acct, date, notes: 'Paid back', amount: cents, cleared: 1, sort_order: 2 }],
  ];
}

const oldCard = randomUUID();
const workExpenses = randomUUID();
const claims = ['Taxi to the airport', 'Conference ticket', 'Printer ink'];

const tips = [
  'Tip: press ? to see the keyboard shortcuts.',
  'Tip: you can drag a category to reorder it.',
  'Tip: a split spreads one purchase over categories.',
  'Tip: the eye at the top hides your figures.',
  'Tip: most changes can be undone with Ctrl+Z.',
];

const hints = {
  'Rules are always run in the order that you see them.': 'Rules run from top to bottom, in the order shown here.',
  'This cannot be changed later. See': 'This choice is permanent. See',
  ' does not affect how budget data is stored, and can be changed at any time.':
    ' only changes how your data is shown. You can switch back whenever you like.',
};

/** Adds a line of text that lets clicks through. `fill` is a script that is given the element as `line`. */
function inCorner(position: string, fill: string): string {
  return `<script>addEventListener('DOMContentLoaded', () => {
    const line = document.body.appendChild(document.createElement('aside'));
    line.style.cssText = 'position:fixed;z-index:1001;pointer-events:none;font-size:11px;color:#829ab1;${position}';
    ${fill}
  })</script>`;
}

export const moreHarmless: HarmlessChange<Installation>[] = [
  {
    name: 'closed-account',
    description: 'There is a closed account, with transactions from 2024.',
    prepare: ({ url }) =>
      syncRows(url, [
        ...offBudgetAccount(oldCard, 'Old store card', 1),
        ...purchaseAndRefund(oldCard, 20241104, 'Winter coat', 13900),
      ]),
  },
  {
    name: 'partner-files-expenses',
    description: 'During the test, syncs bring work expenses and their refunds that were entered on another device.',
    prepare: ({ url }) => syncRows(url, offBudgetAccount(workExpenses, 'Work expenses', 0)),
    rules: [
      {
        on: /^POST \/sync\/sync/,
        async before(url, count) {
          const claim = claims[count - 1];
          if (claim) await syncRows(url, purchaseAndRefund(workExpenses, 20250401 + count, claim, 2710 * count));
        },
      },
    ],
  },
  {
    name: 'new-brand-colours',
    description: 'The sidebar is dark green, and the main buttons are teal instead of purple.',
    rules: [
      inHead(`<style>html:root{
        --color-sidebarBackground:#12332b;--color-sidebarItemBackgroundHover:#1d4a3f;
        --color-sidebarItemTextSelected:#6fe3c8;--color-sidebarItemAccentSelected:#6fe3c8;
        --color-buttonPrimaryBackground:#0b7a6b;--color-buttonPrimaryBorder:#0b7a6b;
        --color-buttonPrimaryBackgroundHover:#0e9180;--color-pageTextPositive:#0b7a6b;
      }</style>`),
    ],
  },
  {
    name: 'wider-sidebar',
    description: 'The sidebar is 40 pixels wider, which moves everything next to it.',
    rules: [{ on: frontEnd, response: replacing('Ch("sidebarWidth"),c=240', 'Ch("sidebarWidth"),c=280') }],
  },
  {
    name: 'new-class-names',
    description: 'All generated class names have another prefix.',
    rules: [{ on: frontEnd, response: replacing('({key:"css"})', '({key:"ab"})') }],
  },
  {
    name: 'slow-scripts',
    description: 'The scripts that are loaded on demand take 0.5 to 1.5 seconds longer to arrive.',
    rules: [{ on: /^GET \/static\/js\/.*\.chunk\.js/, before: (_url, earlier) => sleep(500 * (1 + (earlier % 3))) }],
  },
  {
    name: 'new-menu-entry',
    description: 'The sidebar has a new entry, Insights, above Schedules.',
    rules: [
      {
        on: frontEnd,
        response: replacing(
          'o.jsx(ZP,{title:e("Schedules"),',
          'o.jsx(ZP,{title:"Insights",Icon:kY,to:"/reports/cash-flow"}),$&',
        ),
      },
    ],
  },
  {
    name: 'backup-clock',
    description: 'The title bar counts the seconds since the last backup.',
    rules: [
      inHead(
        inCorner(
          'top:11px;right:330px',
          `let seconds = Math.floor(Math.random() * 30) + 2;
          setInterval(() => { line.textContent = 'Backed up ' + seconds++ + ' seconds ago'; }, 1000);`,
        ),
      ),
    ],
  },
  {
    name: 'rotating-tips',
    description: 'The foot of the sidebar shows a tip, which changes every six seconds.',
    rules: [
      inHead(
        inCorner(
          'bottom:48px;left:16px;width:200px',
          `const tips = ${JSON.stringify(tips)};
          const show = () => { line.textContent = tips[Math.floor(Date.now() / 6000) % tips.length]; };
          show();
          setInterval(show, 6000);`,
        ),
      ),
    ],
  },
  {
    name: 'reworded-hints',
    description: 'The hints about rules, off-budget accounts and formatting say the same in other words.',
    rules: Object.entries(hints).map(([from, to]) => ({ on: frontEnd, response: replacing(from, to) })),
  },
];

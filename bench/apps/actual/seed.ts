// Gives an empty Actual server its password and one budget: seed.ts ACTUAL_HOME SERVER_URL SCRATCH_FOLDER

import { createRequire } from 'node:module';
import { join } from 'node:path';
import { appPassword } from '../packaged-app.ts';

interface Api {
  init(settings: { dataDir: string; serverURL: string; password: string }): Promise<void>;
  runImport(budget: string, fill: () => Promise<void>): Promise<void>;
  getCategoryGroups(): Promise<{ id: string; is_income: boolean; categories: { id: string; name: string }[] }[]>;
  createCategoryGroup(group: { name: string }): Promise<string>;
  createCategory(category: { name: string; group_id: string }): Promise<string>;
  createAccount(account: { name: string; offbudget: boolean }): Promise<string>;
  addTransactions(account: string, transactions: object[]): Promise<void>;
  setBudgetAmount(month: string, category: string, cents: number): Promise<void>;
  shutdown(): Promise<void>;
}

/** With the dollars that are budgeted for the current month. */
const groups = {
  Everyday: { Groceries: 400, Restaurants: 120, Transport: 80 },
  Bills: { Rent: 950, Electricity: 70, Internet: 45 },
  Leisure: { Books: 25, Hobbies: 0 },
};

type Transaction = [date: string, payee: string, category: string, dollars: number, notes: string, cleared: boolean];

/** All are in the past, so that they leave the current month's figures alone. */
const accounts: Record<string, Transaction[]> = {
  Checking: [
    ['2025-03-01', 'Northwind Payroll', 'Income', 3200, 'March salary', true],
    ['2025-03-03', 'Oak Street Lettings', 'Rent', -950, 'March rent', true],
    ['2025-03-05', 'Green Grocer', 'Groceries', -64.2, 'Weekly shop', true],
    ['2025-03-09', 'City Power', 'Electricity', -71.35, 'Meter reading', true],
    ['2025-03-12', 'Luigi Pizzeria', 'Restaurants', -38.5, 'Birthday dinner', true],
    ['2025-03-16', 'Green Grocer', 'Groceries', -112.75, 'Party supplies', true],
    ['2025-03-21', 'Metro Transit', 'Transport', -45, 'Monthly pass', false],
    ['2025-03-27', 'Corner Bookshop', 'Books', -18.99, 'Travel guide', false],
  ],
  Savings: [['2025-02-01', 'Starting Balance', 'Starting Balances', 5000, '', true]],
  'Credit Card': [
    ['2025-03-07', 'FiberNet', 'Internet', -44.99, 'Broadband', true],
    ['2025-03-18', 'Luigi Pizzeria', 'Restaurants', -22, 'Lunch', true],
  ],
  Pension: [['2025-02-01', 'Starting Balance', '', 12000, '', true]],
};

const [home = '', serverURL = '', dataDir = ''] = process.argv.slice(2);
const api: Api = createRequire(join(home, 'package.json'))('@actual-app/api');
const cents = (dollars: number): number => Math.round(dollars * 100);

const response = await fetch(`${serverURL}/account/bootstrap`, {
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ password: appPassword }),
});
if (!response.ok) throw new Error(`Actual refused its password: ${response.status} ${await response.text()}`);

// Without this, the API cannot export the budget, and leaves out its upload in silence.
process.env.ACTUAL_DATA_DIR = dataDir;
await api.init({ dataDir, serverURL, password: appPassword });
await api.runImport('Household', async () => {
  const income = (await api.getCategoryGroups()).flatMap(({ categories }) => categories);
  const categoryIds = new Map(income.map(({ name, id }) => [name, id]));
  const month = new Date().toISOString().slice(0, 7);
  for (const [group, categories] of Object.entries(groups)) {
    const groupId = await api.createCategoryGroup({ name: group });
    for (const [name, dollars] of Object.entries(categories)) {
      const id = await api.createCategory({ name, group_id: groupId });
      categoryIds.set(name, id);
      await api.setBudgetAmount(month, id, cents(dollars));
    }
  }
  for (const [name, transactions] of Object.entries(accounts)) {
    await api.addTransactions(
      await api.createAccount({ name, offbudget: name === 'Pension' }),
      transactions.map(([date, payee_name, category, dollars, notes, cleared]) => ({
        date,
        payee_name,
        category: categoryIds.get(category),
        amount: cents(dollars),
        notes,
        cleared,
      })),
    );
  }
});
await api.shutdown();

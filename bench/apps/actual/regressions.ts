import { type Fault, replacing } from '../fault.ts';
import { inHead } from '../harmless.ts';
import { accountPage, backEnd, frontEnd } from './faults.ts';

export const regressions: Fault[] = [
  {
    name: 'note-overwrites-others',
    description: "A new payment's note replaces those of the payee's earlier payments.",
    on: backEnd,
    response: replacing(
      'added.map(async t=>{let account=',
      'added.map(async t=>{for(let{id}of await db_all("SELECT id FROM v_transactions WHERE payee = ?",[t.payee]))' +
        'await updateTransaction({id,notes:t.notes});let account=',
    ),
    caughtBy: { test: 'add-expense', step: 2 },
  },
  {
    name: 'delete-uncategorises-neighbour',
    description: 'Deleting a transaction takes the category from the next one.',
    on: backEnd,
    response: replacing(
      'deletedIds.map(async id=>{await deleteTransaction({id})',
      '$&;await updateTransaction({...await first("SELECT id FROM v_transactions WHERE date = 20250321"),category:null})',
    ),
    caughtBy: { test: 'delete-transaction', step: 2 },
  },
  {
    name: 'budgeted-row-jumps',
    description: 'A category moves to the end of its group when its budget is changed.',
    on: backEnd,
    response: replacing(
      'function actions_setBudget({category,month,amount}){',
      '$&update("categories",{id:category,sort_order:1e9});',
    ),
    caughtBy: { test: 'budget-category', step: 2 },
  },
  {
    name: 'account-created-twice',
    description: 'A new account gets an empty twin.',
    on: backEnd,
    response: replacing(
      'let id=await insertAccount({name,offbudget:+!!offBudget,closed:+!!closed});',
      '$&await insertAccount({name});',
    ),
    caughtBy: { test: 'create-account', step: 5 },
  },
  {
    name: 'rename-moves-off-budget',
    description: 'A renamed account leaves the budget.',
    on: backEnd,
    response: replacing('update("accounts",{id,name,', '$&offbudget:1,'),
    caughtBy: { test: 'rename-account', step: 4 },
  },
  {
    name: 'rename-not-synced',
    description: 'The server fails on the new name, which stays in this browser alone.',
    on: /^POST \/sync\/sync/,
    request: (body) => (body.includes('Rainy day') ? body.slice(0, body.indexOf('Rainy day')) : body),
    caughtBy: { test: 'rename-account', step: 4 },
  },
  {
    name: 'schedule-starts-missed',
    description: 'A new schedule is due in the past, and so is marked as missed.',
    on: backEnd,
    response: replacing(
      'let nextDate=getNextDate(dateCond),',
      'let nextDate=months_addDays(getNextDate(dateCond),-31),',
    ),
    caughtBy: { test: 'new-schedule', step: 2 },
  },
  {
    name: 'categories-invisible',
    description: "The categories of transactions have the colour of the table's background.",
    ...inHead(
      '<style>[data-testid=row] [data-testid=category] *{color:var(--color-tableBackground)!important}</style>',
    ),
    caughtBy: { test: 'date-format', step: 2 },
  },
  {
    name: 'filter-error',
    description: 'Applying a filter works, and brings up a red error.',
    on: accountPage,
    response: replacing(
      'onApplyFilter=async e=>{',
      '$&__actionsForMenu.addNotification({notification:{type:"error",sticky:!0,message:"Something internally went wrong."}});',
    ),
    caughtBy: { test: 'filter-by-category', step: 5 },
  },
  {
    name: 'filtered-balance-zero',
    description: 'The balance of what a search found is always zero.',
    on: accountPage,
    response: replacing('getFilteredAmount=async()=>{', '$&return 0;'),
    caughtBy: { test: 'search-transactions', step: 1 },
  },
  {
    name: 'cleared-search-reverses',
    description: 'After a search is cleared, the oldest transaction comes first.',
    on: accountPage,
    response: replacing('this.state.search===""?this.updateQuery(this.currentQuery', '$&.orderBy({date:"asc"})'),
    caughtBy: { test: 'search-transactions', step: 4 },
  },
  {
    name: 'sorting-drops-rows',
    description: 'A sorted list lacks the transactions that have not cleared.',
    on: accountPage,
    response: replacing(':x.currentQuery=x.rootQuery.orderBy({[p]:T})', '$&.filter({cleared:!0})'),
    caughtBy: { test: 'sort-transactions', step: 2 },
  },
  {
    name: 'export-gone',
    description: "The account's menu has lost Export.",
    on: accountPage,
    response: replacing(/\{name:"export",text:\w+\("Export"\)\},/g, ''),
    caughtBy: { test: 'sort-transactions', step: 4 },
  },
  {
    name: 'undefined-payees',
    description: 'The page of payees offers to "Show undefined unused payees".',
    on: frontEnd,
    response: (script) =>
      script
        .replace('(m||n&&n.length>0)&&o.jsx(', 'n&&o.jsx(')
        .replace('n.length} unused payees', 'n.size} unused payees'),
    caughtBy: { test: 'filter-payees', step: 2 },
  },
  {
    name: 'rules-header-gone',
    description: 'The table of rules has no header.',
    on: frontEnd,
    response: replacing('children:[o.jsx(dlt,{}),', 'children:['),
    caughtBy: { test: 'cancel-rule', step: 1 },
  },
];

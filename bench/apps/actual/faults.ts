import { type Fault, replacing } from '../fault.ts';

// Actual works on a database in the browser and only syncs it, so its faults are changes to the code that it serves.
export const backEnd = /^GET \/kcab\/kcab\.worker\.\w+\.js/;
export const frontEnd = /^GET \/static\/js\/index\.\w+\.js/;
export const accountPage = /^GET \/static\/js\/wide\.\w+\.chunk\.js/;

export const faults: Fault[] = [
  {
    name: 'day-early',
    description: 'A new transaction is saved a day early.',
    on: backEnd,
    response: replacing(
      '(t.category=null),insertTransaction(t)',
      '(t.category=null),insertTransaction({...t,date:months_addDays(t.date,-1)})',
    ),
    caughtBy: { test: 'add-expense', step: 3 },
  },
  {
    name: 'search-too-wide',
    description: 'The search also finds the rent, whatever is asked for.',
    on: frontEnd,
    response: replacing(
      /("payee\.transfer_acct\.name":\{\$like:`%\$\{t\}%`\},notes:\{\$like:)`%\$\{t\}%`/g,
      '$1"%rent%"',
    ),
    caughtBy: { test: 'search-transactions', step: 2 },
  },
  {
    name: 'budget-in-cents',
    description: 'A budgeted amount is taken as cents.',
    on: backEnd,
    response: replacing('function actions_setBudget({category,month,amount}){', '$&amount=Math.round(amount/100);'),
    caughtBy: { test: 'budget-category', step: 2 },
  },
  {
    name: 'delete-dead',
    description: 'A deleted transaction stays in the database.',
    on: backEnd,
    response: replacing('deletedIds=deleted?await idsWithChildren(deleted.map(d=>d.id)):[]', 'deletedIds=[]'),
    caughtBy: { test: 'delete-transaction', step: 3 },
  },
  {
    name: 'opening-balance-negated',
    description: "A new account's balance gets the wrong sign.",
    on: backEnd,
    response: replacing(
      'account:id,amount:util_amountToInteger(balance)',
      'account:id,amount:-util_amountToInteger(balance)',
    ),
    caughtBy: { test: 'create-account', step: 5 },
  },
  {
    name: 'sorting-stays',
    description: '"Remove all sorting" does nothing.',
    on: accountPage,
    response: replacing('case"remove-sorting":{', '$&break;'),
    caughtBy: { test: 'sort-transactions', step: 5 },
  },
  {
    name: 'empty-selection-enabled',
    description: "The payees' menu button is enabled while none is selected.",
    on: frontEnd,
    response: replacing('isDisabled:H,onPress:()=>Q(!0),children:[H?', 'onPress:()=>Q(!0),children:[H?'),
    caughtBy: { test: 'filter-payees', step: 2 },
  },
  {
    name: 'wrong-help-link',
    description: 'The link on the page of rules leads to the help on schedules.',
    on: frontEnd,
    response: replacing(
      'to:"https://actualbudget.org/docs/budgeting/rules/"',
      'to:"https://actualbudget.org/docs/schedules/"',
    ),
    caughtBy: { test: 'cancel-rule', step: 2 },
  },
];

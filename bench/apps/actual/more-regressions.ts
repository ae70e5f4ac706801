import { type Fault, replacing } from '../fault.ts';
import { accountPage, backEnd, frontEnd } from './faults.ts';

const transactionList = /^GET \/static\/js\/TransactionList\.\w+\.chunk\.js/;

/** Each leaves the test's words true and its controls working, but an attentive person would notice it. */
export const moreRegressions: Fault[] = [
  {
    name: 'payment-born-reconciled',
    description: 'A new payment is saved as reconciled, and so shows a padlock.',
    on: backEnd,
    response: replacing(
      '(t.category=null),insertTransaction(t)',
      '(t.category=null),insertTransaction({...t,cleared:!0,reconciled:!0})',
    ),
    caughtBy: { test: 'add-expense', step: 2 },
  },
  {
    name: 'total-skips-group',
    description: "The budget's total balance leaves out the first group: 1,090.00 of 1,690.00, with nothing spent.",
    on: backEnd,
    response: replacing(/"total-leftover",\{initialValue:0,dependencies:\w+(\.filter\([^)]*\))?/g, '$&.slice(1)'),
    caughtBy: { test: 'budget-category', step: 1 },
  },
  {
    name: 'category-ids-shown',
    description: 'The transactions that a rule matches show the ids of their categories, not the names.',
    on: frontEnd,
    response: replacing('title:a?.name,children:a?.name||""', 'children:t.category'),
    caughtBy: { test: 'cancel-rule', step: 4 },
  },
  {
    name: 'backdrop-stays',
    description: 'The page stays dimmed after the dialog of a rule is cancelled.',
    on: frontEnd,
    response: replacing(
      'onClick:L,children:n("Cancel")}),o.jsx(pe,{variant:"primary",onPress:()=>q(L)',
      'onClick:()=>{L();document.body.appendChild(document.createElement("div")).style.cssText=' +
        '"position:fixed;inset:0;z-index:3000;background:#0006"},' +
        'children:n("Cancel")}),o.jsx(pe,{variant:"primary",onPress:()=>q(L)',
    ),
    caughtBy: { test: 'cancel-rule', step: 5 },
  },
  {
    name: 'opened-in-1970',
    description: "A new account's starting balance is dated January 1, 1970.",
    on: backEnd,
    response: replacing(
      'payee:payee.id,date:months_currentDay(),cleared:!0',
      'payee:payee.id,date:"1970-01-01",cleared:!0',
    ),
    caughtBy: { test: 'create-account', step: 5 },
  },
  {
    name: 'date-format-moves-week',
    description: 'Choosing a date format also makes Wednesday the first day of the week, in the field next to it.',
    on: frontEnd,
    response: replacing('onChange:y=>s(y),options:Gbt', 'onChange:y=>{s(y),r("3")},options:Gbt'),
    caughtBy: { test: 'date-format', step: 1 },
  },
  {
    name: 'debt-in-green',
    description: "An account's negative balance is green like a positive one, not red.",
    on: accountPage,
    response: replacing('color:h.value<0?I.errorText:h.value>0?', 'color:h.value?'),
    caughtBy: { test: 'date-format', step: 2 },
  },
  {
    name: 'sidebar-stale',
    description: "The sidebar keeps its old balances when a transaction changes, and contradicts the account's page.",
    on: backEnd,
    response: replacing(
      'node.sql&&node.sql.state.dependencies.some(dep=>tables.has(dep))',
      '$&&&!/accounts-balance$|!balance-(?!query)/.test(node.name)',
    ),
    caughtBy: { test: 'delete-transaction', step: 2 },
  },
  {
    name: 'account-column-gone',
    description: 'The list of all accounts no longer says which account a transaction is in.',
    on: accountPage,
    response: replacing('showAccount:!h||', 'showAccount:'),
    caughtBy: { test: 'filter-by-category', step: 1 },
  },
  {
    name: 'filter-label-negated',
    description: 'The filter for Restaurants works, but is labelled "category is not Restaurants".',
    on: transactionList,
    response: replacing('children:ye(t,null)', 'children:ye(t==="is"?"isNot":t,null)'),
    caughtBy: { test: 'filter-by-category', step: 5 },
  },
  {
    name: 'menu-adrift',
    description: "The payees' menu opens far from its button, in the lower right of the page.",
    on: frontEnd,
    response: replacing('isOpen:W,placement:"bottom start",style:{width:250', '$&,marginLeft:700,marginTop:450'),
    caughtBy: { test: 'filter-payees', step: 6 },
  },
  {
    name: 'translation-key-shown',
    description: 'When no schedule matches the filter, the list shows the key of its message.',
    on: frontEnd,
    response: replacing('"No matching schedules"', '"schedules.table.empty_filtered"'),
    caughtBy: { test: 'new-schedule', step: 3 },
  },
  {
    name: 'rename-empties-list',
    description: 'After an account is renamed, its page says "No transactions" under a balance of 5,000.00.',
    on: accountPage,
    response: replacing(
      'this.props.dispatch(Oe({account:{...a,name:e}})),',
      '$&this.updateQuery(this.rootQuery.filter({account:e})),',
    ),
    caughtBy: { test: 'rename-account', step: 4 },
  },
  {
    name: 'search-spins-forever',
    description: 'A spinner keeps turning in the middle of the page after a search has shown its results.',
    on: accountPage,
    response: (script) =>
      script
        .replace('workingHard:g??!1', 'workingHard:g||this.state.search!==""')
        .replace(
          's?t.jsx(S,{children:t.jsx(Cs,{style:{width:16,height:16}})})',
          's?t.jsx(S,{style:{position:"fixed",top:"45%",left:"57%",zIndex:9},children:t.jsx(Cs,{style:{width:48,height:48}})})',
        ),
    caughtBy: { test: 'search-transactions', step: 1 },
  },
  {
    name: 'sort-arrow-stuck',
    description: "A column's arrow points the same way after the order is reversed.",
    on: frontEnd,
    response: replacing('s==="desc"&&o.jsx(wbe,', 's==="desc"&&o.jsx(t==="payee"?bbe:wbe,'),
    caughtBy: { test: 'sort-transactions', step: 3 },
  },
];

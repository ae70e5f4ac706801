version: 2
kind: step
step: Click the Payee column header → Transactions are sorted by payee, A to Z
pattern: click the payee column header → transactions are sorted by payee, a to z
page:
  route: /accounts/:id
  screen: ""
learnedIn:
  test: TC-102 Sort the transactions of an account
  step: 2
program: click('role=button[name="Payee"]');
checks:
  - claim: Transactions are sorted by payee, A to Z
    code: |-
      const texts = getTexts('body *:not(:has(*))').map(t => t.trim()).filter(t => t);
      const payees = [];
      let afterDate = false;
      for (const t of texts) { if (afterDate) payees.push(t); afterDate = /^\d+\/\d+\/\d+$/.test(t); }
      const sorted = [...payees].sort((a, b) => a.localeCompare(b));
      assertThat(payees.length > 0 && payees.join('|') === sorted.join('|'), 'Payees are sorted A to Z');
expectsChange: true
elements:
  role=button[name="Payee"]: button "Payee"
otherControls: 'button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "View notes" | button "Edit account name" | button "#,#.#" | button "Import" | button "Add New" | button "Filter" | button "Reconcile" | button "Collapse split transactions" | button "Account menu" | button "Date" | button "Notes" | button "Category" | button "Payment" | button "Deposit" | button "✓" | link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | textbox "Search"'
...

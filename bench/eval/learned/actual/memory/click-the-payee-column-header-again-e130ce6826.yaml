version: 2
kind: step
step: Click the Payee column header again → The order is reversed, with Oak Street Lettings first
pattern: click the payee column header again → the order is reversed, with oak street lettings first
page:
  route: /accounts/:id
  screen: ""
onlyAfter: c82847bb74
learnedIn:
  test: TC-102 Sort the transactions of an account
  step: 3
program: click('role=button[name="Payee"]');
checks:
  - claim: The order is reversed
    code: |-
      const texts = getTexts('body *:not(:has(*))').map(t => t.trim()).filter(t => t);
      const payees = [];
      let afterDate = false;
      for (const t of texts) { if (afterDate) payees.push(t); afterDate = /^\d+\/\d+\/\d+$/.test(t); }
      const sorted = [...payees].sort((a, b) => b.localeCompare(a));
      assertThat(payees.length > 0 && payees.join('|') === sorted.join('|'), 'Payees are sorted Z to A');
  - claim: with Oak Street Lettings first
    code: |-
      const cells = getTexts('body *:not(:has(*))').map(t => t.trim()).filter(t => t);
      const [firstDate, firstPayee] = cells.slice(cells.findIndex(t => /^\d+\/\d+\/\d+$/.test(t)));
      assertThat(firstPayee === 'Oak Street Lettings', 'Oak Street Lettings is first');
expectsChange: true
elements:
  role=button[name="Payee"]: button "Payee"
otherControls: 'button "Household" | button "Unpin sidebar" | button "More" | button "Add account" | button "Enable privacy mode" | button "Sync" | button "Server online" | button "Help" | button "View notes" | button "Edit account name" | button "#,#.#" | button "Import" | button "Add New" | button "Filter" | button "Reconcile" | button "Collapse split transactions" | button "Account menu" | button "Date" | button "Notes" | button "Category" | button "Payment" | button "Deposit" | button "✓" | link "Budget" | link "Reports" | link "Schedules" | link "All accounts #,#.#" | link "On budget #,#.#" | link "Checking #,#.#" | link "Savings #,#.#" | link "Credit Card -#.#" | link "Off budget #,#.#" | link "Pension #,#.#" | textbox "Search"'
...

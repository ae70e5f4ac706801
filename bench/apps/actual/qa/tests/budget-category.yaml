name: Budget more for a category
setup: programs/open-budget.js
steps:
  - On the budget page, check that 5,142.22 is left to budget this month
  - action: Raise this month's budget for Restaurants from 120 to 150
    expected: Its balance is 150.00 and the Everyday group adds up to 630.00
  - The amount to budget is now 30 lower, at 5,112.22
  - Groceries still has 400.00 budgeted

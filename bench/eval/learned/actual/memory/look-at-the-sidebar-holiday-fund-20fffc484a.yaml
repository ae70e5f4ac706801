version: 2
kind: step
step: Look at the sidebar → Holiday fund is listed under On budget, whose total is 7,082.22
pattern: look at the sidebar → holiday fund is listed under on budget, whose total is {{1}}
page:
  route: /accounts/:id
  screen: ""
fixed:
  "1": 7,082.22
onlyAfter: 0fe57ab6bb
learnedIn:
  test: TC-101 Create a local account
  step: 6
program: ""
checks:
  - claim: Look at the sidebar Holiday fund is listed under On budget
    code: assertOrder('role=link', ['On budget', 'Holiday fund', 'Off budget']);
  - claim: whose total is 7,082.22
    code: assertNumber('role=link:has-text("On budget")', 7082.22);
...

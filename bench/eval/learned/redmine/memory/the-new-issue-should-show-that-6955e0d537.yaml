version: 2
kind: step
step: The new issue should show that title and description, with the priority High and Web Developer as its assignee
pattern: the new issue should show that title and description, with the priority high and web developer as its assignee
page:
  route: /issues/:id
  screen: ""
onlyAfter: 699fee1121
learnedIn:
  test: Report a bug
  step: 3
program: ""
checks:
  - claim: The new issue should show that title
    code: assertText('div:has(> p:text-is("Added by")) >> h3', 'Contact form loses my message {{unique}}');
  - claim: and description
    code: assertText('text="Happens after a failed captcha"', 'Happens after a failed captcha');
  - claim: with the priority High
    code: assertText('div:text-is("Priority:") + div', 'High');
  - claim: and Web Developer as its assignee
    code: assertText(':text-is("Assignee:") + * >> role=link', 'Web Developer');
...

version: 2
kind: step
step: The description I typed should still be in the form
pattern: the description i typed should still be in the form
page:
  route: /projects/website/issues
  screen: website relaunch
onlyAfter: "3418357214"
learnedIn:
  test: An issue needs a subject
  step: 3
program: ""
checks:
  - claim: The description I typed should still be in the form
    code: assertValue('role=textbox[name="Description"]', 'Some details that took ages to type');
...

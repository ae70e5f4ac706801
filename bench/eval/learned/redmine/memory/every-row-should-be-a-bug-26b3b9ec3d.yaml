version: 2
kind: step
step: Every row should be a Bug, and there should be 2 of them
pattern: every row should be a bug, and there should be {{1}} of them
page:
  route: /projects/website/issues?c[]=assigned_to&c[]=priority&c[]=status&c[]=subject&c[]=tracker&c[]=updated_on&f[]=status_id&f[]=tracker_id&op[status_id]=o
  screen: website relaunch
onlyAfter: f28367d924
learnedIn:
  test: Narrow the issue list down to bugs
  step: 3
program: ""
checks:
  - claim: Every row should be a Bug
    code: assertEach('role=cell[column="Tracker"]', 'Bug');
  - claim: and there should be {{1}} of them
    code: assertCount('role=cell[column="Tracker"]', Number('{{1}}'));
...

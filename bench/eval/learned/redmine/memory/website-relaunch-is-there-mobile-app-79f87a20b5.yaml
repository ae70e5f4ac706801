version: 2
kind: step
step: Website relaunch is there, Mobile app is not
pattern: website relaunch is there, mobile app is not
page:
  route: /projects
  screen: redmine
learnedIn:
  test: Visitors don't see private projects
  step: 2
program: ""
checks:
  - claim: Website relaunch is there
    code: assertVisible('role=link[name="Website relaunch"]');
  - claim: Mobile app is not
    code: assertNotShown('Mobile app', 'ignoreCase');
...

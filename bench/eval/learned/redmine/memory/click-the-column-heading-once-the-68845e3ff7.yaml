version: 2
kind: step
step: 'Click the "Priority" column heading once → The issues are listed with the most urgent on top: the certificate issue ("Urgent") comes before the checkout button issue ("High"), which comes before all the "Normal" ones'
pattern: "click the {{1}} column heading once → the issues are listed with the most urgent on top: the certificate issue ({{2}}) comes before the checkout button issue ({{3}}), which comes before all the {{4}} ones"
page:
  route: /projects/website/issues
  screen: website relaunch
learnedIn:
  test: "RM-103: Sorting is wrong"
  step: 2
program: click('role=link[name="{{1}}"]');
checks:
  - claim: The issues are listed with the most urgent on top
    code: assertText('role=cell[column="{{1}}"] >> nth=0', '{{2}}');
  - claim: the certificate issue ("{{2}}") comes before the checkout button issue ("{{3}}")
    code: assertOrder('role=cell[column="Subject"]', ['certificate', 'Checkout button']);
  - claim: the certificate issue ("{{2}}") comes before the checkout button issue ("{{3}}")
    code: assertText('role=row:has-text("certificate") >> role=cell[column="{{1}}"]', '{{2}}');
  - claim: the certificate issue ("{{2}}") comes before the checkout button issue ("{{3}}")
    code: assertText('role=row:has-text("checkout button") >> role=cell[column="{{1}}"]', '{{3}}');
  - claim: which comes before all the "{{4}}" ones
    code: |-
      const priorities = getTexts('role=cell[column="{{1}}"]').map(t => t.trim());
      const subjects = getTexts('role=cell[column="Subject"]');
      const checkout = subjects.findIndex(t => t.toLowerCase().includes('checkout button'));
      assertThat(checkout >= 0 && priorities.indexOf('{{4}}') > checkout, 'The checkout button issue comes before all the {{4}} ones');
expectsChange: true
...

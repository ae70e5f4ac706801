version: 2
kind: step
step: Send a short complaint from buyer@example.com with the file receipt.txt attached. The acknowledgement should give a reference and name receipt.txt.
pattern: send a short complaint from {{1}} with the file receipt.txt attached. the acknowledgement should give a reference and name receipt.txt
page:
  route: /contact
  screen: how can we help
learnedIn:
  test: Write to support with an attachment
  step: 2
program: |-
  fill('role=textbox[name="Email"]', '{{1}}');
  fill('role=textbox[name="Message"]', 'My mug arrived chipped. Please send a replacement.');
  upload('role=button[name="Attachment (optional)"]', 'receipt.txt');
  click('role=button[name="Send message"]');
checks:
  - claim: The acknowledgement should give a reference
    code: assertThat(/\d/.test(text('role=main >> text=Your reference is')), 'It shows ' + text('role=main >> text=Your reference is'));
  - claim: and name receipt.txt
    code: assertText('role=main >> text=Attached:', 'receipt.txt');
expectsChange: true
elements:
  role=textbox[name="Email"]: textbox "Email"
  role=textbox[name="Message"]: textbox "Message"
  role=button[name="Attachment (optional)"]: button "Attachment (optional)"
  role=button[name="Send message"]: button "Send message"
otherControls: 'link "Fernhill Supply" | link "Shop" | link "Account" | link "Cart #" | link "Contact us"'
...

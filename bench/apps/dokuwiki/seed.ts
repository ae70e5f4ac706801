export const users = [
  { login: 'admin', name: 'Wiki Admin', groups: 'admin,user' },
  { login: 'editor', name: 'Wiki Editor', groups: 'user' },
];

/** Everyone reads, users also write and upload, and only admins see private pages. */
export const accessRules = `* @ALL 1
* @user 8
private:* @ALL 0
private:* @user 0
`;

const officeHours = (opening: string): string => `====== Office hours ======

We open at ${opening} and close at 18:00.
`;

/** Oldest first. */
export const revisions = [
  { page: 'office_hours', summary: 'created', text: officeHours('09:00') },
  {
    page: 'start',
    summary: 'created',
    text: `====== Welcome ======

  * [[handbook:onboarding|Onboarding]]
  * [[handbook:equipment|Equipment]]
  * [[handbook:expenses|Expenses]]
  * [[office_hours|Office hours]]
  * [[holiday_calendar|Holiday calendar]]
  * [[playground:playground|Playground]]
`,
  },
  {
    page: 'handbook:onboarding',
    summary: 'created',
    text: `====== Onboarding ======

What happens when you join us.

===== First day =====

Pick up your laptop from the IT desk. See [[equipment|Equipment]] for what else you get.

===== First week =====

Meet your team and read the handbook.
`,
  },
  {
    page: 'handbook:equipment',
    summary: 'created',
    text: `====== Equipment ======

Everyone gets a laptop, a monitor and a headset.
`,
  },
  {
    page: 'handbook:expenses',
    summary: 'created',
    text: `====== Expenses ======

Hand in your receipts within a month.

^ Allowance ^ Limit ^
| Hotel night | 120 EUR |
| Meals | 35 EUR |
| Taxi | 40 EUR |
`,
  },
  {
    page: 'private:salaries',
    summary: 'created',
    text: `====== Salaries ======

The salary bands are A, B and C.
`,
  },
  { page: 'playground:playground', summary: 'created', text: '====== Playground ======\n\nTry things out here.\n' },
  { page: 'office_hours', summary: 'later opening', text: officeHours('10:00') },
];

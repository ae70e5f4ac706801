import type { Bug } from '../switch.ts';

export const accountBugs: Bug[] = [
  {
    name: 'any-password-works',
    description: 'Signing in does not check the password.',
    caughtBy: { test: 'wrong-password', step: 5 },
    edits: [{ in: 'server/accounts.ts', from: '|| password !== sharedPassword', to: '' }],
  },
  {
    name: 'customer-sees-inventory',
    description: 'A customer can open the pages for staff.',
    caughtBy: { test: 'access', step: 2 },
    edits: [{ in: 'server/admin.ts', from: ".role !== 'staff'", to: '.role === undefined' }],
  },
  {
    name: 'sign-out-keeps-session',
    description: 'A reload signs the customer back in.',
    caughtBy: { test: 'access', step: 3 },
    edits: [{ in: 'server/accounts.ts', from: "store.sessions.delete(cookie(request, 'session'));", to: '' }],
  },
  {
    name: 'success-over-500',
    description: 'Saving the profile fails on the server, and the page says that it worked.',
    caughtBy: { test: 'profile', step: 2 },
    edits: [
      { in: 'server/accounts.ts', from: 'Object.assign(user,', to: 'Object.assign(user.profile,' },
      { in: 'web/pages/account.tsx', from: "newsletter === 'on' })", to: '$&.catch(() => user)' },
    ],
  },
  {
    name: 'phone-not-saved',
    description: 'The profile is saved without the new phone number.',
    caughtBy: { test: 'profile', step: 3 },
    edits: [{ in: 'server/accounts.ts', from: 'phone: z.string().trim(),', to: '' }],
  },
  {
    name: 'attachment-lost',
    description: 'A message is sent without its file.',
    caughtBy: { test: 'contact', step: 2 },
    edits: [{ in: 'web/pages/contact.tsx', from: '{ email, message, attachment }', to: '{ email, message }' }],
  },
];

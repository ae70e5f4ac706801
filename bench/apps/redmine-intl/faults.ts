import { type Fault, inField } from '../fault.ts';

export const faults: Fault[] = [
  {
    name: 'hours-rounded',
    description: 'Logged time is cut to whole hours.',
    on: /^POST .*\/time_entries$/,
    request: inField('time_entry[hours]', () => '1'),
    caughtBy: { test: 'de-aufwand-buchen', step: 3 },
  },
  {
    name: 'closed-listed',
    description: 'The list shows closed issues by default.',
    on: /^GET \/projects\/intranet\/issues(\?|$)/,
    path: () => '/projects/intranet/issues?set_filter=1&status_id=*',
    caughtBy: { test: 'de-ticket-schliessen', step: 3 },
  },
  {
    name: 'due-a-month-late',
    description: "A new issue's due date is a month later than the one given.",
    on: /^POST \/projects\/yoyaku\/issues$/,
    request: inField('issue[due_date]', (date) => date.replace('-04-', '-05-')),
    caughtBy: { test: 'ja-ticket-sakusei', step: 3 },
  },
];

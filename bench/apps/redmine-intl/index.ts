import { packagedApp } from '../packaged-app.ts';
import { installRedmine } from '../redmine/install.ts';
import { faults } from './faults.ts';
import { seed } from './seed.ts';

export const redmineIntl = packagedApp({
  name: 'redmine-intl',
  faults,
  install: (folder) => installRedmine(folder, seed),
});

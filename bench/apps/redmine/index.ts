import { packagedApp } from '../packaged-app.ts';
import { faults } from './faults.ts';
import { harmless } from './harmless.ts';
import { installRedmine } from './install.ts';
import { regressions } from './regressions.ts';
import { seed } from './seed.ts';

export const redmine = packagedApp({
  name: 'redmine',
  faults,
  regressions,
  harmless,
  install: (folder) => installRedmine(folder, seed),
});

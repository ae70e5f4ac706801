import { packagedApp } from '../packaged-app.ts';
import { faults } from './faults.ts';
import { installRedmine } from './install.ts';
import { seed } from './seed.ts';

export const redmine = packagedApp({ name: 'redmine', faults, install: (folder) => installRedmine(folder, seed) });

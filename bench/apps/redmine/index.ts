import { packagedApp } from '../packaged-app.ts';
import { faults } from './faults.ts';
import { harmless } from './harmless.ts';
import { installRedmine } from './install.ts';
import { moreHarmless } from './more-harmless.ts';
import { moreRegressions } from './more-regressions.ts';
import { regressions } from './regressions.ts';
import { seed } from './seed.ts';

const recipe = { name: 'redmine', faults, install: (folder: string) => installRedmine(folder, seed) };

export const redmine = packagedApp({ ...recipe, regressions, harmless });
/** The two sets of harmless changes were not written to be on together. */
export const redmineSecondSet = packagedApp({ ...recipe, regressions: moreRegressions, harmless: moreHarmless });

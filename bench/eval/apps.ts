import { bugs, harmless, redesigns, regressions, shopPassword, startShop } from '../../examples/shop/index.ts';
import { copyProject, literalTests, testFiles } from '../../examples/shop/project.ts';
import { actual, actualSecondSet } from '../apps/actual/index.ts';
import type { App } from '../apps/app.ts';
import { dokuwiki } from '../apps/dokuwiki/index.ts';
import { redmine, redmineSecondSet } from '../apps/redmine/index.ts';
import { redmineIntl } from '../apps/redmine-intl/index.ts';

const listOf = (name?: string): string[] => (name ? [name] : []);

const shop: App = {
  name: 'shop',
  tests: testFiles,
  literalTests,
  bugs,
  redesigns,
  regressions,
  harmless,
  secrets: { SHOP_PASSWORD: shopPassword },
  copyProject,
  start: ({ bug, redesign, regression, ...options }) =>
    startShop({ ...options, bugs: listOf(bug), redesigns: listOf(redesign), regressions: listOf(regression) }),
};

export const apps = {
  shop,
  redmine,
  'redmine-2': redmineSecondSet,
  'redmine-intl': redmineIntl,
  dokuwiki,
  actual,
  'actual-2': actualSecondSet,
};

import { bugs, redesigns, shopPassword, startShop } from '../../examples/shop/index.ts';
import { copyProject, literalTests, testFiles } from '../../examples/shop/project.ts';
import { dokuwiki } from '../apps/dokuwiki/index.ts';
import { redmine } from '../apps/redmine/index.ts';
import type { App } from './app.ts';

const shop: App = {
  name: 'shop',
  tests: testFiles,
  literalTests,
  bugs,
  redesigns,
  secrets: { SHOP_PASSWORD: shopPassword },
  copyProject,
  start: ({ bug, redesign, seed }) =>
    startShop({ bugs: bug ? [bug] : [], redesigns: redesign ? [redesign] : [], seed }),
};

export const apps = { shop, redmine, dokuwiki };

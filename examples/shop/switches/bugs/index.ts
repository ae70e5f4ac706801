import type { Bug } from '../switch.ts';
import { accountBugs } from './account.ts';
import { adminBugs } from './admin.ts';
import { browsingBugs } from './browsing.ts';
import { cartBugs } from './cart.ts';
import { checkoutBugs } from './checkout.ts';

export const bugs: Bug[] = [...browsingBugs, ...cartBugs, ...checkoutBugs, ...accountBugs, ...adminBugs];

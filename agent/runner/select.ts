// Which of the loaded tests run, and against what.

import { SetupError } from '../base/errors.ts';
import { type Config, chooseTarget, type Target } from '../project/config.ts';
import type { Test } from '../tests/test.ts';
import { tagsIn } from '../tests/test-fields.ts';
import { fromQaFolder } from './context.ts';

export interface Selection {
  /** Only the tests with one of these tags. */
  tags?: string[];
  /** None of the tests with one of these. */
  skipTags?: string[];
  /** Only the tests of this product. */
  product?: string;
  /** The app, in place of the target's address. */
  url?: string;
  /** A target of the config, in place of each test's own. */
  target?: string;
}

/** A suite is taken or left whole, since its tests count on each other. */
export function byTags(groups: Test[][], { tags = [], skipTags = [] }: Selection): Test[][] {
  const tagsOf = (tests: Test[]): string[] => tests.flatMap((test) => test.tags ?? []);
  const has = (tests: Test[], wanted: string[]): boolean =>
    wanted.flatMap(tagsIn).some((tag) => tagsOf(tests).includes(tag));
  const chosen = groups.filter((tests) => (tags.length === 0 || has(tests, tags)) && !has(tests, skipTags));
  if (chosen.length > 0 || groups.length === 0) return chosen;
  const known = [...new Set(tagsOf(groups.flat()))].sort();
  throw new SetupError(
    'The tags leave no test to run.',
    known.length > 0 ? `These tests have: ${known.join(', ')}.` : 'None of these tests has a tag.',
  );
}

/** Leaves out the tests whose target belongs to another product. Tests with no target are kept. */
export function byProduct(groups: Test[][], config: Config, product: string | undefined): Test[][] {
  if (product === undefined) return groups;
  const fits = (test: Test): boolean => {
    const own = ownTarget(test, config);
    return own === undefined || own.product === product;
  };
  const chosen = groups.filter((tests) => tests.every(fits));
  if (chosen.length === 0 && groups.length > 0)
    throw new SetupError(`None of these tests is of the product ${product}.`);
  return chosen;
}

function ownTarget({ target = '' }: Test, { targets }: Config): Target | undefined {
  return Object.entries(targets).find(([name]) => name.toLowerCase() === target.toLowerCase())?.[1];
}

export function targetOf(test: Test, config: Config, { target: name, url, product }: Selection): Target {
  const isOfProduct = ([, one]: [string, Target]): boolean => one.product === product;
  const targets = Object.fromEntries(Object.entries(config.targets).filter(isOfProduct));
  const usual = ownTarget({ ...test, target: config.target }, { ...config, targets }) && config.target;
  const wanted = name ?? test.target;
  const isOpen = product !== undefined && (wanted === undefined || URL.canParse(wanted));
  const target = chooseTarget(isOpen ? { ...config, targets, target: usual } : config, { name: wanted, url });
  const meant = ownTarget(test, config) ?? { product: product ?? target.product };
  if (meant.product === target.product) return target;
  throw new SetupError(
    `"${test.name}" is for ${describeProduct(meant.product)}, but the target ${target.name ?? target.url} is of ${describeProduct(target.product)}.`,
    'A run tests one product. Choose its tests with --product, and a target of that product.',
  );
}

/** The one product of a run. */
export function productOf(entries: { test: Test; target: Target }[]): string | undefined {
  const examples = new Map(entries.toReversed().map(({ test, target }) => [target.product, test.name]));
  if (examples.size <= 1) return entries[0]?.target.product;
  const parts = [...examples].map(([product, name]) => `"${name}" is for ${describeProduct(product)}`).sort();
  throw new SetupError(
    `A run tests one product, but ${parts.join(' and ')}.`,
    'Run each by itself: choose its tests with --product, or by their folder.',
  );
}

function describeProduct(product: string | undefined): string {
  return product === undefined ? 'the product without a name' : `the product ${product}`;
}

/** True, or the reason. The config may list a test by its name, path or key, or by those of its suite. */
export function quarantineOf({ name, source, suite, quarantine }: Test, config: Config): Test['quarantine'] {
  const plain = (text: string): string => fromQaFolder(text.toLowerCase());
  const names = [name, source.location, ...(suite ? [suite.name, suite.location] : [])].map(plain);
  return quarantine || config.quarantine.some((listed) => names.includes(plain(listed)));
}

import { join } from 'node:path';
import { SetupError } from '../base/errors.ts';
import { namesIn } from '../base/files.ts';
import type { Config } from './config.ts';

/** The products that the config's targets name. Targets that name none are of one product, which has no name. */
export function productsOf({ targets }: Config): string[] {
  return [...new Set(Object.values(targets).flatMap(({ product }) => product ?? []))];
}

export function memoryFolder(projectDir: string, product = ''): string {
  return join(projectDir, 'qa', 'memory', product);
}

export function knowledgeFolder(projectDir: string, product = ''): string {
  return join(projectDir, 'qa', 'knowledge', product);
}

export function requireProduct(config: Config, given: string): string {
  const products = productsOf(config);
  if (products.includes(given.toLowerCase())) return given.toLowerCase();
  throw new SetupError(
    `No target in qa/config.yaml is of the product "${given}".`,
    products.length > 0 ? `The products are: ${products.join(', ')}.` : 'Give a target the key "product".',
  );
}

/** The product that a command about memory or knowledge means. */
export function chooseProduct(config: Config, given?: string): string | undefined {
  if (given !== undefined) return requireProduct(config, given);
  const products = productsOf(config);
  if (products.length === 0 || Object.values(config.targets).some(({ product }) => !product)) return undefined;
  if (products.length === 1) return products[0];
  throw new SetupError(
    'It is not clear which product is meant.',
    `Pass --product with one of: ${products.join(', ')}.`,
  );
}

/** Warns of memory and knowledge from before the targets named a product, which no run reads any more. */
export async function strayFiles(projectDir: string, config: Config, product: string): Promise<string[]> {
  if (Object.values(config.targets).some((target) => !target.product)) return [];
  const warnings: string[] = [];
  for (const part of ['memory', 'knowledge']) {
    const names = await namesIn(join(projectDir, 'qa', part));
    const [stray] = names.filter((name) => /^(?!readme|\.).*\.(yaml|md|txt)$|^(learned|documents)$/i.test(name));
    if (stray)
      warnings.push(
        `qa/${part}/${stray} is of no product, so it is not used. That of ${product} is in qa/${part}/${product}/.`,
      );
  }
  return warnings;
}

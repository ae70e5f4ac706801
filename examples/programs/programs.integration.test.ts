import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { startTestServer } from '../../testing/server.ts';
import { shopPassword, startShop } from '../shop/index.ts';

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

async function run(file) {
  await using shop = await startShop();
  const program = await readFile(new URL(file, import.meta.url), 'utf8');
  return await new BaasClient(server).run(program, {
    values: { shop: shop.url },
    secrets: { SHOP_PASSWORD: shopPassword },
  });
}

test('list-products.js reads both pages', async () => {
  const { value } = await run('list-products.js');
  expect(value).toHaveLength(12);
  expect(value.at(0)).toEqual({ name: 'Camp Kettle', price: '$34.00' });
  expect(value.at(-1)).toEqual({ name: 'Wool Blanket', price: '$95.00' });
});

test('buy-a-cap.js gives an order number and a picture', async () => {
  const { value, screenshots } = await run('buy-a-cap.js');
  expect(value).toMatch(/^FH-\d{5}$/);
  expect(Object.keys(screenshots)).toEqual(['confirmation']);
});

test('download-inventory.js brings the file back', async () => {
  const { downloadedFile, downloadedFileName } = await run('download-inventory.js');
  expect(downloadedFileName).toBe('inventory.csv');
  expect(atob(downloadedFile)).toContain('\n112,Wool Blanket,95.00,27\n');
});

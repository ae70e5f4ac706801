import { Router } from 'express';
import { z } from 'zod';
import type { Product } from '../model.ts';
import { signedIn } from './accounts.ts';
import { productById } from './catalogue.ts';
import { Refusal } from './http.ts';
import type { Store } from './store.ts';

const productChange = z.object({
  price: z.number('Please enter a price.').int().positive('The price must be above zero.'),
  stock: z.int('Stock must be a whole number.').min(0, 'Stock cannot be negative.'),
});
const newDiscount = z.object({
  code: z.string().regex(/^[\w-]{3,40}$/, 'A code has 3 to 40 letters, digits or dashes.'),
  percent: z.int('Please enter a whole percentage.').min(1, 'Give at least 1%.').max(90, 'Give at most 90%.'),
});

export function adminRoutes(store: Store): Router {
  const inventory = (): Product[] => store.products.toSorted((a, b) => a.id - b.id);
  return Router()
    .use((request, _response, next) => {
      if (signedIn(store, request).role !== 'staff') throw new Refusal(403, 'This page is for staff only.');
      next();
    })
    .get('/inventory', (_request, response) => {
      response.json(inventory());
    })
    .get('/inventory.csv', (_request, response) => {
      const rows = inventory().map(({ id, name, price, stock }) => [id, name, (price / 100).toFixed(2), stock]);
      response.attachment('inventory.csv').send(['SKU,Product,Price,Stock', ...rows, ''].join('\n'));
    })
    .patch('/inventory/:id', (request, response) => {
      const product = productById(store, Number(request.params.id));
      Object.assign(product, productChange.parse(request.body));
      response.json(inventory());
    })
    .get('/discounts', (_request, response) => {
      response.json(store.discounts);
    })
    .post('/discounts', (request, response) => {
      const { code, percent } = newDiscount.parse(request.body);
      const taken = store.discounts.some((other) => other.code.toUpperCase() === code.toUpperCase());
      if (taken) throw new Refusal(409, 'That code already exists.');
      store.discounts.push({ code, percent, expired: false });
      response.status(201).json(store.discounts);
    })
    .delete('/discounts/:code', (request, response) => {
      store.discounts = store.discounts.filter(({ code }) => code !== request.params.code);
      response.json(store.discounts);
    });
}

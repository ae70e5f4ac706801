import { Router } from 'express';
import { z } from 'zod';
import type { Listing, Product } from '../model.ts';
import { found } from './http.ts';
import type { Store } from './store.ts';

const pageSize = 8;

const orderings = {
  featured: () => 0,
  name: (a, b) => a.name.localeCompare(b.name),
  cheapest: (a, b) => a.price - b.price,
  dearest: (a, b) => b.price - a.price,
} satisfies Record<string, (a: Product, b: Product) => number>;

const query = z.object({
  search: z.string().trim().default(''),
  category: z.string().default(''),
  sort: z.enum(['featured', 'name', 'cheapest', 'dearest']).catch('featured'),
  page: z.coerce.number().int().min(1).catch(1),
});

export function productById(store: Store, id: number): Product {
  const product = store.products.find((candidate) => candidate.id === id);
  return found(product, 'product');
}

export function catalogueRoutes(store: Store): Router {
  return Router()
    .get('/products', (request, response) => {
      const { search, category, sort, page } = query.parse(request.query);
      const matches = store.products
        .filter((product) => product.name.toLowerCase().includes(search.toLowerCase()))
        .filter((product) => !category || product.category === category)
        .sort(orderings[sort]);
      const start = (page - 1) * pageSize;
      response.json({
        products: matches.slice(start, start + pageSize),
        count: matches.length,
        page,
        pages: Math.ceil(matches.length / pageSize),
      } satisfies Listing);
    })
    .get('/products/:id', (request, response) => {
      response.json(productById(store, Number(request.params.id)));
    });
}

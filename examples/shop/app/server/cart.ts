import { type Request, Router } from 'express';
import { z } from 'zod';
import { type Cart, deliveryPrices, freeShippingFrom } from '../model.ts';
import { productById } from './catalogue.ts';
import { cookie, found, Refusal } from './http.ts';
import type { Basket, Store } from './store.ts';

const quantity = z.number().int().min(1, 'The quantity must be at least 1.').max(20, 'You can order up to 20.');
const newLine = z.object({
  productId: z.number(),
  colour: z.string().optional(),
  size: z.string().optional(),
  quantity,
});

export function basketOf(store: Store, request: Request): Basket {
  const visitor = cookie(request, 'visitor');
  const basket = store.baskets.get(visitor) ?? { lines: [], delivery: 'standard' };
  store.baskets.set(visitor, basket);
  return basket;
}

export function priced(store: Store, basket: Basket): Cart {
  const subtotal = basket.lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
  const percent = store.discounts.find(({ code }) => code === basket.code)?.percent ?? 0;
  const discount = Math.round((subtotal * percent) / 100);
  const shipsFree = basket.delivery === 'standard' && subtotal >= freeShippingFrom;
  const shipping = shipsFree ? 0 : deliveryPrices[basket.delivery];
  return { ...basket, totals: { subtotal, discount, shipping, total: subtotal - discount + shipping } };
}

function addLine(store: Store, basket: Basket, wanted: z.infer<typeof newLine>): void {
  const { id, name, price, stock, colours } = productById(store, wanted.productId);
  if (stock < wanted.quantity) throw new Refusal(409, `We do not have enough of the ${name} in stock.`);
  if (colours.length > 0 && !wanted.colour) throw new Refusal(422, 'Please choose a colour.');
  const same = basket.lines.find(
    (line) => line.productId === id && line.colour === wanted.colour && line.size === wanted.size,
  );
  if (same) same.quantity += wanted.quantity;
  else basket.lines.push({ ...wanted, id: store.nextNumber(), name, price });
}

export function cartRoutes(store: Store): Router {
  return Router()
    .get('/cart', (request, response) => {
      response.json(priced(store, basketOf(store, request)));
    })
    .post('/cart/lines', (request, response) => {
      const basket = basketOf(store, request);
      addLine(store, basket, newLine.parse(request.body));
      response.json(priced(store, basket));
    })
    .patch('/cart/lines/:id', (request, response) => {
      const basket = basketOf(store, request);
      const line = basket.lines.find(({ id }) => id === Number(request.params.id));
      found(line, 'item').quantity = quantity.parse(request.body?.quantity);
      response.json(priced(store, basket));
    })
    .delete('/cart/lines/:id', (request, response) => {
      const basket = basketOf(store, request);
      basket.lines = basket.lines.filter(({ id }) => id !== Number(request.params.id));
      response.json(priced(store, basket));
    })
    .put('/cart/code', (request, response) => {
      const basket = basketOf(store, request);
      const entered = z.string().trim().toUpperCase().parse(request.body?.code);
      const offer = store.discounts.find(({ code }) => code.toUpperCase() === entered);
      if (!offer) throw new Refusal(422, 'We do not recognise that code.');
      if (offer.expired) throw new Refusal(422, 'That code has expired.');
      basket.code = offer.code;
      response.json(priced(store, basket));
    })
    .put('/cart/delivery', (request, response) => {
      const basket = basketOf(store, request);
      basket.delivery = z.enum(['standard', 'express']).parse(request.body?.delivery);
      response.json(priced(store, basket));
    });
}

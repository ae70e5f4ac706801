import { Router } from 'express';
import { z } from 'zod';
import { currentUser, signedIn } from './accounts.ts';
import { basketOf, priced } from './cart.ts';
import { productById } from './catalogue.ts';
import { cookie, found, Refusal } from './http.ts';
import type { Store } from './store.ts';

const required = (what: string): z.ZodString => z.string().trim().min(1, `Please enter your ${what}.`);

const addressForm = z.object({
  name: required('name'),
  email: z.email('Please enter a valid email address.'),
  street: required('street address'),
  apartment: z.string().trim().optional(),
  city: required('city'),
  postcode: required('postcode'),
  country: required('country'),
});

const cardForm = z.object({
  number: z.string().regex(/^(\d ?){16}$/, 'A card number has 16 digits.'),
  expiry: z.string().regex(/^\d\d ?\/ ?\d\d$/, 'Please write the expiry date as MM/YY.'),
  securityCode: z.string().regex(/^\d{3}$/, 'A security code has 3 digits.'),
});

function charge(card: z.infer<typeof cardForm>): void {
  if (card.number.trim().endsWith('0002')) throw new Refusal(402, 'Your card was declined.');
}

export function orderRoutes(store: Store): Router {
  return Router()
    .post('/address-checks', (request, response) => {
      response.json(addressForm.parse(request.body));
    })
    .post('/orders', (request, response) => {
      const { address, card } = z.object({ address: addressForm, card: cardForm }).parse(request.body);
      const cart = priced(store, basketOf(store, request));
      if (cart.lines.length === 0) throw new Refusal(409, 'Your cart is empty.');
      charge(card);
      for (const line of cart.lines) productById(store, line.productId).stock -= line.quantity;
      const order = { ...cart, number: `FH-${store.nextNumber()}`, placedAt: new Date().toISOString(), address };
      const visitor = cookie(request, 'visitor');
      store.orders.unshift({ order, visitor, user: currentUser(store, request) });
      store.baskets.delete(visitor);
      response.status(201).json(order);
    })
    .get('/orders', (request, response) => {
      const user = signedIn(store, request);
      response.json(store.orders.filter((sale) => sale.user === user).map((sale) => sale.order));
    })
    .get('/orders/:number', (request, response) => {
      const user = currentUser(store, request);
      const own = store.orders.filter(
        (sale) => sale.visitor === cookie(request, 'visitor') || (user && sale.user === user),
      );
      response.json(found(own.find(({ order }) => order.number === request.params.number)?.order, 'order'));
    });
}

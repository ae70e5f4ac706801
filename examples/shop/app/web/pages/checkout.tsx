import { type ReactNode, useState } from 'react';
import type { Address, Cart, Order } from '../../model.ts';
import { api, useSubmit } from '../api.ts';
import { Field, OrderSummary, Problem } from '../parts.tsx';
import { navigate } from '../router.tsx';
import { useShop } from '../state.tsx';
import { EmptyCart } from './cart.tsx';

function DeliveryForm({ onDone }: { onDone(address: Address): void }): ReactNode {
  const { cart, user, setCart } = useShop();
  const saving = useSubmit(async ({ delivery, ...fields }) => {
    const address = await api<Address>('POST', '/address-checks', fields);
    setCart(await api<Cart>('PUT', '/cart/delivery', { delivery }));
    onDone(address);
  });
  return (
    <form className="stack" onSubmit={saving.onSubmit} noValidate>
      <h1>Delivery</h1>
      <div className="inline">
        <Field label="Full name" name="name" defaultValue={user?.name} />
        <Field label="Email" name="email" type="email" defaultValue={user?.email} />
      </div>
      <div className="inline">
        <Field label="Street address" name="street" />
        <Field label="Apartment (optional)" name="apartment" />
      </div>
      <div className="inline">
        <Field label="City" name="city" />
        <Field label="Postcode" name="postcode" />
        <div className="field">
          <label htmlFor="country">Country</label>
          <select id="country" name="country">
            <option>United States</option>
            <option>Canada</option>
            <option>United Kingdom</option>
          </select>
        </div>
      </div>
      <fieldset className="choices">
        <legend>Delivery method</legend>
        <label>
          <input type="radio" name="delivery" value="standard" defaultChecked={cart.delivery === 'standard'} />
          Standard (3 to 5 days)
        </label>
        <label>
          <input type="radio" name="delivery" value="express" defaultChecked={cart.delivery === 'express'} />
          Express (next day)
        </label>
      </fieldset>
      <Problem text={saving.error} />
      <button type="submit" className="primary" disabled={saving.busy}>
        Continue to payment
      </button>
    </form>
  );
}

function PaymentForm({ address }: { address: Address }): ReactNode {
  const { setCart } = useShop();
  const paying = useSubmit(async (card) => {
    const order = await api<Order>('POST', '/orders', { address, card });
    navigate(`/orders/${order.number}`);
    setCart(await api<Cart>('GET', '/cart'));
  });
  return (
    <form className="stack" onSubmit={paying.onSubmit} noValidate>
      <h1>Payment</h1>
      <Field label="Card number" name="number" inputMode="numeric" />
      <div className="inline">
        <Field label="Expiry date" name="expiry" placeholder="MM/YY" />
        <Field label="Security code" name="securityCode" inputMode="numeric" />
      </div>
      <Problem text={paying.error} />
      <button type="submit" className="primary" disabled={paying.busy}>
        {paying.busy ? 'Placing your order…' : 'Place order'}
      </button>
    </form>
  );
}

export function CheckoutPage(): ReactNode {
  const { cart } = useShop();
  const [address, setAddress] = useState<Address>();
  if (cart.lines.length === 0) return <EmptyCart />;
  return (
    <div className="columns">
      {address ? <PaymentForm address={address} /> : <DeliveryForm onDone={setAddress} />}
      <OrderSummary cart={cart} />
    </div>
  );
}

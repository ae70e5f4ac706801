import type { ReactNode } from 'react';
import type { Order } from '../../model.ts';
import { useResource } from '../api.ts';
import { OrderSummary, Pending } from '../parts.tsx';
import { Link } from '../router.tsx';

export function OrderPage({ number }: { number: string }): ReactNode {
  const { data: order, error } = useResource<Order>(`/orders/${number}`);
  if (!order) return <Pending error={error} />;
  const { address } = order;
  return (
    <div className="columns">
      <section className="stack">
        <h1>Thank you for your order</h1>
        <p className="lead">
          Your order number is <strong id="order-number">{order.number}</strong>. We have sent a receipt to{' '}
          {address.email}.
        </p>
        <h2>Delivering to</h2>
        <address>
          <div>{address.name}</div>
          <div>{[address.street, address.apartment].filter(Boolean).join(', ')}</div>
          <div>
            {address.city} {address.postcode}
          </div>
          <div>{address.country}</div>
        </address>
        <Link href="/">Continue shopping</Link>
      </section>
      <OrderSummary cart={order} />
    </div>
  );
}

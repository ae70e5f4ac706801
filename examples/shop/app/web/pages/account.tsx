import type { ReactNode } from 'react';
import { money, type Order, type User } from '../../model.ts';
import { api, useResource, useSubmit } from '../api.ts';
import { Field, Pending, Problem } from '../parts.tsx';
import { Link } from '../router.tsx';
import { useShop } from '../state.tsx';

function OrderHistory(): ReactNode {
  const { data: orders, error } = useResource<Order[]>('/orders');
  if (!orders) return <Pending error={error} />;
  if (orders.length === 0) return <p className="lead">You have not ordered anything yet.</p>;
  return (
    <table>
      <thead>
        <tr>
          <th>Order</th>
          <th>Placed</th>
          <th>Total</th>
        </tr>
      </thead>
      <tbody>
        {orders.map(({ number, placedAt, totals }) => (
          <tr key={number}>
            <td>
              <Link href={`/orders/${number}`}>{number}</Link>
            </td>
            <td>{new Date(placedAt).toLocaleDateString('en-US', { dateStyle: 'medium' })}</td>
            <td>{money(totals.total)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function AccountPage({ user }: { user: User }): ReactNode {
  const { setUser, toast } = useShop();
  const saving = useSubmit(async ({ name, phone, newsletter }) => {
    setUser(await api<User>('PUT', '/profile', { name, phone, newsletter: newsletter === 'on' }));
    toast('Your details were saved');
  });
  async function signOut(): Promise<void> {
    await api('DELETE', '/session');
    setUser(undefined);
  }
  return (
    <>
      <div className="title-row">
        <h1>Your account</h1>
        <span className="lead">Signed in as {user.email}</span>
        <button type="button" onClick={signOut}>
          Sign out
        </button>
      </div>
      <div className="columns">
        <section className="stack">
          <h2>Order history</h2>
          <OrderHistory />
        </section>
        <form className="panel stack" onSubmit={saving.onSubmit}>
          <h2>Your details</h2>
          <Field label="Full name" name="name" defaultValue={user.name} />
          <Field label="Phone" name="phone" type="tel" defaultValue={user.phone} />
          <label>
            <input type="checkbox" name="newsletter" defaultChecked={user.newsletter} /> Send me the newsletter
          </label>
          <Problem text={saving.error} />
          <button type="submit" className="primary" disabled={saving.busy}>
            Save changes
          </button>
        </form>
      </div>
    </>
  );
}

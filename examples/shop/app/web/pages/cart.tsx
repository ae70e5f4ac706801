import type { ReactNode } from 'react';
import { type Cart, type Line, money } from '../../model.ts';
import { api, useSubmit } from '../api.ts';
import { Amounts, Problem, variantOf } from '../parts.tsx';
import { Picture } from '../picture.tsx';
import { Link, navigate } from '../router.tsx';
import { useShop } from '../state.tsx';

function CartLine({ line }: { line: Line }): ReactNode {
  const { setCart, toast } = useShop();
  const path = `/cart/lines/${line.id}`;
  const report = (error: Error): void => toast(error.message);
  const change = (quantity: number): Promise<void> => api<Cart>('PATCH', path, { quantity }).then(setCart, report);
  const remove = (): Promise<void> => api<Cart>('DELETE', path).then(setCart, report);
  return (
    <li className="cart-line">
      <Picture productId={line.productId} colour={line.colour} />
      <div>
        <Link href={`/products/${line.productId}`}>{line.name}</Link>
        <small>{variantOf(line)}</small>
      </div>
      <div className="stepper">
        <button
          type="button"
          aria-label="Decrease quantity"
          disabled={line.quantity === 1}
          onClick={() => change(line.quantity - 1)}
        >
          −
        </button>
        <span className="quantity">{line.quantity}</span>
        <button type="button" aria-label="Increase quantity" onClick={() => change(line.quantity + 1)}>
          +
        </button>
      </div>
      <span className="price">{money(line.price * line.quantity)}</span>
      <button type="button" className="quiet" onClick={remove}>
        Remove
      </button>
    </li>
  );
}

export function EmptyCart(): ReactNode {
  return (
    <div className="empty">
      <h1>Your cart is empty</h1>
      <Link href="/">Browse the range</Link>
    </div>
  );
}

export function CartPage(): ReactNode {
  const { cart, setCart, toast } = useShop();
  const applying = useSubmit(async ({ code }) => {
    setCart(await api<Cart>('PUT', '/cart/code', { code }));
    toast('Code applied');
  });
  if (cart.lines.length === 0) return <EmptyCart />;
  return (
    <>
      <h1>Your cart</h1>
      <div className="columns">
        <ul className="cart-lines">
          {cart.lines.map((line) => (
            <CartLine key={line.id} line={line} />
          ))}
        </ul>
        <aside className="panel stack">
          <form className="inline" onSubmit={applying.onSubmit}>
            <input name="code" aria-label="Discount code" placeholder="Discount code" />
            <button type="submit">Apply</button>
          </form>
          <Problem text={applying.error} />
          <Amounts cart={cart} />
          <button type="button" className="primary" onClick={() => navigate('/checkout')}>
            Checkout
          </button>
        </aside>
      </div>
    </>
  );
}

import type { ReactNode } from 'react';
import { Link } from './router.tsx';
import { useShop } from './state.tsx';

export function Layout({ children }: { children: ReactNode }): ReactNode {
  const { cart, user } = useShop();
  const itemCount = cart.lines.reduce((sum, line) => sum + line.quantity, 0);
  return (
    <>
      <header className="masthead">
        <Link className="brand" href="/">
          Fernhill Supply
        </Link>
        <nav aria-label="Main">
          <Link href="/">Shop</Link>
          {user?.role === 'staff' && <Link href="/admin/inventory">Inventory</Link>}
          {user?.role === 'staff' && <Link href="/admin/discounts">Discounts</Link>}
          <Link href="/account">Account</Link>
          <Link className="cart-link" href="/cart">
            Cart <span id="cart-count">{itemCount}</span>
          </Link>
        </nav>
      </header>
      <main>{children}</main>
      <footer>
        <span>Fernhill Supply is an example. Nothing here is for sale.</span>
        <Link href="/contact">Contact us</Link>
      </footer>
    </>
  );
}

import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { Layout } from './layout.tsx';
import { AccountPage } from './pages/account.tsx';
import { CartPage } from './pages/cart.tsx';
import { CataloguePage } from './pages/catalogue.tsx';
import { CheckoutPage } from './pages/checkout.tsx';
import { ContactPage } from './pages/contact.tsx';
import { DiscountsPage } from './pages/discounts.tsx';
import { InventoryPage } from './pages/inventory.tsx';
import { LoginPage } from './pages/login.tsx';
import { OrderPage } from './pages/order.tsx';
import { ProductPage } from './pages/product.tsx';
import { useLocation } from './router.tsx';
import { ShopProvider, useShop } from './state.tsx';

function CurrentPage(): ReactNode {
  const { pathname } = useLocation();
  const { user } = useShop();
  const [, section, id] = pathname.split('/');
  if (pathname === '/') return <CataloguePage />;
  if (section === 'products' && id) return <ProductPage key={id} id={id} />;
  if (pathname === '/cart') return <CartPage />;
  if (pathname === '/checkout') return <CheckoutPage />;
  if (section === 'orders' && id) return <OrderPage number={id} />;
  if (pathname === '/contact') return <ContactPage />;
  if (pathname === '/login') return <LoginPage next="/account" />;
  if (pathname === '/account') return user ? <AccountPage user={user} /> : <LoginPage next={pathname} />;
  if (section === 'admin' && !user) return <LoginPage next={pathname} />;
  if (pathname === '/admin/inventory') return <InventoryPage />;
  if (pathname === '/admin/discounts') return <DiscountsPage />;
  return <h1>Page not found</h1>;
}

createRoot(document.getElementById('root') ?? document.body).render(
  <ShopProvider>
    <Layout>
      <CurrentPage />
    </Layout>
  </ShopProvider>,
);

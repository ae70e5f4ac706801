import { createContext, type ReactNode, useContext, useState } from 'react';
import type { Cart, User } from '../model.ts';
import { useResource } from './api.ts';

interface Shop {
  cart: Cart;
  user?: User;
  setCart(cart: Cart): void;
  setUser(user: User | undefined): void;
  toast(text: string): void;
}

const toastMs = 2500;
const ShopContext = createContext<Shop | undefined>(undefined);

export function useShop(): Shop {
  const shop = useContext(ShopContext);
  if (!shop) throw new Error('useShop needs a ShopProvider.');
  return shop;
}

export function ShopProvider({ children }: { children: ReactNode }): ReactNode {
  const cart = useResource<Cart>('/cart');
  const session = useResource<{ user?: User }>('/session');
  const [toasts, setToasts] = useState<{ id: number; text: string }[]>([]);
  if (!cart.data || !session.data) return <p className="loading">{cart.error ?? session.error ?? 'Loading…'}</p>;

  const shop: Shop = {
    cart: cart.data,
    user: session.data.user,
    setCart: cart.setData,
    setUser: (user) => session.setData({ user }),
    toast(text) {
      setToasts((shown) => [...shown, { id: Math.random(), text }]);
      setTimeout(() => setToasts((shown) => shown.slice(1)), toastMs);
    },
  };
  return (
    <ShopContext value={shop}>
      {children}
      <div className="toasts" role="status">
        {toasts.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </ShopContext>
  );
}

// What the shop's back end and its page exchange. Money is in cents.

export const categories = ['Bags', 'Camp', 'Clothing', 'Kitchen'] as const;
export const freeShippingFrom = 7000;
export const deliveryPrices = { standard: 600, express: 1500 };

export type Delivery = keyof typeof deliveryPrices;

export interface Product {
  id: number;
  name: string;
  category: (typeof categories)[number];
  description: string;
  price: number;
  stock: number;
  colours: string[];
  sizes: string[];
}

export interface Listing {
  products: Product[];
  count: number;
  page: number;
  pages: number;
}

export interface Line {
  id: number;
  productId: number;
  name: string;
  colour?: string;
  size?: string;
  price: number;
  quantity: number;
}

export interface Totals {
  subtotal: number;
  discount: number;
  shipping: number;
  total: number;
}

export interface Cart {
  lines: Line[];
  code?: string;
  delivery: Delivery;
  totals: Totals;
}

export interface Address {
  name: string;
  email: string;
  street: string;
  apartment?: string;
  city: string;
  postcode: string;
  country: string;
}

export interface Order extends Cart {
  number: string;
  placedAt: string;
  address: Address;
}

export interface User {
  email: string;
  role: 'customer' | 'staff';
  name: string;
  phone: string;
  newsletter: boolean;
}

export interface Discount {
  code: string;
  percent: number;
  expired: boolean;
}

export function money(cents: number): string {
  return (cents / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
}

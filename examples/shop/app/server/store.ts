import type { Cart, Discount, Order, Product, User } from '../model.ts';

export type Basket = Omit<Cart, 'totals'>;

/** Everything that the shop knows. It lives in memory, so each start is fresh. */
export interface Store {
  products: Product[];
  discounts: Discount[];
  users: User[];
  orders: { order: Order; visitor: string; user?: User }[];
  /** By the `visitor` cookie. */
  baskets: Map<string, Basket>;
  /** By the `session` cookie. */
  sessions: Map<string, User>;
  nextNumber(): number;
}

type Row = [string, Product['category'], number, number, string, string[]?, string[]?];

const sizes = ['S', 'M', 'L', 'XL'];
const range: Row[] = [
  ['Trail Cap', 'Clothing', 1800, 140, 'Five panels of washed cotton that pack flat.', ['Moss', 'Rust', 'Navy']],
  ['Enamel Mug', 'Kitchen', 1400, 220, 'Twelve ounces, safe on a stove, and better with every chip.'],
  ['Canvas Daypack', 'Bags', 7900, 64, 'Eighteen litres of waxed canvas with a padded back.', ['Ochre', 'Moss']],
  ['Storm Lantern', 'Camp', 4200, 0, 'Burns for twenty hours and stays lit in a gale.'],
  ['Merino Socks', 'Clothing', 1600, 180, 'Cushioned at heel and toe, warm even when wet.', ['Rust', 'Slate'], sizes],
  ['Steel Bottle', 'Kitchen', 2600, 96, 'Keeps tea hot from the trailhead to the summit.', ['Navy', 'Moss', 'Slate']],
  ['Ridge Tent', 'Camp', 24900, 31, 'Sleeps two, pitches in five minutes and weighs four pounds.'],
  ['Rain Jacket', 'Clothing', 12000, 58, 'Three layers, taped seams and a deep hood.', ['Ochre', 'Navy'], sizes],
  ['Camp Kettle', 'Kitchen', 3400, 45, 'A wide base that boils a quart in four minutes.'],
  ['Pocket Compass', 'Camp', 2200, 73, 'A brass case with a damped needle.'],
  ['Tote Bag', 'Bags', 950, 310, 'Heavy cotton for firewood, books or groceries.'],
  ['Wool Blanket', 'Camp', 9500, 27, 'Woven from recycled wool, and big enough to share.', ['Rust', 'Slate']],
];
const featuredCount = 8;

/** The seed decides the order of the featured products and where order numbers begin. */
export function createStore(seed: number): Store {
  const products = range.map(([name, category, price, stock, description, colours = [], sizes = []], index) => {
    return { id: 101 + index, name, category, price, stock, description, colours, sizes };
  });
  const turn = (seed * 3) % featuredCount;
  let number = 10_000 + ((seed * 7919) % 80_000);
  return {
    products: [...products.slice(turn, featuredCount), ...products.slice(0, turn), ...products.slice(featuredCount)],
    discounts: [
      { code: 'WELCOME10', percent: 10, expired: false },
      { code: 'SPRING20', percent: 20, expired: true },
    ],
    users: [
      { email: 'customer@example.com', role: 'customer', name: 'Test Customer', phone: '555-0100', newsletter: false },
      { email: 'staff@example.com', role: 'staff', name: 'Test Staff', phone: '555-0101', newsletter: false },
    ],
    orders: [],
    baskets: new Map(),
    sessions: new Map(),
    nextNumber: () => ++number,
  };
}

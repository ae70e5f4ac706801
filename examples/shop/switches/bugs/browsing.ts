import type { Bug } from '../switch.ts';

export const browsingBugs: Bug[] = [
  {
    name: 'search-minds-case',
    description: 'Searching in lower case finds nothing.',
    caughtBy: { test: 'search', step: 1 },
    edits: [{ in: 'server/catalogue.ts', from: 'product.name.toLowerCase().includes', to: 'product.name.includes' }],
  },
  {
    name: 'search-falls-back',
    description: 'A search with no matches lists every product.',
    caughtBy: { test: 'search', step: 2 },
    edits: [
      {
        in: 'server/catalogue.ts',
        from: 'const start =',
        to: 'if (matches.length === 0) matches.push(...store.products); $&',
      },
    ],
  },
  {
    name: 'filter-leaks',
    description: 'A category also lists a product from another one.',
    caughtBy: { test: 'category', step: 1 },
    edits: [{ in: 'server/catalogue.ts', from: 'product.category === category', to: '$& || product.id === 110' }],
  },
  {
    name: 'count-off-by-one',
    description: 'The number of products in a category is one too high.',
    caughtBy: { test: 'category', step: 2 },
    edits: [{ in: 'server/catalogue.ts', from: 'count: matches.length', to: '$& + (category ? 1 : 0)' }],
  },
  {
    name: 'prices-sorted-as-text',
    description: 'Low to high puts $120 before $14.',
    caughtBy: { test: 'sort', step: 1 },
    edits: [
      { in: 'server/catalogue.ts', from: 'a.price - b.price', to: 'String(a.price).localeCompare(String(b.price))' },
    ],
  },
  {
    name: 'descending-sort-ascends',
    description: 'High to low sorts from low to high.',
    caughtBy: { test: 'sort', step: 2 },
    edits: [{ in: 'server/catalogue.ts', from: 'b.price - a.price', to: 'a.price - b.price' }],
  },
  {
    name: 'page-skips-a-product',
    description: 'The second page leaves out its first product.',
    caughtBy: { test: 'paging', step: 2 },
    edits: [{ in: 'server/catalogue.ts', from: '(page - 1) * pageSize', to: '(page - 1) * (pageSize + 1)' }],
  },
  {
    name: 'sold-out-on-sale',
    description: 'A sold-out product has a live Add to cart button.',
    caughtBy: { test: 'sold-out', step: 2 },
    edits: [{ in: 'web/pages/product.tsx', from: 'soldOut || adding.busy', to: 'adding.busy' }],
  },
];

import type { Bug } from '../switch.ts';

export const adminBugs: Bug[] = [
  {
    name: 'wrong-row-changed',
    description: 'An edit lands on the row above.',
    caughtBy: { test: 'inventory', step: 2 },
    edits: [{ in: 'server/admin.ts', from: 'Number(request.params.id)', to: '$& - 1' }],
  },
  {
    name: 'stock-gone-after-reload',
    description: 'An edit is shown but not kept.',
    caughtBy: { test: 'inventory', step: 3 },
    edits: [
      {
        in: 'server/admin.ts',
        from: 'Object.assign(product, productChange.parse(request.body)); response.json(inventory());',
        to: 'response.json(inventory().map((p) => (p === product ? { ...p, ...productChange.parse(request.body) } : p)));',
      },
    ],
  },
  {
    name: 'negative-stock-accepted',
    description: 'Stock can be set below zero.',
    caughtBy: { test: 'inventory', step: 4 },
    edits: [{ in: 'server/admin.ts', from: ".min(0, 'Stock cannot be negative.')", to: '' }],
  },
  {
    name: 'export-404',
    description: 'The export link leads nowhere, so no file arrives.',
    caughtBy: { test: 'inventory-export', step: 2 },
    edits: [{ in: 'server/admin.ts', from: '/inventory.csv', to: '/export.csv' }],
  },
  {
    name: 'stale-list',
    description: 'A new discount is missing from the list until a reload.',
    caughtBy: { test: 'manage-discounts', step: 2 },
    edits: [
      { in: 'web/pages/discounts.tsx', from: "onChange(await api<Discount[]>('POST',", to: "(await api('POST'," },
    ],
  },
  {
    name: 'duplicate-code-accepted',
    description: 'Two discounts can have the same code.',
    caughtBy: { test: 'manage-discounts', step: 3 },
    edits: [{ in: 'server/admin.ts', from: 'if (taken)', to: 'if (false)' }],
  },
  {
    name: 'delete-does-nothing',
    description: 'A discount that is reported as deleted stays.',
    caughtBy: { test: 'manage-discounts', step: 4 },
    edits: [{ in: 'server/admin.ts', from: 'code !== request.params.code', to: 'code !== request.params.id' }],
  },
];

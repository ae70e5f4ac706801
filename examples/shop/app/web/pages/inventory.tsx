import { type ReactNode, useState } from 'react';
import { money, type Product } from '../../model.ts';
import { api, useResource, useSubmit } from '../api.ts';
import { Pending, Problem } from '../parts.tsx';
import { useShop } from '../state.tsx';

interface RowProps {
  product: Product;
  editing: boolean;
  onEdit(id: number | undefined): void;
}

function Row({ product, editing, onEdit }: RowProps): ReactNode {
  const price = <input name="price" aria-label="Price" type="number" defaultValue={(product.price / 100).toFixed(2)} />;
  const stock = <input name="stock" aria-label="Stock" type="number" defaultValue={product.stock} />;
  return (
    <tr>
      <td>{product.id}</td>
      <td>{product.name}</td>
      <td>{product.category}</td>
      <td>{editing ? price : money(product.price)}</td>
      <td>{editing ? stock : product.stock}</td>
      <td className="row-actions">
        {editing && <button type="submit">Save</button>}
        <button type="button" className="quiet" onClick={() => onEdit(editing ? undefined : product.id)}>
          {editing ? 'Cancel' : 'Edit'}
        </button>
      </td>
    </tr>
  );
}

export function InventoryPage(): ReactNode {
  const { toast } = useShop();
  const { data: products, error, setData } = useResource<Product[]>('/admin/inventory');
  const [editedId, setEditedId] = useState<number>();
  const saving = useSubmit(async ({ price, stock }) => {
    const change = { price: Math.round(Number(price) * 100), stock: Number(stock) };
    setData(await api<Product[]>('PATCH', `/admin/inventory/${editedId}`, change));
    setEditedId(undefined);
    toast('Product updated');
  });
  if (!products) return <Pending error={error} />;
  return (
    <form className="stack" onSubmit={saving.onSubmit} noValidate>
      <div className="title-row">
        <h1>Inventory</h1>
        <a href="/api/admin/inventory.csv" download>
          Export CSV
        </a>
      </div>
      <Problem text={saving.error} />
      <table id="inventory">
        <thead>
          <tr>
            <th>SKU</th>
            <th>Product</th>
            <th>Category</th>
            <th>Price</th>
            <th>Stock</th>
            <th aria-label="Actions" />
          </tr>
        </thead>
        <tbody>
          {products.map((product) => (
            <Row key={product.id} product={product} editing={product.id === editedId} onEdit={setEditedId} />
          ))}
        </tbody>
      </table>
    </form>
  );
}

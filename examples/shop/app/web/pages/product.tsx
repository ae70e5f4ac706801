import { type ReactNode, useState } from 'react';
import { type Cart, money, type Product } from '../../model.ts';
import { api, useResource, useSubmit } from '../api.ts';
import { Field, Pending, Problem } from '../parts.tsx';
import { Picture, paints } from '../picture.tsx';
import { useShop } from '../state.tsx';

export function ProductPage({ id }: { id: string }): ReactNode {
  const { setCart, toast } = useShop();
  const { data: product, error } = useResource<Product>(`/products/${id}`);
  const [colour, setColour] = useState<string>();
  const adding = useSubmit(async ({ size, quantity }) => {
    const line = { productId: Number(id), colour, size, quantity: Number(quantity) };
    setCart(await api<Cart>('POST', '/cart/lines', line));
    toast('Added to your cart');
  });
  if (!product) return <Pending error={error} />;

  const soldOut = product.stock <= 0;
  return (
    <div className="halves">
      <Picture productId={product.id} colour={colour} />
      <form className="stack" onSubmit={adding.onSubmit} noValidate>
        <h1>{product.name}</h1>
        <p className="price">{money(product.price)}</p>
        <p className="lead">{product.description}</p>
        {product.colours.length > 0 && (
          <fieldset className="choices">
            <legend>Colour</legend>
            {product.colours.map((name) => (
              <label key={name}>
                <input type="radio" name="colour" checked={colour === name} onChange={() => setColour(name)} />
                <span className="swatch" style={{ background: paints[name] }} />
                {name}
              </label>
            ))}
          </fieldset>
        )}
        <div className="inline">
          {product.sizes.length > 0 && (
            <div className="field">
              <label htmlFor="size">Size</label>
              <select id="size" name="size" defaultValue="M">
                {product.sizes.map((size) => (
                  <option key={size}>{size}</option>
                ))}
              </select>
            </div>
          )}
          <Field label="Quantity" name="quantity" type="number" min={1} defaultValue={1} />
        </div>
        <Problem text={adding.error} />
        <button type="submit" className="primary" disabled={soldOut || adding.busy}>
          Add to cart
        </button>
        <p className="availability">{soldOut ? 'Sold out' : 'In stock, ships in two days'}</p>
      </form>
    </div>
  );
}

import type { ReactNode } from 'react';
import { categories, freeShippingFrom, type Listing, money, type Product } from '../../model.ts';
import { useResource, useSubmit } from '../api.ts';
import { Pending } from '../parts.tsx';
import { Picture } from '../picture.tsx';
import { Link, navigate, useLocation } from '../router.tsx';

function refine(name: string, value: string | number): void {
  const query = new URLSearchParams(location.search);
  query.delete('page');
  if (value) query.set(name, String(value));
  else query.delete(name);
  navigate(query.size > 0 ? `/?${query}` : '/');
}

function ProductCard({ product }: { product: Product }): ReactNode {
  return (
    <li className="product-card">
      <Picture productId={product.id} />
      <h2>
        <Link href={`/products/${product.id}`}>{product.name}</Link>
      </h2>
      <span className="price">{money(product.price)}</span>
      {product.stock <= 0 && <span className="tag">Sold out</span>}
    </li>
  );
}

function Results({ listing: { products, count, page, pages } }: { listing: Listing }): ReactNode {
  if (count === 0) return <p className="empty">No products match your search.</p>;
  return (
    <>
      <p className="result-count">{count === 1 ? '1 product' : `${count} products`}</p>
      <ul className="product-grid">
        {products.map((product) => (
          <ProductCard key={product.id} product={product} />
        ))}
      </ul>
      {pages > 1 && (
        <nav className="pager" aria-label="Pages">
          <button type="button" disabled={page === 1} onClick={() => refine('page', page - 1)}>
            Previous
          </button>
          <span>
            Page {page} of {pages}
          </span>
          <button type="button" disabled={page >= pages} onClick={() => refine('page', page + 1)}>
            Next
          </button>
        </nav>
      )}
    </>
  );
}

export function CataloguePage(): ReactNode {
  const { search, searchParams: query } = useLocation();
  const { data: listing, error } = useResource<Listing>(`/products${search}`);
  const searching = useSubmit(async (fields) => refine('search', fields.search ?? ''));
  const sought = query.get('search') ?? '';
  return (
    <>
      <h1>Gear for slow weekends</h1>
      <p className="lead">Made to be mended. Standard shipping is free from {money(freeShippingFrom)}.</p>
      <div className="toolbar">
        <div className="chips">
          {['', ...categories].map((category) => (
            <button
              key={category}
              type="button"
              aria-pressed={category === (query.get('category') ?? '')}
              onClick={() => refine('category', category)}
            >
              {category || 'All'}
            </button>
          ))}
        </div>
        <form className="inline" onSubmit={searching.onSubmit}>
          <input key={sought} type="search" name="search" placeholder="Search products" defaultValue={sought} />
          <button type="submit">Search</button>
        </form>
        <select aria-label="Sort by" value={query.get('sort') ?? ''} onChange={(e) => refine('sort', e.target.value)}>
          <option value="">Featured</option>
          <option value="name">Name</option>
          <option value="cheapest">Price: low to high</option>
          <option value="dearest">Price: high to low</option>
        </select>
      </div>
      {listing ? <Results listing={listing} /> : <Pending error={error} />}
    </>
  );
}

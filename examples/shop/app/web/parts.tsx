import { type ComponentProps, type ReactNode, useEffect, useId, useRef } from 'react';
import { type Cart, type Line, money } from '../model.ts';

export function Field({ label, ...input }: ComponentProps<'input'> & { label: string }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} {...input} />
    </div>
  );
}

export function Problem({ text }: { text?: string }): ReactNode {
  return text ? (
    <p className="problem" role="alert">
      {text}
    </p>
  ) : null;
}

/** Stands in for a page whose data has not come. */
export function Pending({ error }: { error?: string }): ReactNode {
  return error ? <Problem text={error} /> : <p className="loading">Loading…</p>;
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ReactNode;
}): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId} className="dialog-title">
        {title}
      </h2>
      {children}
    </dialog>
  );
}

export function variantOf({ colour, size }: Line): string {
  return [colour, size && `Size ${size}`].filter(Boolean).join(' · ');
}

export function Amounts({ cart: { totals, code } }: { cart: Cart }): ReactNode {
  return (
    <dl className="amounts">
      <div>
        <dt>Subtotal</dt>
        <dd>{money(totals.subtotal)}</dd>
      </div>
      {totals.discount > 0 && (
        <div>
          <dt>Discount ({code})</dt>
          <dd>−{money(totals.discount)}</dd>
        </div>
      )}
      <div>
        <dt>Shipping</dt>
        <dd>{totals.shipping === 0 ? 'Free' : money(totals.shipping)}</dd>
      </div>
      <div className="grand-total">
        <dt>Total</dt>
        <dd id="order-total">{money(totals.total)}</dd>
      </div>
    </dl>
  );
}

export function OrderSummary({ cart }: { cart: Cart }): ReactNode {
  return (
    <aside className="panel">
      <h2>Order summary</h2>
      <ul className="summary-lines">
        {cart.lines.map((line) => (
          <li key={line.id}>
            <span>
              {line.quantity} × {line.name} <small>{variantOf(line)}</small>
            </span>
            <span>{money(line.price * line.quantity)}</span>
          </li>
        ))}
      </ul>
      <Amounts cart={cart} />
    </aside>
  );
}

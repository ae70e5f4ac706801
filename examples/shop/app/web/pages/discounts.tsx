import { type ReactNode, useState } from 'react';
import type { Discount } from '../../model.ts';
import { api, useResource, useSubmit } from '../api.ts';
import { Dialog, Field, Pending, Problem } from '../parts.tsx';
import { useShop } from '../state.tsx';

interface DialogProps {
  onChange(discounts: Discount[]): void;
  onClose(): void;
}

function CreateDialog({ onChange, onClose }: DialogProps): ReactNode {
  const { toast } = useShop();
  const creating = useSubmit(async ({ code, percent }) => {
    onChange(await api<Discount[]>('POST', '/admin/discounts', { code, percent: Number(percent) }));
    toast('Discount created');
    onClose();
  });
  return (
    <Dialog title="New discount" onClose={onClose}>
      <form className="stack" onSubmit={creating.onSubmit} noValidate>
        <Field label="Code" name="code" />
        <Field label="Percent off" name="percent" type="number" />
        <Problem text={creating.error} />
        <div className="dialog-actions">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" className="primary" disabled={creating.busy}>
            Create
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function DeleteDialog({ code, onChange, onClose }: DialogProps & { code: string }): ReactNode {
  const { toast } = useShop();
  const deleting = useSubmit(async () => {
    onChange(await api<Discount[]>('DELETE', `/admin/discounts/${code}`));
    toast('Discount deleted');
    onClose();
  });
  return (
    <Dialog title="Delete this discount?" onClose={onClose}>
      <form className="stack" onSubmit={deleting.onSubmit}>
        <p>Customers will no longer be able to use {code}.</p>
        <Problem text={deleting.error} />
        <div className="dialog-actions">
          <button type="button" onClick={onClose}>
            Keep it
          </button>
          <button type="submit" className="primary" disabled={deleting.busy}>
            Delete discount
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function DiscountsPage(): ReactNode {
  const { data: discounts, error, setData } = useResource<Discount[]>('/admin/discounts');
  const [creating, setCreating] = useState(false);
  const [doomed, setDoomed] = useState<string>();
  if (!discounts) return <Pending error={error} />;
  return (
    <>
      <div className="title-row">
        <h1>Discounts</h1>
        <button type="button" className="primary" onClick={() => setCreating(true)}>
          New discount
        </button>
      </div>
      <table id="discounts">
        <thead>
          <tr>
            <th>Code</th>
            <th>Discount</th>
            <th>Status</th>
            <th aria-label="Actions" />
          </tr>
        </thead>
        <tbody>
          {discounts.map(({ code, percent, expired }) => (
            <tr key={code}>
              <td>{code}</td>
              <td>{percent}%</td>
              <td>{expired ? 'Expired' : 'Active'}</td>
              <td className="row-actions">
                <button type="button" className="quiet" onClick={() => setDoomed(code)}>
                  Delete
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {creating && <CreateDialog onChange={setData} onClose={() => setCreating(false)} />}
      {doomed && <DeleteDialog code={doomed} onChange={setData} onClose={() => setDoomed(undefined)} />}
    </>
  );
}

import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { keyed } from '../ui/keyed.ts';
import type { Inputs } from './call.ts';

export interface Input {
  name: string;
  text: string;
  isSecret: boolean;
}

const blank: Input = { name: '', text: '', isSecret: true };

export function inputsOf(inputs: Input[]): Inputs {
  const byName = (some: Input[]): Record<string, string> | undefined =>
    some.length > 0 ? Object.fromEntries(some.map(({ name, text }) => [name, text])) : undefined;
  return {
    secrets: byName(inputs.filter(({ isSecret }) => isSecret)),
    values: byName(inputs.filter(({ isSecret }) => !isSecret)),
  };
}

interface Props {
  inputs: Input[];
  onChange(inputs: Input[]): void;
  onClose(): void;
}

export function InputsDialog({ inputs, onChange, onClose }: Props): ReactNode {
  const [rows, setRows] = useState(inputs.length > 0 ? inputs : [blank]);
  return (
    <FormDialog
      title="Secrets and values"
      verb="Use them"
      onSubmit={() => void onChange(rows.filter(({ name }) => name))}
      onClose={onClose}
    >
      <p className="subtle">
        A program reads them with <code>getSecret('NAME')</code> and <code>getValue('NAME')</code>. They are forgotten
        when you reload the page.
      </p>
      <div className="stack tight">
        {keyed(rows).map(([index, row]) => {
          const change = (changed: Partial<Input>): void => setRows(rows.with(index, { ...row, ...changed }));
          return (
            <div key={index} className="input-row">
              <input
                aria-label={`Name ${index + 1}`}
                placeholder="NAME"
                required={row.text !== ''}
                // In copied code, a secret's name is that of an environment variable.
                pattern={row.isSecret ? '[A-Za-z_]\\w*' : undefined}
                title="Letters, digits and underscores"
                value={row.name}
                onChange={({ target }) => change({ name: target.value })}
              />
              <input
                aria-label={`Text ${index + 1}`}
                type={row.isSecret ? 'password' : 'text'}
                autoComplete="off"
                value={row.text}
                onChange={({ target }) => change({ text: target.value })}
              />
              <label className="check">
                <input
                  type="checkbox"
                  checked={row.isSecret}
                  onChange={({ target }) => change({ isSecret: target.checked })}
                />
                Secret
              </label>
              <Button
                kind="quiet"
                icon={Trash2}
                title={`Remove row ${index + 1}`}
                onClick={() => setRows(rows.toSpliced(index, 1))}
              />
            </div>
          );
        })}
        <div>
          <Button kind="quiet" icon={Plus} onClick={() => setRows([...rows, blank])}>
            Add another
          </Button>
        </div>
      </div>
    </FormDialog>
  );
}

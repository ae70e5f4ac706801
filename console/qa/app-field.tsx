import { type ReactNode, useId } from 'react';
import { useDraft } from '../lib/work.ts';
import { Field } from '../ui/field.tsx';
import { useProject } from './project.tsx';

/** A form's field `app`, which takes an address or the name of a target. Each form keeps a `draft` of its own. */
export function AppField({ draft }: { draft: string }): ReactNode {
  const { targets, target } = useProject();
  const list = useId();
  const [app, setApp] = useDraft(draft);
  const usual = targets.find(({ name }) => name === target || targets.length === 1);
  return (
    <Field label="App" hint={targets.length > 0 && 'Its address, or the name of a target.'}>
      {(control) => (
        <>
          <input
            {...control}
            name="app"
            list={list}
            value={app}
            onChange={(event) => setApp(event.target.value)}
            required={!usual}
            placeholder={usual?.name ?? 'http://localhost:3000'}
          />
          <datalist id={list}>
            {targets.map(({ name, url }) => (
              <option key={name} value={name} label={url} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}

/** Turns that field's value into a request's `url` or `target`. */
export function useApp(): (given: string) => { url?: string; target?: string } {
  const { targets } = useProject();
  return (given) => (targets.some(({ name }) => name === given) ? { target: given } : { url: given || undefined });
}

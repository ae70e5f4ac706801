import type { ComponentProps, ReactNode } from 'react';

/** Gives the text of a form's field by its name, trimmed unless the exact text is asked for. */
export type Fields = (name: string, options?: { isExact: boolean }) => string;

interface Props extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  onSubmit(field: Fields, data: FormData): void;
}

/** Unlike a form's `action`, it leaves the fields as they are, to be corrected if they are refused. */
export function Form({ onSubmit, ...rest }: Props): ReactNode {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        // `required` accepts a value of only spaces, which the server would refuse.
        for (const control of form.querySelectorAll<HTMLInputElement>('[required]:not([type=password])'))
          if (control.value.trim() === '') control.value = '';
        if (!form.reportValidity()) return;
        const data = new FormData(form);
        onSubmit((name, options) => {
          const value = String(data.get(name) ?? '');
          return options?.isExact ? value : value.trim();
        }, data);
      }}
    />
  );
}

import { type SubmitEvent, useEffect, useState } from 'react';

export async function api<T>(method: string, path: string, body?: unknown): Promise<T> {
  const response = await fetch(`/api${path}`, {
    method,
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

/** Loads `path`, and keeps showing the last answer until the next one arrives. */
export function useResource<T>(path: string): { data?: T; error?: string; setData(data: T): void } {
  const [state, setState] = useState<{ data?: T; error?: string }>({});
  useEffect(() => {
    let current = true;
    api<T>('GET', path).then(
      (data) => current && setState({ data }),
      (error: Error) => current && setState({ error: error.message }),
    );
    return () => {
      current = false;
    };
  }, [path]);
  return { ...state, setData: (data) => setState({ data }) };
}

type Fields = Record<string, string | undefined>;

interface Submission {
  busy: boolean;
  error?: string;
  onSubmit(event: SubmitEvent<HTMLFormElement>): Promise<void>;
}

/** Sends a form's text fields, and tracks whether that is under way or was refused. */
export function useSubmit(send: (fields: Fields) => Promise<void>): Submission {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  return {
    ...state,
    async onSubmit(event) {
      event.preventDefault();
      const entries = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)]);
      setState({ busy: true });
      try {
        await send(Object.fromEntries(entries));
        setState({ busy: false });
      } catch (error) {
        setState({ busy: false, error: error instanceof Error ? error.message : String(error) });
      }
    },
  };
}

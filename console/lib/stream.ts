import { useEffect, useEffectEvent, useState } from 'react';
import { HttpError } from '../../sdk/index.ts';
import { useApi } from './api.ts';
import { asError } from './requests.ts';

const reconnectAfterMs = 1_000;

interface Listener<Line> {
  /** Returns true for the last line, after which the stream is not opened again. */
  onLine(line: Line, isFirst: boolean): boolean;
}

/** Follows a stream of JSON lines, and opens it again when it breaks. Gives the error while there is no connection. */
export function useStream<Line>(path: string, { onLine }: Listener<Line>): Error | undefined {
  const api = useApi();
  const [error, setError] = useState<Error>();
  const receive = useEffectEvent(onLine);

  useEffect(() => {
    const leaving = new AbortController();
    let timer: number | undefined;
    async function connect(): Promise<void> {
      let isFirst = true;
      let isOver = false;
      try {
        await api.follow<Line>(path, leaving.signal, (line) => {
          if (isFirst) setError(undefined);
          isOver = receive(line, isFirst);
          isFirst = false;
        });
      } catch (thrown) {
        if (!leaving.signal.aborted && !isOver) setError(asError(thrown));
        isOver ||= thrown instanceof HttpError && thrown.status < 500;
      }
      if (!isOver && !leaving.signal.aborted) timer = window.setTimeout(connect, reconnectAfterMs);
    }
    connect();
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [api, path]);

  return error;
}

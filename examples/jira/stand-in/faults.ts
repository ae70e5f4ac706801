import type { RequestHandler } from 'express';

export interface Fault {
  /** Matched against the method and the path, as in `POST /rest/api/3/issue/SHOP-1/comment`. */
  on: RegExp;
  /** A status, a cut connection, or no answer at all. */
  answer: number | 'reset' | 'silence';
  headers?: Record<string, string>;
  /** The request is carried out first, and only its answer is lost. */
  lands?: boolean;
  /** Without it, for ever. */
  times?: number;
}

export function injectFaults(faults: Fault[]): RequestHandler {
  return (request, response, next) => {
    const fault = faults.find(({ on, times }) => times !== 0 && on.test(`${request.method} ${request.path}`));
    if (!fault) return next();
    if (fault.times) fault.times--;
    const end = response.end.bind(response);
    const strike = (): typeof response => {
      if (fault.answer === 'reset') request.socket.destroy();
      if (typeof fault.answer !== 'number') return response;
      response.removeHeader('content-length');
      response.writeHead(fault.answer, { 'content-type': 'text/html', ...fault.headers });
      return end(`<html><title>${response.statusMessage}</title></html>`);
    };
    if (!fault.lands) return void strike();
    response.end = strike;
    next();
  };
}

import { CallError } from '../browser/call-error.ts';
import type { BrowserContext } from '../browser/index.ts';
import { heldBytes, shrinkRecordings } from '../browser/memory-use.ts';
import { type MemoryBudget, memoryHint } from '../memory-budget.ts';

const weighEveryMs = 500;
/** Enough for the records of an ordinary page, which should not end because its tenant's variables are large. */
const freeBytes = 2 ** 20;

/** Counts a context's records and copies in its tenant's share of the budget until it closes, and stops it past that. */
export function chargeContext(context: BrowserContext, budget: MemoryBudget, tenant: string): void {
  const reservation = budget.reserve(tenant, freeBytes);
  let charged = 0;
  const fits = (): boolean => {
    const bytes = heldBytes(context);
    if (!reservation.resize(bytes)) return false;
    charged = bytes;
    return true;
  };
  const charge = (): void => {
    if (fits()) return;
    shrinkRecordings(context, heldBytes(context) - charged);
    if (fits()) return;
    const why = 'the page was stopped: the server has no more memory for its logs, requests and copies';
    context.lose(new CallError('LIMIT_EXCEEDED', why, { hint: memoryHint }));
  };
  const timer = setInterval(charge, weighEveryMs).unref();
  void context.closing.then(() => {
    clearInterval(timer);
    reservation.release();
  });
}

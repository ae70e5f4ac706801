import { totalmem } from 'node:os';

const mb = 2 ** 20;
/** The rest is for the server, the browsers themselves and the document workers. */
const shareOfMachine = 0.75;
/** Pages below this size are never stopped to free the machine's memory. */
const largePageBytes = 256 * mb;

export interface PageProcess {
  pid: number;
  bytes: number;
}

const machineBytes = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);
const totalOf = (pages: PageProcess[]): number => pages.reduce((sum, { bytes }) => sum + bytes, 0);

/** Decides which pages must go, over all the browsers of a server. */
export class PageMemory {
  readonly #totals = new Map<object, number>();
  readonly #maxPageBytes: number;
  readonly #maxTotalBytes: number;

  constructor(maxPageBytes: number, maxTotalBytes = machineBytes() * shareOfMachine) {
    this.#maxPageBytes = maxPageBytes;
    this.#maxTotalBytes = maxTotalBytes;
  }

  /** Records the memory of one browser's pages, and returns those to stop, each with a reason. */
  judge(browser: object, pages: PageProcess[]): { pid: number; why: string }[] {
    const totals = this.#totals;
    const maxPageBytes = this.#maxPageBytes;
    const why = `it took more than ${Math.round(maxPageBytes / mb)} MB of memory (BAAS_PAGE_MAX_MEMORY_MB)`;
    const stopped = pages.filter(({ bytes }) => bytes > maxPageBytes).map(({ pid }) => ({ pid, why }));
    const others = pages.filter(({ bytes }) => bytes <= maxPageBytes).sort((a, b) => b.bytes - a.bytes);
    totals.set(browser, totalOf(others));
    const all = [...totals.values()];
    const isFull = all.reduce((sum, bytes) => sum + bytes, 0) > this.#maxTotalBytes;
    const [largest] = others;
    // Pages are stopped in the browser that uses the most memory, so that one tenant's pages cannot push out another's.
    if (isFull && largest && largest.bytes > largePageBytes && totalOf(others) === Math.max(...all)) {
      totals.set(browser, totalOf(others) - largest.bytes);
      stopped.push({ pid: largest.pid, why: "pages had filled the machine's memory, and it was the largest" });
    }
    return stopped;
  }

  forget(browser: object): void {
    this.#totals.delete(browser);
  }
}

const ofContent = /Unknown command|Skipping command|ignoring errors|Invalid stream|getHexString/;
const ofPicture = /Image exceeded maximum allowed size/;
const ofPageList = /invalid \/Pages tree|Skipping invalid/;

/**
 * pdf.js reads past damage, and tells of it only on the console. This listens there until it is stopped, which is safe
 * because a worker reads one document at a time.
 */
export class DamageWatch {
  /** The page that is being read. */
  page?: number;
  readonly damagedPages = new Set<number>();
  hasLostPages = false;
  /** pdf.js skipped a picture that is over the pixel limit. */
  hasLeftOutPicture = false;
  readonly #warn = console.warn;

  constructor() {
    console.warn = (message: unknown): void => {
      if (this.page && ofContent.test(String(message))) this.damagedPages.add(this.page);
      this.hasLeftOutPicture ||= ofPicture.test(String(message));
      this.hasLostPages ||= ofPageList.test(String(message));
    };
  }

  stop(): void {
    console.warn = this.#warn;
  }
}

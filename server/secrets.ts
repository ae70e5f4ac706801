import { Masker } from '../masking/index.ts';

export { MASK } from '../masking/index.ts';

/** Every secret that a session has been sent. */
export class Secrets extends Masker {
  constructor() {
    super({ ownFields: ['code', 'command', 'failed', 'kind', 'level', 'method', 'ref', 'type'] });
  }
}

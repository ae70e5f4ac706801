import { Masker } from '../masking/index.ts';
import type { Article } from '../sdk/protocol.ts';
import { requireFewSecrets } from './sessions/secret-limits.ts';

export { maskText } from '../masking/index.ts';

/** Every secret that a session has been sent. */
export class Secrets extends Masker {
  constructor() {
    super({ ownFields: ['code', 'command', 'failed', 'kind', 'level', 'method', 'ref', 'type'] });
  }

  /** Adds a secret that a program passes to a command, and which the limits on requests have therefore not checked. */
  addFromProgram(secret: string): void {
    requireFewSecrets([...this.values, secret]);
    this.add([secret]);
  }

  maskArticle(article: Article | null): Article | null {
    if (!article || this.isEmpty) return article;
    const { content, rawContent, ...texts } = article;
    return { ...this.maskData(texts), content: this.maskHtml(content), rawContent: this.maskHtml(rawContent) };
  }
}

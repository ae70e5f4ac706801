import { Masker } from '../masking/index.ts';
import type { Article } from '../sdk/protocol.ts';

export { MASK } from '../masking/index.ts';

/** Every secret that a session has been sent. */
export class Secrets extends Masker {
  constructor() {
    super({ ownFields: ['code', 'command', 'failed', 'kind', 'level', 'method', 'ref', 'type'] });
  }

  maskArticle(article: Article | null): Article | null {
    if (!article || this.isEmpty) return article;
    const { content, rawContent, ...texts } = article;
    return { ...this.maskData(texts), content: this.maskHtml(content), rawContent: this.maskHtml(rawContent) };
  }
}

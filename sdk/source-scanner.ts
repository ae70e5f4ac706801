// Not js-tokens: it guesses at a slash that could be read two ways, and a wrong guess would let a value become code.

/** Where a piece of source ends. After a slash that could be read two ways, that is `unknown`. */
export type Place = 'code' | 'string' | 'template string' | 'comment' | 'regular expression' | 'unknown';

const keywordsBeforeValue = /^(await|case|delete|do|else|in|instanceof|new|return|throw|typeof|void)$/;
const keywordsBeforeCondition = /^(if|for|while)$/;

const patterns = {
  space: /\s+/y,
  comment: /(?:\/\/|^#!).*[\n\r\u2028\u2029]|\/\*[\s\S]*?\*\//y,
  commentStart: /\/[/*]|^#!/y,
  string: /'(?:[^'\\]|\\[\s\S])*'|"(?:[^"\\]|\\[\s\S])*"/y,
  templateText: /[`}](?:[^`\\$]|\\[\s\S]|\$(?!\{))*(?:`|\$\{)/y,
  regularExpression: /\/(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+\//y,
  token: /\d[\w.]*|[\p{ID_Continue}$]+|\.\.\.|=>|\+\+|--|[\s\S]/uy,
};

/** Reads just enough of a program to tell code from text. It is fed the parts between a template's values. */
export class SourceScanner {
  /** The last token read, leaving out space and comments. */
  last = '';
  #slash: 'divides' | 'opens' | 'either' = 'opens';
  /** For each open bracket, what closing it goes back to. */
  readonly #open: ('template' | 'condition' | 'code')[] = [];

  /** Whether more lines must follow, as after an open bracket or an operator. */
  static isUnfinished(source: string): boolean {
    const scanner = new SourceScanner();
    const place = scanner.read(`${source}\n`);
    if (place !== 'code') return place === 'template string' || place === 'comment';
    const awaitsMore = scanner.#slash === 'opens' && !/^(|;|return)$/.test(scanner.last);
    return scanner.#open.length > 0 || awaitsMore;
  }

  read(source: string): Place {
    let index = 0;
    const take = (pattern: RegExp): string | undefined => {
      pattern.lastIndex = index;
      const text = pattern.exec(source)?.[0];
      index += text?.length ?? 0;
      return text;
    };
    while (index < source.length) {
      const character = source[index];
      if (take(patterns.space) || take(patterns.comment)) continue;
      if (take(patterns.commentStart)) return 'comment';
      if (character === "'" || character === '"') {
        if (!take(patterns.string)) return 'string';
        this.readValue();
      } else if (character === '`' || (character === '}' && this.#open.at(-1) === 'template')) {
        const text = take(patterns.templateText);
        if (!text) return 'template string';
        this.#readTemplateText(text);
      } else if (character === '/' && this.#slash !== 'divides') {
        if (this.#slash === 'either') return 'unknown';
        if (!take(patterns.regularExpression)) return 'regular expression';
        this.readValue();
      } else {
        this.#readToken(take(patterns.token) ?? '');
      }
    }
    return 'code';
  }

  readValue(): void {
    this.last = 'value';
    this.#slash = 'divides';
  }

  #readTemplateText(text: string): void {
    if (text.startsWith('}')) this.#open.pop();
    if (text.endsWith('`')) {
      this.readValue();
    } else {
      this.#open.push('template');
      this.last = '(';
      this.#slash = 'opens';
    }
  }

  #readToken(text: string): void {
    // After a dot, even `return` is only the name of a property.
    const token = this.last === '.' && /^\w/.test(text) ? 'value' : text;
    if ('([{'.includes(token)) this.#open.push(keywordsBeforeCondition.test(this.last) ? 'condition' : 'code');
    const closed = ')]}'.includes(token) ? this.#open.pop() : undefined;

    if (/^(\}|\+\+|--|of)$/.test(token)) this.#slash = 'either';
    else if (closed === 'condition' || keywordsBeforeValue.test(token)) this.#slash = 'opens';
    else this.#slash = /^[\p{ID_Continue}$)\]]/u.test(token) ? 'divides' : 'opens';
    // `for await (` still opens a condition.
    if (token !== 'await' || this.last !== 'for') this.last = token;
  }
}

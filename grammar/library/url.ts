import { toText } from '../runtime/convert.ts';
import { textBytes } from '../runtime/heap.ts';
import { cursorOf, drain, findCursor } from '../runtime/iteration.ts';
import { IteratorValue } from '../runtime/objects.ts';
import { keysOf } from '../runtime/properties.ts';
import type { Run, Task } from '../runtime/run.ts';
import { parsable, QueryValue, UrlValue } from '../runtime/urls.ts';
import { ObjectValue, prototypes, type Value } from '../runtime/values.ts';
import { define, defineType, each, guarded, type Native, toCallback, wrongReceiver } from './define.ts';
import { toEntry } from './object.ts';

function needsNew(name: string): Native {
  return (run) => {
    throw run.error('TypeError', `Constructor ${name} requires 'new'`);
  };
}

function* textOf(run: Run, value: Value): Task<string> {
  return parsable(run, yield* toText(run, value));
}

function* addressAndBase(run: Run, [address, base]: Value[]): Task<[string, string | undefined]> {
  return [yield* textOf(run, address), base === undefined ? base : yield* textOf(run, base)];
}

function* createUrl(run: Run, args: Value[]): Task<Value> {
  const [address, base] = yield* addressAndBase(run, args);
  if (!URL.canParse(address, base)) {
    throw run.error('TypeError', 'Invalid URL', 'For a relative address, write new URL(address, getURL()).');
  }
  const url = new URL(address, base);
  return run.adopt(new UrlValue(url), textBytes(url.href));
}

export const urlType = define(defineType('URL', prototypes.url, needsNew('URL'), createUrl), {
  *canParse(run, _self, args) {
    return URL.canParse(...(yield* addressAndBase(run, args)));
  },
});

define(
  prototypes.url,
  each('toString toJSON', () => (run, self) => {
    if (self instanceof UrlValue) return run.text(self.url.href);
    throw wrongReceiver(run, 'a URL');
  }),
);

function* queryText(run: Run, source: Value): Task<string> {
  if (!(source instanceof ObjectValue)) return source === undefined ? '' : yield* textOf(run, source);
  const pairs = findCursor(source)
    ? (yield* drain(run, cursorOf(run, source))).items.map((entry) => toEntry(run, entry))
    : keysOf(run, source).map((key) => [key, source.get(key)]);
  let text = '';
  for (const [name, value] of pairs) {
    const pair = new URLSearchParams([[yield* textOf(run, name), yield* textOf(run, value)]]);
    text = parsable(run, text ? `${text}&${pair}` : `${pair}`);
  }
  return text;
}

function* createQuery(run: Run, [source]: Value[]): Task<Value> {
  const search = yield* queryText(run, source);
  return run.adopt(new QueryValue({ search }), textBytes(search));
}

function thisQuery(run: Run, self: Value): QueryValue {
  if (!(self instanceof QueryValue)) throw wrongReceiver(run, 'a URLSearchParams');
  parsable(run, self.holder.search);
  return self;
}

function queryMethod(name: string, changes: boolean): Native {
  return function* (run, self, args) {
    const texts: string[] = [];
    for (const value of args.slice(0, 2)) texts.push(yield* textOf(run, value));
    const query = thisQuery(run, self);
    const params = query.read();
    const result: string[] | string | boolean | null | undefined = guarded(run, () =>
      Reflect.apply(Reflect.get(params, name), params, texts),
    );
    if (changes) {
      run.allocate(textBytes(texts.join('')));
      query.holder.search = parsable(run, params.toString());
    }
    return Array.isArray(result) ? run.array(result) : result;
  };
}

function listing(name: 'keys' | 'values' | 'entries'): Native {
  return (run, self) => {
    const params = thisQuery(run, self).read();
    const text = params.toString();
    return run.adopt(new IteratorValue('URLSearchParams', params[name](), text), textBytes(text));
  };
}

export const queryType = defineType('URLSearchParams', prototypes.query, needsNew('URLSearchParams'), createQuery);

define(
  prototypes.query,
  each('get getAll has toString', (name) => queryMethod(name, false)),
  each('set append delete sort', (name) => queryMethod(name, true)),
  {
    keys: listing('keys'),
    values: listing('values'),
    entries: listing('entries'),
    *forEach(run, self, [callback, receiver]) {
      const visit = toCallback(run, callback, receiver);
      for (const [name, value] of thisQuery(run, self).read()) yield* visit(value, name, self);
      return undefined;
    },
  },
);

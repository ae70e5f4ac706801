// Generators of programs whose results Node can be asked for.
import fc from 'fast-check';

const pick = (list) => fc.constantFrom(...(typeof list === 'string' ? list.split(' ') : list));

/** A template whose holes are generators. */
function code(pieces, ...holes) {
  return fc.tuple(...holes).map((parts) => pieces.reduce((text, piece, index) => text + parts[index - 1] + piece));
}

const list = (item, maxLength, separator = ', ', minLength = 0) =>
  fc.array(item, { minLength, maxLength }).map((items) => items.join(separator));

const number = pick('0 1 2 3 -1 -2 1.5 -0 10 255 1e21 .1 NaN Infinity');
const string = pick([
  "''",
  "'a'",
  "'1'",
  "' 2 '",
  "'a,b,c'",
  "'Ab ab'",
  "'0x10'",
  "'length'",
  "'é😀'",
  "','",
  "'$&$$'",
]);
const other = pick(
  'true false null undefined [] [1] [1,,3] [3,1,[2]] ({}) ({a:1,2:0}) new Date(0) /a/g'.replace('new ', 'new/**/'),
);
const value = fc.oneof(number, string, other);
const variable = pick('a b c');

/** Describes any value as text, with the differences that JSON would lose. */
const show = `function show(v, depth = 0) {
  if (typeof v === 'function') return 'function';
  if (typeof v !== 'object' || v === null) return typeof v + ':' + (Object.is(v, -0) ? '-0' : v);
  if (depth > 3) return 'deep';
  const inner = typeof v.next === 'function' || v instanceof Map || v instanceof Set ? [...v] : v;
  return Object.prototype.toString.call(v) + (v instanceof Date ? v.getTime() : show(inner.length)) +
    '{' + Object.keys(inner).map((key) => key + '=' + show(inner[key], depth + 1)) + '}';
}
`;

const { expression } = fc.letrec((tie) => {
  const inner = tie('expression');
  const place = fc.oneof(variable, pick('o.x o.y o[a] l[0] l[2]'));
  const operator = pick('+ - * / % ** < > <= >= == != === !== & | ^ << >> >>> && || ?? in instanceof ,');
  return {
    expression: fc.oneof(
      { maxDepth: 4, depthSize: 'medium' },
      fc.oneof(value, place),
      { weight: 4, arbitrary: code`${inner} ${operator} ${inner}` },
      { weight: 3, arbitrary: code`(${inner})` },
      code`${pick('- + ! ~ typeof void')} ${inner}`,
      code`(${place} ${pick('= += -= *= **= >>>= &&= ||= ??=')} ${inner})`,
      fc.oneof(code`${place}${pick('++ --')}`, code`${pick('++ -- delete')} ${place}`),
      code`${inner} ? ${inner} : ${inner}`,
      code`[${list(fc.oneof(inner, code`...${inner}`), 3)}]`,
      code`({ k: (${inner}), [(${inner})]: 1, a, ...(${inner}) })`,
      code`\`<\${${inner}}>\``,
      code`(${inner})${pick('.length ?.length ?.x.y [0] ?.[0] ?.x?.() .toString()')}`,
      code`((a, { x = 5 } = {}, ...r) => [x, r, ${inner}])(${list(inner, 3)})`,
      code`([a, b = 7, ...c] = ${inner})`,
      code`({ valueOf() { l.push('v'); return ${value} }, toString() { l.push('s'); return ${value} } })`.map(
        (text) => `(+${text})`,
      ),
    ),
  };
});

export const expressionProgram = code`${fc.constant(show)}var a = ${value}, b = ${value}, c, o = { x: ${value} }, l = [1, 2], r;
try { r = (${expression}) } catch (e) { r = e.name }
show([r, a, b, c, o, l])`;

const { statement } = fc.letrec((tie) => {
  const inner = tie('statement');
  const small = fc.oneof(
    pick('0 1 2 a b i a++ f() typeof/**/g'),
    code`${variable} ${pick('+ < ===')} ${pick('1 2 b')}`,
  );
  const body = list(
    fc.tuple(inner, pick([';', '\n', ';\n'])).map((parts) => parts.join('')),
    3,
    ' ',
  );
  const block = code`{ ${body} }`;
  return {
    statement: fc.oneof(
      { maxDepth: 2, depthSize: 'medium' },
      fc.oneof(
        small,
        { weight: 3, arbitrary: code`out.push(${small})` },
        code`${pick('var let const')} ${variable} = ${small}`,
        code`${variable} = ${small}`,
        code`later.push(() => ${pick('a b i')})`,
        code`if (${small}) throw ${small}`,
      ),
      block,
      code`if (${small}) ${block} else ${block}`,
      code`for (${pick('let var')} i = 0; i < 3 && fuel-- > 0; i++) { ${body} if (${small}) ${pick('break continue')}; ${body} }`,
      code`for (${pick('let const var')} ${pick('a i')} ${pick('of in')} [4, 5]) ${block}`,
      code`do { ${body} ${pick(['', 'break', 'continue'])} } while (fuel-- % 2 > 0)`,
      code`x: for (const i of [0, 1]) { while (fuel-- > 0) { ${body} ${pick('break continue')} x } }`,
      code`switch (${small}) { case 0: ${body} default: ${body} case 1: ${body} break; case 2: ${body} }`,
      code`try ${block} catch (${pick('e a')}) ${block}`,
      code`do { try { ${body} ${pick(['', 'break'])} } finally { ${body} ${pick(['', 'continue'])} } } while (0)`,
      code`function ${pick('f g')}(${pick(['', 'a', 'b = a'])}) { if (fuel-- < 0) return; ${body} return ${small} }`,
      code`out.push((() => { try { ${body} return 1 } finally ${block} })())`,
    ),
  };
});

const statements = list(statement, 3, ';\n', 1);
const state = 'var out = [], later = [], fuel = 40, a = 0, b = 1, c, i = 9; function f() { return 3 }\n';

export const statementProgram = fc.oneof(
  code`${fc.constant(state)}try { ${statements} } catch (e) { out.push(e?.name ?? e) }
    [out, a, b, c, i, typeof g, later.map((read) => { try { return read() } catch (e) { return e.name } })]`,
  // Here the result is the completion value.
  code`${fc.constant(state)}try { ${statements} } catch (e) { e?.name ?? e }`,
);

const callback = pick([
  '(x) => x',
  '(x, i) => i % 2',
  '(x, y) => x > y',
  '(x, y) => x - y',
  '(x, i) => [x, [i]]',
  '(x) => typeof x',
]);
const call = (names, argument = value, most = 3) => code`${pick(names)}(${list(argument, most)})`;
const array = fc.oneof(code`[${list(value, 5)}]`, pick(['[3, 1, , 2, undefined, 10]', "['b', 'a', 'B']"]));
const modest = value.filter((text) => text !== '1e21' && text !== 'Infinity');

const libraryCall = fc.oneof(
  code`(r = ${string}).${call('at charAt charCodeAt codePointAt concat endsWith startsWith includes indexOf lastIndexOf slice substring substr split trim trimStart trimEnd toUpperCase toLowerCase replace replaceAll search match matchAll normalize')}`,
  code`(r = ${string}).${call('padStart padEnd repeat', modest)}`,
  code`(r = ${array}).${call('at concat fill flat includes indexOf lastIndexOf join keys values entries pop push shift unshift reverse slice splice toSpliced toReversed with toString sort')}`,
  code`(r = ${array}).${pick('map filter forEach some every find findIndex findLast findLastIndex flatMap reduce reduceRight sort toSorted')}(${callback}${pick(['', ', 0'])})`,
  code`(${number}).${call('toFixed toPrecision toExponential toString', value, 1)}`,
  code`Math.${call('abs ceil floor round trunc sign sqrt pow max min hypot')}`,
  code`Number.${call('isInteger isFinite isNaN isSafeInteger parseFloat')}`,
  code`Object.${call('keys values entries is hasOwn fromEntries')}`,
  code`Object.assign({}, ${list(value, 2)})`,
  code`Array.${call('from of isArray', value, 1)}`,
  code`JSON.stringify(${fc.oneof(value, array)}, ${fc.oneof(value, pick(['(k, v) => v ?? k']))}, ${pick([2, 11, -1, "'--'", 'null'])})`,
  code`JSON.parse(${value})`,
  call(
    'String Number Boolean Array parseInt parseFloat isNaN isFinite encodeURIComponent decodeURIComponent escape',
    modest,
  ),
  code`new Date(${list(value, 3, ', ', 1)})`,
  code`(r = new Date(1e12)).${call('setUTCMonth setHours setFullYear getDay toISOString toJSON')}`,
  code`(r = new Set(${array})).${call('add has delete keys entries', value, 1)}`,
  code`(r = new Map(${array}.map((x, i) => [x, i]))).${call('set get has delete values entries', value, 2)}`,
);

export const libraryProgram = code`${fc.constant(show)}var r, v; try { v = ${libraryCall} } catch (e) { v = e.name } show([v, r])`;

const { pattern } = fc.letrec((tie) => {
  const character = pick(
    'a b B k 1 . é 😀 \\d \\D \\s \\S \\w \\W \\n \\r \\. \\u00a0 [ab] [^a] [a-z] [^\\s] [^] [] [\\w-]',
  );
  const quantifier = pick(['', '', '*', '+', '?', '*?', '+?', '??', '{2}', '{0,2}', '{1,}']);
  const solid = code`${character}${tie('pattern')}`;
  const group = code`${pick('( (?: (')}${list(fc.oneof(solid, tie('pattern')), 2, '|', 1)})${quantifier}`;
  const part = fc.oneof(
    { maxDepth: 2 },
    fc.oneof({ weight: 5, arbitrary: code`${character}${quantifier}` }, pick('^ $ \\b \\B')),
    group,
    code`(${tie('pattern')}|${tie('pattern')})`,
  );
  return { pattern: list(part, 3, '') };
});

const subject = list(
  pick(['a', 'a', 'b', 'B', '1', ' ', '.', '\n', '\r\n', '\u00a0', '\u2028', 'É', '😀', '\u212a']),
  8,
  '',
);

export const regExpProgram = fc
  .tuple(pattern, fc.subarray([...'gimsuy']), subject)
  // With `u`, Node finds `\B` in the middle of a pair, which the standard does not allow.
  .filter(([source, flags, text]) => !(flags.includes('u') && source.includes('\\B') && text.includes('😀')))
  .map(
    ([source, flags, text]) => `
      const r = new RegExp(${JSON.stringify(source)}, '${flags.join('')}'), s = ${JSON.stringify(text)};
      const all = (m) => m && [m.index, [...m].map((part) => part ?? 0)];
      [all(r.exec(s)), r.lastIndex, r.test(s), r.lastIndex, s.search(r), s.split(r), all(s.match(r)),
        s.replace(r, '[$&|$1|$\`]'), s.replace(r, (...parts) => parts.length), r.global && [...s.matchAll(r)].map(all)]`,
  );

const tokens = `a b let of async x: if else for while do function var const new typeof in break continue throw try catch
  ( ) ( ) [ ] { } { } ; ; , . ?. ... => = += + - ++ / / /a/ /= * ? : ! 1 1. 'a' \`a\` \`\${ }\` // /* */`.split(/\s+/);

/** Mostly nonsense, with line breaks in awkward places. */
export const tokenSoup = list(
  fc.tuple(pick(tokens), pick([' ', ' ', '\n'])).map((parts) => parts.join('')),
  7,
  '',
);

import type * as ast from '../syntax/ast.ts';
import { toKey } from './convert.ts';
import { evaluate, evaluateNamed } from './expressions.ts';
import { advance, cursorOf, drain, end } from './iteration.ts';
import type { Cursor } from './objects.ts';
import { copyProperties, getProperty, setProperty } from './properties.ts';
import type { Run, Task } from './run.ts';
import type { Scope } from './scope.ts';
import type { Value } from './values.ts';
import { moveTo } from './variables.ts';

/** How a value gets into a variable: as its first, or by assignment. */
type Write = (run: Run, scope: Scope, name: string, value: Value) => void;

export function* bind(run: Run, scope: Scope, pattern: ast.Pattern, value: Value, write: Write): Task<void> {
  run.spend();
  switch (pattern.type) {
    case 'Identifier':
      return write(run, scope, pattern.name, value);
    case 'MemberExpression': {
      run.hold(value);
      const target = run.hold(yield* evaluate(run, scope, pattern.object));
      return setProperty(run, target, yield* toKey(run, yield* evaluate(run, scope, pattern.property)), value);
    }
    case 'AssignmentPattern': {
      const given = value === undefined ? yield* evaluateNamed(run, scope, pattern.right, pattern.left) : value;
      return yield* bind(run, scope, pattern.left, given, write);
    }
    case 'RestElement':
      return yield* bind(run, scope, pattern.argument, value, write);
    case 'ArrayPattern': {
      moveTo(run, scope, pattern);
      const cursor = cursorOf(run, value);
      for (const element of pattern.elements) yield* bindElement(run, scope, element, cursor, write);
      return;
    }
    case 'ObjectPattern':
      return yield* bindProperties(run, scope, pattern, run.hold(value), write);
  }
}

/** Takes the next item for one parameter or element, or all that are left for a `...rest`. */
export function* bindElement(
  run: Run,
  scope: Scope,
  pattern: ast.Pattern | null,
  cursor: Cursor,
  write: Write,
): Task<void> {
  const item = pattern?.type === 'RestElement' ? yield* drain(run, cursor) : advance(run, cursor);
  if (pattern) yield* bind(run, scope, pattern, item === end ? undefined : item, write);
}

function* bindProperties(run: Run, scope: Scope, pattern: ast.ObjectPattern, source: Value, write: Write): Task<void> {
  if (source === undefined || source === null) {
    moveTo(run, scope, pattern);
    throw run.error('TypeError', `Cannot destructure ${source}`);
  }
  const taken = new Set<string>();
  for (const property of pattern.properties) {
    if (property.type === 'RestElement') {
      const rest = run.object();
      yield* copyProperties(run, rest, source, taken);
      yield* bind(run, scope, property, rest, write);
    } else {
      const key = yield* toKey(run, yield* evaluate(run, scope, property.key));
      taken.add(String(key));
      yield* bind(run, scope, property.value, getProperty(run, source, key), write);
    }
  }
}

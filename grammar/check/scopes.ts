import type * as ast from '../syntax/ast.ts';

export interface Declaration {
  /** A 'parameter' is also that of a `catch`. */
  kind: 'var' | 'let' | 'const' | 'function' | 'parameter';
  /** The function that the name holds when its scope is entered. */
  hoisted?: ast.FunctionDeclaration;
}

/** The names that one function, block or loop head declares. */
export class StaticScope {
  readonly names = new Map<string, Declaration>();
  /** The `var` names that are written in this block and hoisted out of it. */
  #passing?: Set<string>;
  usesArguments = false;

  constructor(
    readonly kind: 'block' | 'body' | 'parameters' | 'catch',
    readonly parent?: StaticScope,
  ) {}

  /** The function body or program that takes this scope's `var` names. */
  get body(): StaticScope {
    return this.kind === 'body' || !this.parent ? this : this.parent.body;
  }

  resolves(name: string): boolean {
    return this.names.has(name) || this.parent?.resolves(name) === true;
  }

  /** Each of these returns false when the name is already taken. */
  declareLexical(name: string, declaration: Declaration): boolean {
    const earlier = this.names.get(name);
    const isSecondFunction = earlier?.kind === 'function' && declaration.kind === 'function';
    const hidesParameter =
      (this.parent?.kind === 'parameters' || this.parent?.kind === 'catch') && this.parent.names.has(name);
    this.names.set(name, declaration);
    return (!earlier || isSecondFunction) && !hidesParameter && !this.#passing?.has(name);
  }

  declareVar(name: string, hoisted?: ast.FunctionDeclaration): boolean {
    const earlier = this.names.get(name);
    if (earlier && earlier.kind !== 'var' && earlier.kind !== 'parameter') return false;
    if (this.kind !== 'body' && this.parent) {
      this.#passing ??= new Set();
      this.#passing.add(name);
      return this.parent.declareVar(name);
    }
    if (!earlier || hoisted) this.names.set(name, { kind: 'var', hoisted });
    return true;
  }

  /** A function declared in this block is also a `var` of the body around it, unless that would clash. */
  letsOut(name: string): boolean {
    for (let scope = this.parent; scope; scope = scope.parent) {
      const kind = scope.names.get(name)?.kind;
      if (kind === 'let' || kind === 'const') return false;
      if (scope.kind === 'body') return !scope.parent?.names.has(name);
    }
    return true;
  }
}

/** What the interpreter needs to know about a program's names. */
export interface Scopes {
  /** A function maps to its parameters, and the block that is its body to the rest of its names. */
  byNode: Map<ast.Node, StaticScope>;
  /** The functions declared in a block that are also seen after it. */
  escaping: Set<ast.FunctionDeclaration>;
  /** Each `.then`, `.catch` or `.finally` that follows a call and is no method of the program's own. */
  continuations: Set<ast.MemberExpression>;
}

/** The variables that a pattern declares or assigns. */
export function namesIn(pattern: ast.Pattern | ast.PatternProperty | null): ast.Identifier[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern];
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap(namesIn);
    case 'PatternProperty':
      return namesIn(pattern.value);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

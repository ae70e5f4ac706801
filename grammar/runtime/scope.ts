import type { CheckedProgram } from '../check/checker.ts';
import { bytesPerEntry, objectBytes, type Reach, Retained } from './heap.ts';
import type { Value } from './values.ts';

export interface Binding {
  value: Value;
  /** 'implicit' is a global made by assignment. 'own name' is a function expression's, which ignores assignment. */
  kind: 'var' | 'let' | 'const' | 'implicit' | 'own name';
  /** False for a `let` or `const` until its declaration has run. */
  ready: boolean;
}

const bytesPerToken = 80;

/** A program, which lives on in a session for as long as one of its functions does. */
export class Script extends Retained {
  constructor(readonly checked: CheckedProgram) {
    super();
  }

  weigh(): number {
    // Its text is there twice: as the source, and in the tree's literals.
    return this.checked.source.text.length * 2 + this.checked.tokenCount * bytesPerToken;
  }
}

/** What the scopes of one call, or of a program's top level, have in common. */
export interface Frame {
  script: Script;
  self: Value;
  /** The call's `arguments`, which its parameters keep alive even when the name is given to something else. */
  arguments?: Value;
  isTopLevel: boolean;
}

export class Variables extends Retained {
  readonly bindings = new Map<string, Binding>();

  constructor(readonly parent?: Variables) {
    super();
  }

  find(name: string): Binding | undefined {
    for (let scope: Variables | undefined = this; scope; scope = scope.parent) {
      const binding = scope.bindings.get(name);
      if (binding) return binding;
    }
    return undefined;
  }

  weigh(reach: Reach): number {
    reach(this.parent);
    let bytes = objectBytes;
    this.bindings.forEach(({ value }, name) => {
      reach(value);
      bytes += bytesPerEntry + name.length;
    });
    return bytes;
  }
}

export class Scope extends Variables {
  constructor(
    parent: Variables,
    readonly frame: Frame,
    /** Whether `var` names live here. Those of the top level live in the session's globals. */
    readonly isBody = false,
  ) {
    super(parent);
  }

  override weigh(reach: Reach): number {
    reach(this.frame.self);
    reach(this.frame.arguments);
    return super.weigh(reach);
  }
}

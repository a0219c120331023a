import type { Random } from "../random.ts";

/** As TableGen spells it. */
export type Type = string;

export const elementOf = (type: Type) => /^list<(.*)>$/.exec(type)?.[1];
export const widthOf = (type: Type) => Number(/^bits<(\d+)>$/.exec(type)?.[1] ?? 0);

/** Something that an expression can mention. */
export interface Term {
  readonly text: string;
  readonly type: Type;
  /** Fields mention only fields of a lower rank, which rules out cycles. */
  readonly rank?: number;
  /** A `bits` field that stays unset, as an instruction's operand does. Only slices of encodings mention it. */
  readonly isOperand?: boolean;
  /** Holds such slices, so nothing can compute with it. */
  readonly isEncoding?: boolean;
}

export interface Parameter extends Term {
  readonly hasDefault: boolean;
}

export interface Template {
  readonly name: string;
  readonly parameters: readonly Parameter[];
}

export interface Class extends Template {
  /** Itself too. */
  readonly ancestors: readonly string[];
  readonly fields: readonly Term[];
  /** `NAME` has no value in `Class<args>`, so such a class is only inherited from. */
  readonly usesName: boolean;
}

/** What the program has defined so far. */
export class World {
  readonly classes: Class[] = [];
  /** Classes outside the main hierarchy, for second parents and the tail of a `defm`. */
  readonly mixins: Class[] = [];
  readonly multiclasses: Template[] = [];
  readonly defs: Term[] = [];
  private count = 0;

  constructor(readonly random: Random) {}

  nextNumber() {
    return ++this.count;
  }

  fresh(prefix: string) {
    return `${prefix}${this.nextNumber()}`;
  }

  classNamed(name: Type) {
    return this.classes.find((each) => each.name === name);
  }

  defsOf(type: Type) {
    return this.defs.filter((def) => this.classNamed(def.type)?.ancestors.includes(type));
  }

  /** A type that has values by now. */
  type(depth = 2): Type {
    const { random } = this;
    if (depth > 0 && random.chance(22)) return `list<${this.type(depth - 1)}>`;
    if (this.defs.length > 0 && random.chance(15)) {
      const { ancestors } = this.classNamed(random.pick(this.defs).type)!;
      return random.pick(ancestors.filter((name) => this.classNamed(name)));
    }
    return random.pick(["int", "int", "string", "string", "bit", "dag", `bits<${random.pick([1, 2, 4, 4, 8])}>`]);
  }
}

import type { Pool } from "../../context/pool.ts";
import type { Clock } from "../history/clock.ts";
import type { TableClass } from "../records/record.ts";

export const enum TypeKind {
  /** The type of `?`, which the language calls untyped. */
  None,
  Bit,
  Bits,
  Int,
  String,
  Dag,
  List,
  Record,
}

interface TypeOf<K extends TypeKind, Element> {
  readonly id: number;
  readonly pool: TypePool;
  readonly kind: K;
  readonly text: string;
  readonly width: number;
  readonly element: Element;
  /** A record of this type derives from all of them. Sorted by name. */
  readonly classes: readonly TableClass[];
  list: ListType | undefined;
}

export type ListType = TypeOf<TypeKind.List, Type>;
export type Type = ListType | TypeOf<Exclude<TypeKind, TypeKind.List>, undefined>;

/** Uniques types, and knows how they relate. That depends on the clock, since a class can gain parents. */
export class TypePool implements Pool {
  readonly name = "Types";
  requests = 0;
  readonly none: Type;
  readonly bit: Type;
  readonly int: Type;
  readonly string: Type;
  readonly dag: Type;
  readonly anyRecord: Type;
  private readonly all: Type[] = [];
  private readonly byWidth = new Map<number, Type>();
  private readonly byClasses = new Map<string, Type>();

  constructor(readonly clock: Clock) {
    this.none = this.create(TypeKind.None, "?");
    this.bit = this.create(TypeKind.Bit, "bit");
    this.int = this.create(TypeKind.Int, "int");
    this.string = this.create(TypeKind.String, "string");
    this.dag = this.create(TypeKind.Dag, "dag");
    this.anyRecord = this.record([]);
    this.requests = this.size;
  }

  get size(): number {
    return this.all.length;
  }

  describe(start: number, end: number): string[] {
    return this.all.slice(start, end).map((type) => type.text);
  }

  /** Forgets the newest types, to which nothing may refer any more. */
  truncate(size: number): void {
    for (const type of this.all.splice(size)) {
      if (type.kind === TypeKind.List) type.element.list = undefined;
      else if (type.kind === TypeKind.Bits) this.byWidth.delete(type.width);
      else this.byClasses.delete(type.classes.map((each) => each.label).join(", "));
    }
  }

  owns(type: Type): boolean {
    return type.pool === this;
  }

  bits(width: number): Type {
    this.requests++;
    let type = this.byWidth.get(width);
    if (type === undefined) this.byWidth.set(width, (type = this.create(TypeKind.Bits, `bits<${width}>`, width | 0)));
    return type;
  }

  list(element: Type): ListType {
    this.requests++;
    return (element.list ??= this.create(TypeKind.List, `list<${element.text}>`, 0, element) as ListType);
  }

  record(classes: readonly TableClass[]): Type {
    this.requests++;
    const sorted = classes.toSorted((left, right) => (left.label < right.label ? -1 : left === right ? 0 : 1));
    const names = sorted.map((each) => each.label).join(", ");
    let type = this.byClasses.get(names);
    if (type === undefined) {
      type = this.create(TypeKind.Record, sorted.length === 1 ? names : `{${names}}`, 0, undefined, sorted);
      this.byClasses.set(names, type);
    }
    return type;
  }

  /** Whether one of `classes` is `base` or derives from it. */
  derives(classes: readonly TableClass[], base: TableClass): boolean {
    for (let index = 0; index < classes.length; index++) {
      if (classes[index] === base) return true;
      const since = classes[index].ancestors.get(base);
      if (since !== undefined && since <= this.clock.now) return true;
    }
    return false;
  }

  /** Whether a value of `type` can stand for `target` as it is. */
  isA(type: Type, target: Type): boolean {
    if (type === target) return true;
    if (type.kind === TypeKind.List) return target.kind === TypeKind.List && this.isA(type.element, target.element);
    if (type.kind !== TypeKind.Record || target.kind !== TypeKind.Record) return false;
    for (let index = 0; index < target.classes.length; index++) {
      if (!this.derives(type.classes, target.classes[index])) return false;
    }
    return true;
  }

  /** Whether some values of `type` can be cast to `target`. */
  converts(type: Type, target: Type): boolean {
    if (type === target) return true;
    switch (type.kind) {
      case TypeKind.Bit:
        return target.kind === TypeKind.Int || (target.kind === TypeKind.Bits && target.width === 1);
      case TypeKind.Bits:
        return target.kind === TypeKind.Int || (target.kind === TypeKind.Bit && type.width === 1);
      case TypeKind.Int:
        return target.kind === TypeKind.Bit || target.kind === TypeKind.Bits;
      case TypeKind.List:
        return target.kind === TypeKind.List && this.converts(type.element, target.element);
      default:
        return this.isA(type, target);
    }
  }

  /** A type for both. Where each converts to the other, the second wins. */
  unify(first: Type, second: Type): Type | undefined {
    if (first === second) return first;
    if (first.kind === TypeKind.Record && second.kind === TypeKind.Record) return this.commonClasses(first, second);
    if (this.converts(first, second)) return second;
    if (this.converts(second, first)) return first;
    if (first.kind !== TypeKind.List || second.kind !== TypeKind.List) return undefined;
    const element = this.unify(first.element, second.element);
    return element && this.list(element);
  }

  private commonClasses(first: Type, second: Type): Type {
    if (this.isA(second, first)) return first;
    const common: TableClass[] = [];
    const visit = (candidate: TableClass): void => {
      if (this.derives(second.classes, candidate)) common.push(candidate);
      else candidate.lineage.parents.forEach(visit);
    };
    first.classes.forEach(visit);
    return common.length === 1 ? common[0].type : this.record(common);
  }

  private create(kind: TypeKind, text: string, width = 0, element?: Type, classes: readonly TableClass[] = []): Type {
    const type = { id: this.all.length, pool: this, kind, text, width, element, classes, list: undefined } as Type;
    this.all.push(type);
    return type;
  }
}

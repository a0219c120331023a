import { NO_POSITION } from "../../context/sources.ts";
import { OPERATIONS } from "../kinds/dwarf.ts";
import type { Format, NodeKind } from "../kinds/kind.ts";
import type { Kinds } from "../kinds/kinds.ts";
import { ABSTRACT_KINDS, PIECES } from "../kinds/table.ts";
import type { FieldDeclaration, Parent } from "../../inspect/model.ts";

/** What the records of one class, or the nodes of one kind and standing, have in common. */
export interface Ancestry {
  readonly parents: readonly Parent<NodeClass, never>[];
  readonly superclasses: readonly NodeClass[];
}

export interface NodeClass extends Ancestry {
  readonly name: string;
  readonly kind: NodeKind | undefined;
}

/** The one field of a kind that holds a list. */
const LIST_FIELDS = { metadata: "operands", operations: "elements", values: "args", pieces: "text" };

/** Kinds as classes. `Distinct` and `Unreachable` are classes too, so that the tree counts them and `is:` finds them. */
export class NodeClasses {
  readonly byName = new Map<string, NodeClass>();
  private readonly ancestries = new Map<number, Ancestry>();
  private readonly layouts = new Map<NodeKind, readonly FieldDeclaration<NodeClass>[]>();
  private readonly distinct: NodeClass;
  private readonly unreachable: NodeClass;

  constructor(kinds: Kinds) {
    for (const [name, parent] of Object.entries(ABSTRACT_KINDS)) this.add(name, parent, undefined);
    this.distinct = this.add("Distinct", undefined, undefined);
    this.unreachable = this.add("Unreachable", undefined, undefined);
    for (const kind of kinds.all) {
      if (kind !== PIECES && !this.byName.has(kind.name)) this.add(kind.name, kind.parent, kind);
    }
  }

  ancestryOf(kind: NodeKind, isDistinct: boolean, isUnreachable: boolean): Ancestry {
    const key = kind.base.id * 4 + Number(isDistinct) * 2 + Number(isUnreachable);
    let ancestry = this.ancestries.get(key);
    if (!ancestry) {
      const parents = [this.byName.get(kind.name), isDistinct && this.distinct, isUnreachable && this.unreachable];
      this.ancestries.set(key, (ancestry = inherit(parents.filter((parent) => !!parent))));
    }
    return ancestry;
  }

  fieldsOf(kind: NodeKind): readonly FieldDeclaration<NodeClass>[] {
    let layout = this.layouts.get(kind);
    if (!layout) {
      const declaredIn = this.byName.get(kind.name);
      const names = kind.list === "operations" ? OPERATIONS : undefined;
      layout = kind.list
        ? [{ name: LIST_FIELDS[kind.list], type: "list", declaredIn, position: NO_POSITION, names }]
        : kind.fields.map((field) => ({
            name: field.name,
            type: typeOf(field),
            names: field.vocabulary,
            declaredIn: field.syntax === "unknown" ? undefined : declaredIn,
            position: NO_POSITION,
          }));
      this.layouts.set(kind, layout);
    }
    return layout;
  }

  private add(name: string, parentName: string | undefined, kind: NodeKind | undefined): NodeClass {
    const parent = this.byName.get(parentName ?? "");
    const added = { name, kind, ...inherit(parent ? [parent] : []) };
    this.byName.set(name, added);
    return added;
  }
}

export function inherit(parents: readonly NodeClass[]): Ancestry {
  return {
    parents: parents.map((parent) => ({ parent, arguments: [], position: NO_POSITION })),
    superclasses: [...new Set(parents.flatMap((parent) => [...parent.superclasses, parent]))],
  };
}

function typeOf({ syntax, max }: Format): string {
  if (syntax === "quantity" || syntax === "computed") return "int or metadata";
  if (syntax === "name") return max === 1 ? "bit" : "int";
  return syntax === "integer" ? "int" : syntax === "operands" ? "list" : syntax;
}

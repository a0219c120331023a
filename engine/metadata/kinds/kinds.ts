import { format, NodeKind } from "./kind.ts";
import { KNOWN_KINDS, TUPLE } from "./table.ts";

const UNKNOWN_FIELD = format("unknown");

/** The kinds of one context: LLVM's, and those that a file brings by naming others or by adding fields. */
export class Kinds {
  readonly all: NodeKind[] = [...KNOWN_KINDS];
  private readonly byName = new Map(KNOWN_KINDS.filter((kind) => kind !== TUPLE).map((kind) => [kind.name, kind]));
  private readonly extensions = new Map<string, NodeKind>();

  find(name: string): NodeKind | undefined {
    return this.byName.get(name);
  }

  addUnknown(name: string): NodeKind {
    const kind = new NodeKind(this.all.length, name, { parent: "MDNode" });
    this.all.push(kind);
    this.byName.set(name, kind);
    return kind;
  }

  /** The kind with these unknown fields after its own. */
  extend(base: NodeKind, names: readonly string[]): NodeKind {
    const signature = `${base.id} ${names.join(" ")}`;
    let kind = this.extensions.get(signature);
    if (!kind) {
      const fields = { ...base.options.fields, ...Object.fromEntries(names.map((name) => [name, UNKNOWN_FIELD])) };
      kind = new NodeKind(this.all.length, base.name, { ...base.options, fields }, base);
      this.all.push(kind);
      this.extensions.set(signature, kind);
    }
    return kind;
  }
}

/** An unknown kind may hold values without labels. They are its fields `#1`, `#2` and so on. */
export const UNLABELLED = "#";

import type { Position } from "../../context/sources.ts";
import type { Name } from "../values/names.ts";
import type { Type } from "../values/types.ts";
import type { TableClass } from "./record.ts";

export interface FieldDeclaration {
  readonly name: Name;
  readonly type: Type;
  /** Declared with `field`, which lets its value stay unresolved. */
  readonly mayStayOpen: boolean;
  /** None for a field of a def's own body. */
  readonly owner: TableClass | undefined;
  readonly position: Position;
  /** The layout that declaring it made. It is declared once, but a replay must find the same one. */
  endsLayout?: Layout;
}

/** How a parent's fields enter a layout. */
export interface Merge {
  readonly layout: Layout;
  /** For each of the parent's fields. */
  readonly slots: readonly number[];
}

/** Real records have fewer fields. With more, a search for each new one would make a load quadratic. */
const MOST_SEARCHED = 512;

/** The fields of a record, in order, without their values. Immutable, and shared by all records that are built alike. */
export class Layout {
  private slots: Map<Name, number> | undefined = undefined;
  private merges: Map<Layout, Merge> | undefined = undefined;
  /** Of the whole store, once that is long. */
  private index: Map<Name, number> | undefined = undefined;

  /** @param store Its first `size` entries are ours. The layout that first extends this one appends to it. */
  constructor(
    private readonly store: FieldDeclaration[] = [],
    readonly size = 0,
  ) {}

  field(slot: number): FieldDeclaration {
    return this.store[slot];
  }

  fields(): FieldDeclaration[] {
    return this.store.slice(0, this.size);
  }

  /** -1 if there is no such field. */
  slotOf(name: Name): number {
    if (!name.isField) return -1;
    // A layout keeps the slots of the one that it extends, so the last answer is mostly right again.
    if (name.lastSlot < this.size && this.store[name.lastSlot].name === name) return name.lastSlot;
    // Few of a layout's names are ever asked for, so an index of all would cost more than it saves.
    let slot = this.slots?.get(name);
    if (slot === undefined) (this.slots ??= new Map()).set(name, (slot = this.search(name)));
    if (slot >= 0) name.lastSlot = slot;
    return slot;
  }

  find(name: Name): FieldDeclaration | undefined {
    const slot = this.slotOf(name);
    return slot < 0 ? undefined : this.store[slot];
  }

  /** As `slotOf`, for a question that is asked once. */
  search(name: Name): number {
    if (this.size > MOST_SEARCHED) return this.lookUp(name);
    let slot = name.isField ? this.size - 1 : -1;
    while (slot >= 0 && this.store[slot].name !== name) slot--;
    return slot;
  }

  withField(field: FieldDeclaration): Layout {
    return (field.endsLayout ??= this.with([field]));
  }

  private lookUp(name: Name): number {
    const index = (this.index ??= new Map());
    while (index.size < this.size) index.set(this.store[index.size].name, index.size);
    const slot = index.get(name) ?? -1;
    return slot < this.size ? slot : -1;
  }

  private with(added: readonly FieldDeclaration[]): Layout {
    if (added.length === 0) return this;
    const store = this.size > 0 && this.store.length === this.size ? this.store : this.fields();
    for (const field of added) store.push(field);
    const layout = new Layout(store, store.length);
    if (store === this.store) layout.index = this.index;
    return layout;
  }

  merge(parent: Layout): Merge {
    let merge = this.merges?.get(parent);
    if (merge === undefined) {
      const added: FieldDeclaration[] = [];
      const slots = parent.fields().map((field) => {
        const slot = this.search(field.name);
        return slot >= 0 ? slot : this.size + added.push(field) - 1;
      });
      (this.merges ??= new Map()).set(parent, (merge = { layout: this.with(added), slots }));
    }
    return merge;
  }
}

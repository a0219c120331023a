import { dirname, join } from "node:path";
import { DiskReader } from "../../../engine/host/disk-reader.ts";
import type { TableGenContext } from "../../../engine/tablegen/index.ts";
import { printRecord } from "../../../engine/tablegen/print/records.ts";
import { nameOf } from "../../../engine/tablegen/print/values.ts";
import type { TableRecord } from "../../../engine/tablegen/records/record.ts";
import { EditedLoad, type Texts } from "../../engine/update/edited-load.ts";
import type { Root } from "../tablegen/roots.ts";
import { slipsIn, type Slip } from "./slips.ts";

/** A real root, loaded again and again with slips in the files of its own folder. */
export class SlippedRoot {
  readonly slips: readonly Slip[];
  readonly texts: Texts;
  private readonly load: EditedLoad;
  private readonly unbroken: ReadonlyMap<string, string>;
  private readonly printed = new WeakMap<object, string>();

  constructor({ tree, path, includeDirs }: Root) {
    const options = { includeDirs: includeDirs.map((folder) => join(tree, folder)) };
    this.load = new EditedLoad(join(tree, path), {}, options, new DiskReader());
    const own = this.context.sources.files.filter((file) => file.path.startsWith(dirname(join(tree, path))));
    this.texts = Object.fromEntries(own.map((file) => [file.path, file.text]));
    this.slips = Object.entries(this.texts).flatMap(([name, text]) => slipsIn(name, text));
    this.unbroken = new Map(this.context.defs.map((def) => [nameOf(def), this.print(def)]));
  }

  get context() {
    return this.load.database.context as TableGenContext;
  }

  textsWith(slips: readonly Slip[]) {
    const texts = { ...this.texts };
    for (const { path, start, end, text } of slips.toSorted((left, right) => right.start - left.start))
      texts[path] = texts[path].slice(0, start) + text + texts[path].slice(end);
    return texts;
  }

  /** Gives the errors. */
  make(...slips: Slip[]) {
    this.load.update(this.textsWith(slips));
    return this.context.diagnostics.all.filter(({ severity }) => severity === "error");
  }

  /** The named defs that were made, but not as the unbroken load makes them. */
  strangeDefs() {
    const { defs, failures } = this.context;
    return defs
      .filter((def) => !nameOf(def).includes("anonymous_") && !failures.unresolved.has(def))
      .filter((def) => this.unbroken.get(nameOf(def)) !== this.print(def))
      .map(nameOf);
  }

  /** The named defs of the unbroken load that are missing, and that no error is known to have cost. */
  unexplainedDefs() {
    const { defsByName, failures } = this.context;
    const names = [...this.unbroken.keys()].filter((name) => !name.includes("anonymous_"));
    return names.filter((name) => !defsByName.get(name) && !failures.causeOfMissing(name));
  }

  describe({ kind, path, start }: Slip) {
    return `${kind} at ${path}:${this.texts[path].slice(0, start).split("\n").length}`;
  }

  /** An update keeps the records that it need not make again. */
  private print(def: TableRecord) {
    const text =
      this.printed.get(def) ?? printRecord(def, this.context.clock.now).replace(/anonymous_\d+/g, "anonymous");
    this.printed.set(def, text);
    return text;
  }
}

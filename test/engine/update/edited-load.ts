import type { FileReader } from "../../../engine/context/context.ts";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { Database } from "../../../engine/inspect/database.ts";
import { updateTableGen, type TableGenContext, type TableGenOptions } from "../../../engine/tablegen/index.ts";
import { TableGenModel } from "../../../engine/tablegen/inspect/model.ts";
import { tableGen } from "../../../engine/tablegen/language.ts";
import { openTableGen } from "../open.ts";

/** One character for each byte. */
export type Texts = Record<string, string>;

/** A load that follows its files through edits. */
export class EditedLoad {
  database: Database;

  constructor(
    private readonly root: string,
    public files: Texts,
    private readonly options: Partial<TableGenOptions> = {},
    private readonly disk?: FileReader,
  ) {
    this.database = openTableGen(root, { ...this.optionsNow(), isUpdatable: true });
  }

  /** Gives the counts, or nothing if that took a fresh load. */
  update(files: Texts) {
    this.files = files;
    const context = this.database.context as TableGenContext;
    const counts = updateTableGen(context, this.root, this.optionsNow());
    this.database = counts
      ? new Database(tableGen, context, new TableGenModel(context))
      : openTableGen(this.root, { ...this.optionsNow(), isUpdatable: true });
    return counts;
  }

  /** Without any of what updates need. */
  fresh() {
    return openTableGen(this.root, this.optionsNow());
  }

  private optionsNow() {
    const bytes = Object.entries(this.files).map(([path, text]) => [path, Buffer.from(text, "latin1")]);
    return { ...this.options, reader: new MemoryReader(Object.fromEntries(bytes), this.disk) };
  }
}

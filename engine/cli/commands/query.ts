import { finish } from "../../inspect/database.ts";
import { forQuery } from "../../inspect/extras.ts";
import { parseQuery } from "../../inspect/query/parse.ts";
import { checkColumn, pathsIn } from "../../inspect/table/columns.ts";
import { exportDefs } from "../../inspect/table/export.ts";
import { EXPORT_FORMATS, type ExportFormat } from "../../inspect/table/formats.ts";
import { exportValueCounts } from "../../inspect/table/value-counts.ts";
import { UsageError, type Command } from "../../command.ts";
import { pointingAt } from "../query-faults.ts";

export const command: Command = {
  summary: "List the defs that match a query, with any fields as columns",
  operands: ["FILE|FOLDER", "QUERY"],
  takesDashedOperands: true,
  flags: [
    { name: "--columns", value: "A,B", help: "Fields or dotted paths to show; 'class' is the direct parents" },
    { name: "--format", value: "FORMAT", choices: EXPORT_FORMATS, help: "table (the default), csv or json" },
    { name: "--json", help: "The same as --format json" },
    { name: "--sort", value: "COLUMN", help: "Sort by a column instead of by name" },
    { name: "--descending", help: "Reverse the order" },
    { name: "--values", value: "COLUMN", help: "Count each distinct value of a column instead of listing defs" },
    { name: "--hide-anonymous", help: "Leave out anonymous defs" },
    { name: "--hide-foreign", help: "Leave out defs made outside FOLDER, or the root's" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `Terms are joined by spaces (and) or 'or', with '-' for not and parentheses.
  vaddps  /^VADD.*kz$/       part of the name in any case; a regular expression
  is:Instruction             defs of a class; is:anonymous for anonymous defs
  Size>4  OpEnc.Value!=0     a field's value, following references at each dot
  mayLoad=?  has:Latency     a field that is unset; defs that have a field
  Predicates:HasVLX          a field that holds a def or "text", at any depth
  Inst{31-24}=0x91           some bits of a field
  Implies*:FeatureSVE        a step taken any number of times, none included
  uses:GR32                  defs that refer to a def
  file:X86InstrSSE.td        defs whose origin passes through a file

A folder stands for all its roots. A def that several share is listed once.

Examples:
  tdscope query X86.td 'is:Instruction vaddps' --columns Opcode,Predicates
  tdscope query mlir/include/mlir 'is:Op hasFolder=1' --columns opName`,

  async run({ operands: [file, query], has, value, values, load, isFolder, openProject, out }) {
    const columns = values("--columns").flatMap(pathsIn);
    const [sorted, counted] = [value("--sort"), value("--values")];
    if (counted !== undefined && (columns.length > 0 || sorted !== undefined || has("--descending"))) {
      throw new UsageError("--values lists values, not defs, so it goes with neither --columns nor an order");
    }
    // Before the load, which may take seconds. Only the database can tell where some values after `=` end.
    if (!query.includes("=")) pointingAt(query, () => parseQuery(query));
    const view = {
      query,
      hideAnonymous: has("--hide-anonymous"),
      hideForeign: has("--hide-foreign"),
      sort: { column: sorted, descending: has("--descending") },
    };
    const format = (value("--format") ?? (has("--json") ? "json" : "table")) as ExportFormat;
    if (has("--json") && format !== "json") throw new UsageError(`--json does not go with --format ${format}`);
    if (isFolder(file)) {
      const { queryFolder } = await import("../query-folder.ts");
      return out.write(await queryFolder(await openProject(file), { ...view, columns, counted }, format));
    }
    const database = finish(forQuery((await load(file)).database, query));
    for (const path of [...columns, sorted, counted]) {
      if (path !== undefined) pointingAt(path, () => finish(checkColumn(database, path)));
    }
    const work =
      counted === undefined
        ? exportDefs(database, view, columns, format)
        : exportValueCounts(database, view, counted, format);
    out.write(pointingAt(query, () => finish(work)));
  },
};

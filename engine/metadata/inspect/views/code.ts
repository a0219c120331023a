import { quote } from "../../../inspect/query/syntax.ts";
import type { FactSection, View } from "../../../inspect/views/view.ts";
import type { Holder } from "../../graph/sites.ts";
import { NO_NODE, nodeOf } from "../../operand.ts";
import { asInSource } from "../debug/words.ts";
import { isOfModule, metadataModel, type AnyRecord, type MetadataModel } from "../model.ts";
import { DBG, isDebugRecord, nodeIn, type Line } from "../module/code.ts";
import { isLine } from "../module/records.ts";
import { declarationSection, nodeFact, positionSection, sourceOf } from "./facts.ts";

const TITLE = "In source";
const MOST_LINES = 100;
const NODE_KINDS = ["DILocation", "DISubprogram", "DIGlobalVariableExpression", "DILabel"];

/** Where a function, a global, a line of code or its location is in the program's source. */
export const codeView: View<AnyRecord> = {
  titleFor(database, record) {
    const { info, module } = metadataModel(database);
    if ("node" in record) return NODE_KINDS.some((kind) => info.is(record.node, kind)) ? TITLE : undefined;
    if (!isOfModule(record)) return undefined;
    if (isLine(record)) return info.is(module.code.locationOf(record), "DILocation") ? TITLE : undefined;
    return info.is(module.subprogramOf(record), "MDNode") ? TITLE : undefined;
  },

  // eslint-disable-next-line require-yield
  *sections(database, record) {
    const model = metadataModel(database);
    if ("node" in record) return [declarationSection(model, record.node), positionSection(model, record.node)];
    if (!isOfModule(record)) return [];
    return isLine(record) ? lineSections(model, record) : holderSections(model, record);
  },
};

function lineSections(model: MetadataModel, line: Line): FactSection[] {
  const { code } = model.module;
  const variable = isDebugRecord(line) ? nodeIn(code.operandsOf(line).variable) : NO_NODE;
  const declared = asInSource(model.info, variable);
  const facts = declared === undefined ? [] : [nodeFact(model, variable, declared)];
  return [{ title: "Variable", facts }, positionSection(model, code.locationOf(line))];
}

function holderSections(model: MetadataModel, holder: Holder): FactSection[] {
  const { module, info } = model;
  const { code } = module;
  const own = module
    .ownSites(holder)
    .flatMap((site) => (site.role === DBG ? declarationSection(model, nodeOf(code.held(site))) : []));
  const lines = module.linesOf(holder);
  const listed = (
    title: string,
    query: string,
    some: readonly Line[],
    describe: (line: Line) => string,
  ): FactSection => ({
    title,
    count: some.length,
    query: `${query} function=${quote(model.nameOf(holder))}`,
    facts: some.slice(0, MOST_LINES).map((line) => ({
      text: [describe(line)],
      note: [{ kind: "def", name: model.nameOf(line) }],
      source: sourceOf(model, line),
    })),
  });
  const unlocated = lines.filter((line) => !isDebugRecord(line) && code.locationOf(line) === NO_NODE);
  const killed = lines.filter((line) => isDebugRecord(line) && code.isKill(code.operandsOf(line)));
  return [
    ...own,
    listed("Instructions without !dbg", "is:Instruction -has:dbg", unlocated, (line) => module.labelOf(line)),
    listed(
      "Debug records that say poison",
      "is:DebugRecord isPoison=1",
      killed,
      (line) => asInSource(info, nodeIn(code.operandsOf(line).variable)) ?? module.labelOf(line),
    ),
  ];
}

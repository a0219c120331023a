import { toDisplay } from "../../../context/bytes.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import type { Fact, FactSection, View } from "../../../inspect/views/view.ts";
import { NO_NODE, type NodeId } from "../../operand.ts";
import { whereInSource } from "../debug/words.ts";
import { metadataModel, type AnyRecord, type MetadataModel } from "../model.ts";
import { isDebugRecord, nodeIn, type Line } from "../module/code.ts";
import { isLine } from "../module/records.ts";
import { passTimeline } from "../passes/timeline.ts";
import { sitesByNode } from "../uses.ts";
import { declarationSection, sourceOf } from "./facts.ts";
import { contentSections } from "./types.ts";

const MOST_RECORDS = 200;

export const variableView: View<AnyRecord> = {
  titleFor: (database, record) =>
    "node" in record && metadataModel(database).info.is(record.node, "DIVariable") ? "Variable" : undefined,

  *sections(database, record) {
    const model = metadataModel(database);
    const node = "node" in record ? record.node : NO_NODE;
    const local = model.info.is(node, "DILocalVariable")
      ? [yield* passesSection(database, node), recordsSection(database, node)]
      : [];
    return [declarationSection(model, node), ...local, ...contentSections(model, model.info.node(node, "type"))];
  },
};

function recordsSection(database: Database, variable: NodeId): FactSection {
  const model = metadataModel(database);
  const sites = database.index(sitesByNode).of(variable);
  const records = Array.from(sites.subarray(0, MOST_RECORDS), (index) =>
    model.module.recordAt(model.context.sites.at(index).start),
  );
  const facts = records.flatMap((record) =>
    record && isLine(record) && isDebugRecord(record) ? valueFact(model, record) : [],
  );
  const query = `is:DebugRecord variable=${model.context.survey.nameOf(variable)}`;
  if (facts.length > 0)
    return {
      title: "Debug records",
      facts,
      query,
      count: Math.max(facts.length, sites.length > MOST_RECORDS ? sites.length : 0),
    };
  return {
    title: "Debug records",
    count: 0,
    facts: [{ text: ["None, so a debugger has no value for it."], isWarning: true }],
  };
}

function valueFact(model: MetadataModel, record: Line): Fact {
  const { module, printer, info } = model;
  const operands = module.code.operandsOf(record);
  const [value, expression] = [operands.value, operands.expression].map((each) =>
    toDisplay(typeof each === "number" ? printer.operand(each) : (each ?? "")),
  );
  return {
    label: record.opcode.replace("#dbg_", ""),
    text: [
      { style: module.code.isKill(operands) ? "unset" : "variable", text: value },
      expression === "!DIExpression()" ? "" : ` ${expression}`,
    ],
    note: [{ kind: "def", name: model.nameOf(record) }, ` ${whereInSource(info, nodeIn(operands.location)) ?? ""}`],
    source: sourceOf(model, record),
  };
}

/** In a log, what each pass did to it. */
function* passesSection(database: Database, variable: NodeId): Work<FactSection> {
  const { info, context } = metadataModel(database);
  const title = "Passes that changed it";
  if (!context.log) return { title, facts: [] };
  const { rows } = yield* database.slowIndex(passTimeline);
  const own = JSON.stringify([info.text(variable), info.position(variable), info.text(info.subprogramOf(variable))]);
  const facts = rows.flatMap(({ number, pass, losses }) =>
    (losses?.variables ?? [])
      .filter(({ name, declared, subprogram }) => JSON.stringify([name, declared, subprogram]) === own)
      .map((event): Fact => ({
        label: `${number}. ${pass}`,
        text: [`${event.function}: ${event.text}`],
        wraps: true,
        isWarning: event.isLoss || undefined,
      })),
  );
  const isWhole = rows.every(({ losses, kind }) => losses !== undefined || kind === "machine code");
  const none = {
    text: [isWhole ? "No pass of this log takes its value away." : "None of the dumps that could be compared."],
  };
  return { title, facts: facts.length > 0 ? facts : [none], count: facts.length };
}

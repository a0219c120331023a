import { createHash } from "node:crypto";
import { SnapshotBuilder, type Family, type Snapshot } from "../../../inspect/compare/snapshot.ts";
import type { Work } from "../../../inspect/database.ts";
import { inSteps, stage } from "../../../inspect/query/steps.ts";
import type { MetadataContext } from "../../context.ts";
import { DISTINCT, NO_NUMBER } from "../../graph/nodes.ts";
import type { NodeId } from "../../operand.ts";
import { NodePrinter } from "../../print/node.ts";
import { lazyLabeller } from "../labels.ts";
import { ModuleWriter } from "./module-writer.ts";
import { OperandWriter } from "./operand-writer.ts";

export type NodeHead = Pick<Family, "classes" | "fields">;

/** The nodes, and the module that they are attached to. */
export function* snapshotMetadata(context: MetadataContext, headOf: (node: NodeId) => NodeHead): Work<Snapshot> {
  const printer = new NodePrinter(context);
  const { survey } = context;
  const { nodes } = context.graph;
  const builder = new SnapshotBuilder();
  const operands = new OperandWriter(context, builder);
  const labelOf = lazyLabeller(context, printer);
  const families: number[] = [];

  const add = (node: NodeId, isUnlisted: boolean): void => {
    const kind = nodes.kindOf(node);
    const isReachable = survey.isReachable(node);
    const key = kind.id * 8 + Number(nodes.state[node] === DISTINCT) * 4 + Number(isReachable) * 2 + Number(isUnlisted);
    const family = (families[key] ??= builder.family({
      kind: "def",
      identity: "content",
      stem: kind.name,
      prefix: "!",
      isUnlisted,
      ...headOf(node),
    }));
    const name = nodes.number[node] === NO_NUMBER ? survey.nameOf(node) : nodes.number[node] >>> 0;
    builder.record(family, name, { handle: operands.handleOf(node), label: labelOf(node) });
    operands.addCells(node);
  };

  const listed = survey.live;
  const addListed = (index: number): void => {
    // Such a node is a part of the text that has it.
    if (!printer.isInline(listed[index]) || !survey.isReachable(listed[index])) add(listed[index], false);
  };
  yield* stage(0, 0.5, inSteps(listed.length, 8_192, addListed));
  yield* stage(0.5, 1, new ModuleWriter(context, builder, operands).write());
  // The list grows meanwhile. After an error it may have a node that was never defined.
  const { mentioned } = operands;
  for (let at = 0; at < mentioned.length; at++) {
    if (!builder.hasRecord(operands.handleOf(mentioned.data[at]))) add(mentioned.data[at], true);
  }
  operands.addUndefinedNames();
  addUnread(context, builder);
  return builder.finish(false);
}

/** What the file has beside the module is compared as it is written, or two files that differ could seem the same. */
function addUnread({ log, module, sources }: MetadataContext, builder: SnapshotBuilder): void {
  const add = (name: string, text: string): void => {
    builder.record(
      builder.family({ kind: "module", identity: "name", fields: [{ name: "text", type: "" }] }),
      name,
      {},
    );
    builder.cells.push(builder.value(text));
  };
  if (module.start > 0) add("machine code", sources.files[0].text.slice(module.text.length).replace(/\r\n/g, "\n"));
  if (!log || log.isChosen) return;
  const hash = createHash("sha256");
  for (const dump of log.all.dumps)
    if (dump !== log.dump) hash.update(log.all.textOf(dump).replace(/\r\n/g, "\n"), "latin1");
  add("other dumps", `SHA-256 ${hash.digest("hex")}`);
}

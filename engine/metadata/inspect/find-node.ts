import { didYouMean } from "../../context/near-names.ts";
import { NO_NODE, type NodeId } from "../operand.ts";
import type { RecordRef } from "../../inspect/browse/record-ref.ts";
import { locate, type SourceLocation } from "../../inspect/location.ts";
import { QuestionError } from "../../inspect/question.ts";
import type { MetadataModel } from "./model.ts";

/** The node as it was defined, which may have merged since. A shell may have eaten the `!`, so `42` will do. */
export function findNode(model: MetadataModel, written: string): NodeId {
  const name = /^\d+$/.test(written) ? `!${written}` : written;
  const node = model.context.survey.find(name);
  if (node !== NO_NODE) return node;
  if (model.findDef(name)) throw new QuestionError(`'${name}' is no metadata node`);
  const names = [...model.defs, ...model.module.named].map((def) => model.nameOf(def));
  const advice = didYouMean(name, names) || "; nodes are named by their numbers, as in '!42'";
  throw new QuestionError(`there is no node named '${name}'${advice}`);
}

export function findSurvivor(model: MetadataModel, name: string): NodeId {
  return model.context.graph.nodes.survivorOf(findNode(model, name));
}

/** By its name alone, for use in a sentence. */
export function nodeLink({ context }: MetadataModel, node: NodeId): RecordRef {
  return { kind: "def", name: context.survey.nameOf(node) };
}

export function locateNode({ context }: MetadataModel, node: NodeId): SourceLocation | undefined {
  const { start, end } = context.graph.nodes;
  return locate(context.sources, start[node], end[node]);
}

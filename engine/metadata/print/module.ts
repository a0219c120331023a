import type { ByteString } from "../../context/bytes.ts";
import type { Position } from "../../context/sources.ts";
import type { MetadataContext } from "../context.ts";
import { NO_NUMBER } from "../graph/nodes.ts";
import { NO_NODE, type NodeId } from "../operand.ts";
import { NodePrinter } from "./node.ts";

const CHUNK_BYTES = 1 << 16;
const REST_OF_LINE = /[ \t]*(?:;[^\r\n]*)?\r?\n/y;

/**
 * Prints the module as it was written, with each reference naming the node that survived. The definitions move to the
 * end: each reachable node once, under a number, and no others.
 */
export function printModule(context: MetadataContext, write: (chunk: ByteString) => void): void {
  const file = context.module;
  const { sites, survey } = context;
  const { nodes } = context.graph;
  const printer = new NodePrinter(context);
  let chunk = "";
  let endsLine = true;
  const emit = (text: ByteString): void => {
    if (text === "") return;
    endsLine = text.endsWith("\n");
    chunk += text;
    if (chunk.length < CHUNK_BYTES) return;
    write(chunk);
    chunk = "";
  };

  // A dump starts with an empty line for each line of the log above it.
  let copied = context.log ? context.log.all.lineOf(context.log.dump) - 1 : file.start;
  const replace = (start: Position, end: Position, text: ByteString): void => {
    emit(file.text.slice(copied, start - file.base));
    emit(text);
    copied = end - file.base;
  };

  let next: NodeId = NO_NODE + 1;
  const dropDefinitionsBefore = (position: Position): void => {
    for (; next < nodes.size; next++) {
      if (nodes.number[next] === NO_NUMBER || nodes.isStandIn(next)) continue;
      if (nodes.start[next] > position) return;
      replace(nodes.start[next], nodes.end[next], "");
      REST_OF_LINE.lastIndex = copied;
      if (endsLine && REST_OF_LINE.test(file.text)) copied = REST_OF_LINE.lastIndex;
    }
  };

  for (let index = 0; index < sites.length; index++) {
    const { slot, start, end } = sites.at(index);
    dropDefinitionsBefore(start);
    replace(start, end, printer.operand(nodes.held[slot]));
  }
  dropDefinitionsBefore(Infinity);
  emit(file.text.slice(copied));
  if (!endsLine) emit("\n");
  for (const node of survey.live) {
    if (survey.isReachable(node) && !printer.isInline(node)) emit(`${printer.definition(node)}\n`);
  }
  if (chunk !== "") write(chunk);
}

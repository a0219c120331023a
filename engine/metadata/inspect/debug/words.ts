// Debug information in the terms of the program's source.
import { baseName } from "../../../inspect/text.ts";
import { NO_NODE, type NodeId } from "../../operand.ts";
import { declaration, keywordOf, qualifiedName } from "./c-types.ts";
import type { DebugInfo } from "./info.ts";

const MOST_FRAMES = 3;

/** A type, variable, member or function as it would be declared. Nothing for any other node. */
export function asInSource(info: DebugInfo, node: NodeId): string | undefined {
  const name = info.text(node);
  const tag = info.tag(node);
  const base = info.node(node, "baseType");
  if (info.is(node, "DIGlobalVariableExpression")) {
    const variable = info.node(node, "var");
    return info.is(variable, "DIVariable") ? asInSource(info, variable) : undefined;
  }
  if (info.is(node, "DIVariable") || info.is(node, "DISubprogram"))
    return declaration(info, info.node(node, "type"), name && qualifiedName(info, node));
  if (info.is(node, "DILabel")) return `${name}:`;
  if (!info.is(node, "DIType")) return undefined;
  if (tag === "typedef") return `typedef ${declaration(info, base, qualifiedName(info, node))}`;
  if (tag === "member" || tag === "variable") {
    const width = info.hasFlag(node, "DIFlagBitField") ? ` : ${info.number(node, "size") ?? 0}` : "";
    return `${info.hasFlag(node, "DIFlagStaticMember") ? "static " : ""}${declaration(info, base, name)}${width}`;
  }
  const keyword = name && keywordOf(info, node);
  return `${keyword ? `${keyword} ` : ""}${declaration(info, node)}`;
}

/** `a.c:2:30 in square, inlined at a.c:5:7`. Of a long chain, the ends. */
export function whereInSource(info: DebugInfo, location: NodeId): string | undefined {
  const frames = info.frames(location);
  const places = frames.map((frame, index) => {
    const subprogram = index < frames.length - 1 ? info.subprogramOf(frame) : NO_NODE;
    const place = baseName(info.position(frame)).replace(/:0$/, ", no line");
    return subprogram === NO_NODE
      ? place
      : `${place} in ${info.text(subprogram) || info.text(subprogram, "linkageName")}`;
  });
  if (places.length > MOST_FRAMES)
    return `${places[0]}, inlined through ${places.length - 2} more calls at ${places.at(-1)}`;
  return places.length > 0 ? places.join(", inlined at ") : undefined;
}

import { NO_NODE, type NodeId } from "../../operand.ts";
import { underlying } from "./c-types.ts";
import type { DebugInfo } from "./info.ts";

/** In bits. One without a `member` is a hole. */
export interface Part {
  readonly member: NodeId | undefined;
  readonly offset: number;
  readonly size: number | undefined;
}

export interface Layout {
  /** By offset. */
  readonly parts: readonly Part[];
  /** Virtual bases, variants, and members whose offset is an expression. They may fill what looks like a hole. */
  readonly unplaced: readonly NodeId[];
}

/** Nothing for what is only declared, or is known only at run time. */
export function sizeOf(info: DebugInfo, node: NodeId): number | undefined {
  const own = info.number(node, "size");
  if (own || info.node(node, "size") !== NO_NODE) return own;
  const type = underlying(info, node);
  if (type === NO_NODE || info.node(type, "size") !== NO_NODE) return undefined;
  const size = info.number(type, "size");
  const isSized = info.is(type, "DICompositeType") && !info.hasFlag(type, "DIFlagFwdDecl");
  return size || (isSized ? 0 : undefined);
}

export function layoutOf(info: DebugInfo, type: NodeId): Layout {
  const members = info.items(type, "elements").filter((each) => {
    const tag = info.tag(each);
    return (
      tag === "inheritance" || tag === "variant_part" || (tag === "member" && !info.hasFlag(each, "DIFlagStaticMember"))
    );
  });
  const isPlaced = (member: NodeId): boolean =>
    info.tag(member) !== "variant_part" &&
    !info.hasFlag(member, "DIFlagVirtual") &&
    info.node(member, "offset") === NO_NODE;
  const unplaced = members.filter((member) => !isPlaced(member));
  const placed = members
    .filter(isPlaced)
    .map((member) => ({ member, offset: info.number(member, "offset") ?? 0, size: sizeOf(info, member) }))
    .sort((left, right) => left.offset - right.offset);
  const hidesParts = unplaced.some((member) => info.tag(member) !== "inheritance");
  const parts: Part[] = [];
  /** Nothing after a member whose size is not known. */
  let end: number | undefined = 0;
  const holeUpTo = (offset: number): void => {
    if (end !== undefined && offset > end && !hidesParts)
      parts.push({ member: undefined, offset: end, size: offset - end });
  };
  for (const part of placed) {
    holeUpTo(part.offset);
    parts.push(part);
    end = part.size === undefined ? undefined : Math.max(end ?? 0, part.offset + part.size);
  }
  if (!hasVirtualBase(info, type)) holeUpTo(sizeOf(info, type) ?? 0);
  return { parts, unplaced };
}

/** Such a base comes after all the rest, also when it is a base's base. */
function hasVirtualBase(info: DebugInfo, type: NodeId): boolean {
  const types = new Set([type]);
  for (const each of types) {
    for (const base of info.items(each, "elements").filter((member) => info.tag(member) === "inheritance")) {
      if (info.hasFlag(base, "DIFlagVirtual")) return true;
      types.add(underlying(info, base));
    }
  }
  return false;
}

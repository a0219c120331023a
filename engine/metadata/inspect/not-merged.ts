// Why two nodes that look alike are two.
import { toDisplay } from "../../context/bytes.ts";
import type { ValueText } from "../../inspect/browse/value-text.ts";
import type { Database } from "../../inspect/database.ts";
import { shortened } from "../../inspect/text.ts";
import * as events from "../graph/history.ts";
import { NO_NODE, nodeOf, NULL, type NodeId } from "../operand.ts";
import { findSurvivor, nodeLink } from "./find-node.ts";
import { metadataModel, type MetadataModel } from "./model.ts";
import { timeline } from "./timeline.ts";

const VALUE_LENGTH = 80;

export type Reason = "merged" | "kind" | "distinct" | "no-identifier" | "equal-cycles" | "operand" | "undefined";

export interface NotMerged {
  readonly reason: Reason;
  /** The fields and indexes that lead from the two nodes to the pair that the reason is about, or to its operand. */
  readonly path: readonly string[];
  readonly nodes: readonly [string, string];
  readonly text: ValueText;
}

interface Pair {
  readonly left: NodeId;
  readonly right: NodeId;
  readonly outer?: Pair;
  readonly step?: string;
}

/** An operand in which a pair differs. If it holds two nodes, those may yet be alike. */
interface Difference {
  readonly step: string;
  readonly values: readonly [string, string];
  readonly inner?: Pair;
}

export function whyNotMerged(database: Database, { left, right }: { left: string; right: string }): NotMerged {
  const model = metadataModel(database);
  return new Comparer(database, model).explain({ left: findSurvivor(model, left), right: findSurvivor(model, right) });
}

class Comparer {
  constructor(
    private readonly database: Database,
    private readonly model: MetadataModel,
  ) {}

  /** Goes down both graphs in step, nearest first. If no pair has a reason of its own, only cycles keep them apart. */
  explain(top: Pair): NotMerged {
    if (top.left === top.right)
      return this.verdict(top, "merged", ["They are merged: both are ", this.link(top.left), "."]);
    const pairs = new Map([[`${top.left} ${top.right}`, top]]);
    for (const pair of pairs.values()) {
      const own = this.ownReason(pair);
      if (own) return own;
      for (const { inner } of this.differences(pair)) {
        const key = `${inner?.left} ${inner?.right}`;
        if (inner && !pairs.has(key)) pairs.set(key, inner);
      }
    }
    const type = [...pairs.values()].find((pair) => this.lacksIdentifier(pair.left) && this.holdsOwnMembers(pair.left));
    const cycles = "are equal but for cycles that lead back to themselves, and uniquing does not compare cycles";
    if (!type) return this.verdict(top, "equal-cycles", [...this.both(top), ` ${cycles}.`]);
    const advice =
      "They have no identifier, by which types that hold their own members are merged when modules are linked.";
    return this.verdict(type, "no-identifier", [...this.both(type), ` ${cycles}. ${advice}`]);
  }

  private ownReason(pair: Pair): NotMerged | undefined {
    const { info, context } = this.model;
    const { nodes } = context.graph;
    const { left, right } = pair;
    const missing = [left, right].find((node) => !nodes.isLive(node));
    if (missing !== undefined) return this.verdict(pair, "undefined", [this.link(missing), " is never defined."]);
    const [leftKind, rightKind] = [left, right].map((node) => nodes.kindOf(node).name);
    if (leftKind !== rightKind)
      return this.verdict(pair, "kind", [
        this.link(left),
        ` is a ${leftKind}, and `,
        this.link(right),
        ` a ${rightKind}.`,
      ]);
    const difference = this.differences(pair).find(({ inner }) => !inner);
    const differs =
      difference && `${difference.step} is ${difference.values[0]} in one and ${difference.values[1]} in the other`;
    if (info.isDistinct(left) || info.isDistinct(right)) {
      const besides = differs ? ` Besides, ${differs}.` : this.linkingAdvice(pair);
      return this.verdict(pair, "distinct", [
        ...this.distinctness(pair),
        ` A distinct node merges with no other.${besides}`,
      ]);
    }
    if (!difference) return undefined;
    if (!this.wouldMergeWithIdentifier(pair))
      return this.verdict(pair, "operand", [...this.both(pair), ` differ: ${differs}.`], difference.step);
    const scope = this.link(info.node(left, "scope"));
    const text = [
      ...this.both(pair),
      ` differ: ${differs}. That counts because their scope `,
      scope,
      " has no identifier.",
    ];
    return this.verdict(pair, "no-identifier", text, difference.step);
  }

  /** Of the operands that make the key, in their order. */
  private differences(pair: Pair): Difference[] {
    const { printer, context } = this.model;
    const { nodes } = context.graph;
    const [kind, otherKind] = [nodes.kindOf(pair.left), nodes.kindOf(pair.right)];
    const [left, right] = [nodes.operandsOf(pair.left), nodes.operandsOf(pair.right)];
    const spell = (text: string): string => shortened(toDisplay(text), VALUE_LENGTH);
    if (kind !== otherKind) {
      const [own, other] = [kind, otherKind].map(({ fields }) =>
        fields.slice(kind.base.fields.length).map(({ name }) => name),
      );
      return [{ step: "the list of unknown fields", values: [`{${own.join(", ")}}`, `{${other.join(", ")}}`] }];
    }
    if (kind.list === "operations")
      return [{ step: "elements", values: [spell(printer.body(pair.left)), spell(printer.body(pair.right))] }];
    if (left.length !== right.length)
      return [
        {
          step: "the number of operands",
          values: [`${left.length - kind.fields.length}`, `${right.length - kind.fields.length}`],
        },
      ];
    const isOdr = [pair.left, pair.right].every((node) => context.graph.isOdrMember(node));
    return ((isOdr ? kind.odrKey : kind.key) ?? [...left.keys()]).flatMap((index): Difference[] => {
      if (left[index] === right[index]) return [];
      const field = kind.fields.at(index);
      const step = field?.name ?? `operands[${index - kind.fields.length}]`;
      const [one, other] = [left[index], right[index]].map((value) => spell(printer.operand(value, field)));
      const inner = { left: nodeOf(left[index]), right: nodeOf(right[index]), outer: pair, step };
      return [{ step, values: [one, other], ...(inner.left !== NO_NODE && inner.right !== NO_NODE && { inner }) }];
    });
  }

  private distinctness({ left, right }: Pair): ValueText {
    const { info, context } = this.model;
    const how = (node: NodeId): string => {
      const types = Array.from(
        this.database.index(timeline).events.of(node),
        (index) => context.graph.history.at(index).type,
      );
      if (types.includes(events.HOLDS_ITSELF)) return " became distinct, because it holds itself.";
      return types.includes(events.COLLIDED)
        ? " became distinct, because it met its twin when it was already resolved."
        : " is written distinct.";
    };
    const distinct = [left, right].filter((node) => info.isDistinct(node));
    return distinct.flatMap((node, index) => [index > 0 ? " " : "", this.link(node), how(node)]);
  }

  private linkingAdvice({ left, right }: Pair): string {
    if (!this.model.info.is(left, "DICompositeType")) return "";
    if (!this.lacksIdentifier(left))
      return " Their identifier is the same, which joins them only when modules are linked.";
    return this.lacksIdentifier(right) ? " They have no identifier either, so linking does not join them." : "";
  }

  /** By the ODR rule, in which only a few of a member's fields count. */
  private wouldMergeWithIdentifier({ left, right }: Pair): boolean {
    const { info, context } = this.model;
    const { nodes } = context.graph;
    const isMember = info.tag(left) === "member" && info.text(left) !== "";
    const isMethod = info.text(left, "linkageName") !== "" && !info.hasFlag(left, "DISPFlagDefinition");
    const hasSameKey = nodes
      .kindOf(left)
      .odrKey?.every((index) => nodes.operandsOf(left)[index] === nodes.operandsOf(right)[index]);
    return (isMember || isMethod) && hasSameKey === true && this.lacksIdentifier(info.node(left, "scope"));
  }

  private lacksIdentifier(node: NodeId): boolean {
    return (
      this.model.info.is(node, "DICompositeType") && this.model.context.graph.nodes.field(node, "identifier") === NULL
    );
  }

  private holdsOwnMembers(type: NodeId): boolean {
    const { info } = this.model;
    return info.items(type, "elements").some((member) => info.node(member, "scope") === type);
  }

  private verdict(pair: Pair, reason: Reason, text: ValueText, last?: string): NotMerged {
    const path: string[] = [];
    for (let each: Pair | undefined = pair; each?.step !== undefined; each = each.outer) path.push(each.step);
    path.reverse();
    const way =
      path.length > 0
        ? [`Through ${shortened(path.join("."), 4 * VALUE_LENGTH)} they lead to `, ...this.both(pair), ". "]
        : [];
    const nodes = [this.link(pair.left).name, this.link(pair.right).name] as const;
    const isField = last !== undefined && !last.includes(" ");
    return { reason, path: isField ? [...path, last] : path, nodes, text: [...way, ...text] };
  }

  private both({ left, right }: Pair): ValueText {
    return [this.link(left), " and ", this.link(right)];
  }

  private link(node: NodeId): ReturnType<typeof nodeLink> {
    return nodeLink(this.model, node);
  }
}

import { toDisplay } from "../../context/bytes.ts";
import * as events from "../graph/history.ts";
import { DISTINCT, MERGED, NO_NUMBER, TEMPORARY, type Nodes } from "../graph/nodes.ts";
import type { NodeKind } from "../kinds/kind.ts";
import { NO_NODE, nodeOf, type NodeId, type Operand } from "../operand.ts";
import { NodePrinter } from "../print/node.ts";
import type { ValueText } from "../../inspect/browse/value-text.ts";
import type { Database } from "../../inspect/database.ts";
import type { SourceLocation } from "../../inspect/location.ts";
import { locateNode, nodeLink } from "./find-node.ts";
import { metadataModel, type MetadataModel } from "./model.ts";
import { timeline, type Timeline } from "./timeline.ts";

export type StoryStepKind =
  | "mention"
  | "define"
  | "wait"
  | "take-uses"
  | "replace"
  | "unique"
  | "merge"
  | "absorb"
  | "distinct"
  | "resolve"
  | "cycle"
  | "undefined";

/** One step's `after` is the next one's `before`. */
export interface StoryStep {
  readonly kind: StoryStepKind;
  readonly why: ValueText;
  /** The text whose reading brought it about. */
  readonly location: SourceLocation | undefined;
  /** The field that it replaces, if it does. */
  readonly field?: string;
  readonly before: string;
  readonly after: string;
  readonly steps: readonly StoryStep[];
}

/** A node with more operands has its replacements told as one step, with only the operand in each inner one. */
const LONG_NODE = 32;
const MAX_INNER_STEPS = 500;
const MAX_NAMES = 12;
const MAX_ABSORBED = 20;

/** What happened to a node, or, with `slot`, to one of its fields. The last `after` is what it came to. */
export function storyOf(database: Database, node: NodeId, slot?: number): StoryStep[] {
  return new Teller(metadataModel(database), database.index(timeline), node, slot).tell();
}

class Teller {
  private readonly nodes: Nodes;
  private readonly kind: NodeKind;
  private readonly printer: NodePrinter;
  private readonly events: (events.NodeEvent & { readonly cause: NodeId })[];
  /** As they stood at the step being told. */
  private readonly operands: Int32Array;
  /** What each replacement put in, by its event. */
  private readonly replacements = new Map<events.NodeEvent, Operand>();
  private readonly steps: StoryStep[] = [];
  private isDistinct: boolean;
  private absorbed = 0;

  constructor(
    private readonly model: MetadataModel,
    { events: byNode, causes }: Timeline,
    private readonly node: NodeId,
    private readonly slot: number | undefined,
  ) {
    const { history, nodes } = model.context.graph;
    this.nodes = nodes;
    this.kind = nodes.kindOf(node);
    this.printer = new NodePrinter(model.context, true);
    this.events = Array.from(byNode.of(node), (index) => ({ ...history.at(index), cause: causes[index] }));
    // The history has only what was replaced, so the story starts by going back from the end.
    this.operands = nodes.operandsOf(node).slice();
    this.isDistinct = nodes.state[node] === DISTINCT;
    for (const event of this.events.toReversed()) {
      if (event.type === events.HOLDS_ITSELF || event.type === events.COLLIDED) this.isDistinct = false;
      if (event.type !== events.OPERAND_REPLACED) continue;
      this.replacements.set(event, this.operands[event.detail]);
      this.operands[event.detail] = event.other;
    }
  }

  tell(): StoryStep[] {
    const { node, nodes } = this;
    const isUndefined = nodes.state[node] === TEMPORARY;
    const temporary = isUndefined ? node : this.events.find(({ type }) => type === events.STANDS_FOR)?.node;
    if (temporary !== undefined && this.slot === undefined) {
      const why = "It is not defined yet. A temporary node stands in, and keeps track of its uses.";
      this.add("mention", temporary, [why], `<temporary ${this.model.context.survey.nameOf(node)}>`);
    }
    if (isUndefined) this.add("undefined", node, ["No definition was read, so the temporary was never replaced."]);
    for (let index = 0; index < this.events.length;) index = this.tellFrom(index);
    return this.steps;
  }

  /** Returns the index of the first event that it has not told. */
  private tellFrom(index: number): number {
    const event = this.events[index];
    if (event.type === events.WAITS) return this.wait(index);
    if (event.type === events.OPERAND_REPLACED) {
      return this.operands.length > LONG_NODE ? this.replaceMany(index) : this.replace(index);
    }
    if (event.type === events.DEFINED) this.define();
    else if (event.type === events.MERGED_INTO && event.node === this.node) this.merge(event, event.cause);
    else if (this.slot === undefined) this.changeStanding(event, event.cause);
    return index + 1;
  }

  private define(): void {
    const { type, node } = this.events.at(1) ?? {};
    let why = "No equal node exists, so it enters the context.";
    if (this.slot !== undefined) why = "The definition gives it this value.";
    else if (this.isDistinct) why = "It is distinct: it equals no other node, and is resolved from the start.";
    else if (type === events.MERGED_INTO && node === this.node) why = "It is looked up in the context.";
    else if (type !== events.WAITS) why += " It has nothing to wait on, so it is resolved.";
    const inline = this.nodes.number[this.node] === NO_NUMBER ? "It is written inline, without a number. " : "";
    this.add("define", this.node, [inline + why], this.text());
  }

  private wait(from: number): number {
    let index = from;
    while (this.events.at(index)?.type === events.WAITS) index++;
    const awaited = [...new Set(this.events.slice(from, index).map(({ other }) => other))];
    const why = [
      `Waits on ${index - from} unresolved operand${index - from === 1 ? "" : "s"}: `,
      ...this.names(awaited),
      ".",
    ];
    if (this.slot === undefined) this.add("wait", this.node, why);
    return index;
  }

  private replace(index: number): number {
    const event = this.events[index];
    const why = this.applyReplacement(event);
    if (this.slot !== undefined && this.slot !== Math.min(event.detail, this.listSlot())) return index + 1;
    this.add("replace", event.cause, why, this.text(), { field: this.kind.fields.at(event.detail)?.name });
    if (this.slot === undefined && !this.isDistinct && !this.stopsBeingUniqued(index + 1)) {
      this.add("unique", event.cause, ["Its key has changed, so it is uniqued again. No equal node exists."]);
    }
    return index + 1;
  }

  private replaceMany(from: number): number {
    const inner: StoryStep[] = [];
    let index = from;
    for (; this.events.at(index)?.type === events.OPERAND_REPLACED; index++) {
      const event = this.events[index];
      const why = this.applyReplacement(event);
      if (inner.length === MAX_INNER_STEPS) continue;
      const [before, after] = [event.other, this.operands[event.detail]].map((value) => this.printer.operand(value));
      inner.push({ kind: "replace", why, location: locateNode(this.model, event.cause), before, after, steps: [] });
    }
    const count = index - from;
    const again = this.isDistinct ? "" : ", and after each it is uniqued again";
    const listed = inner.length < count ? ` The first ${inner.length} follow.` : "";
    const why = `${count === 1 ? "An operand is" : `${count} operands are`} replaced${again}.${listed}`;
    this.add("replace", this.events[index - 1].cause, [why], this.text(), { steps: inner });
    return index;
  }

  private applyReplacement(event: events.NodeEvent): ValueText {
    const old = nodeOf(event.other);
    const value = (this.operands[event.detail] = this.replacements.get(event) ?? 0);
    const field = this.kind.fields.at(event.detail)?.name;
    const place = field ? `The field ${field}` : `Operand ${event.detail - this.kind.fields.length}`;
    const isPlain = this.nodes.isStandIn(old) && this.nodes.replacement[old] === nodeOf(value);
    if (isPlain) return [`${place} is replaced: `, this.link(old), " has been defined."];
    const how = this.nodes.isStandIn(old) ? " has been defined, and equals " : " has merged into ";
    return [`${place} is replaced: `, this.link(old), how, this.link(nodeOf(value)), "."];
  }

  private merge({ other: twin, detail: byOdr }: events.NodeEvent, cause: NodeId): void {
    const survivor = this.nodes.survivorOf(twin);
    const key = this.kind.odrKey?.map((index) => this.kind.fields[index].name).join(", ");
    const rule = byOdr ? ` In a type with an identifier only these count: ${key} (the ODR rule).` : "";
    const later = survivor === twin ? [] : [" That node later merged too; the survivor is ", this.link(survivor), "."];
    const why = ["It equals ", ...this.twin(twin), `, which takes its place.${rule}`, ...later];
    this.add("merge", cause, why, this.finalText(survivor));
  }

  private changeStanding({ type, node, other, detail }: events.NodeEvent, cause: NodeId): void {
    if (type === events.STANDS_FOR) {
      const isMerged = this.steps.at(-1)?.kind === "merge";
      this.add("take-uses", cause, [`Every use of the temporary now goes to ${isMerged ? "that" : "this"} node.`]);
    } else if (type === events.MERGED_INTO) this.absorb(node, cause);
    else if (type === events.HOLDS_ITSELF || type === events.COLLIDED) {
      this.isDistinct = true;
      const why =
        type === events.HOLDS_ITSELF
          ? ["It now holds itself, and such a node cannot be uniqued. It becomes distinct, and so resolved."]
          : ["It equals ", this.link(other), ", but its uses are no longer known. It becomes distinct."];
      this.add("distinct", cause, why, this.text());
    } else if (type === events.RESOLVED) {
      const why = ["Resolved: ", this.link(other), " was the last that it waited on. Its uses are no longer tracked."];
      this.add("resolve", cause, why);
    } else if (type === events.RESOLVED_IN_CYCLE) {
      const { history } = this.model.context.graph;
      const members = Array.from({ length: detail }, (_, index) => history.at(other + index).node);
      const why = `Resolved at the end of the file, as part of a cycle of ${detail} nodes that wait on each other: `;
      this.add("cycle", NO_NODE, [why, ...this.names(members), "."]);
    }
  }

  private absorb(twin: NodeId, cause: NodeId): void {
    if (++this.absorbed <= MAX_ABSORBED) {
      this.add("absorb", cause, [this.link(twin), " has come to equal this node, and merges into it."]);
    } else if (this.absorbed === MAX_ABSORBED + 1) {
      const all = this.events.filter(({ type, node }) => type === events.MERGED_INTO && node !== this.node);
      this.add("absorb", cause, [`From here on, ${all.length - MAX_ABSORBED} more merge into it.`]);
    }
  }

  private stopsBeingUniqued(index: number): boolean {
    const { type, node } = this.events.at(index) ?? {};
    return (
      type === events.HOLDS_ITSELF || type === events.COLLIDED || (type === events.MERGED_INTO && node === this.node)
    );
  }

  /** The slot that shows the operands which follow the fields. */
  private listSlot(): number {
    const slot = this.kind.list ? 0 : this.kind.fields.findIndex((field) => field.syntax === "operands");
    return slot < 0 ? Infinity : slot;
  }

  private text(node = this.node, operands = this.operands, isDistinct = this.isDistinct): string {
    const { printer, kind, slot } = this;
    if (slot === undefined) return toDisplay((isDistinct ? "distinct " : "") + printer.body(node, operands));
    return toDisplay(kind.list ? `{${printer.items(kind, operands).join(", ")}}` : printer.field(kind, operands, slot));
  }

  private finalText(node: NodeId): string {
    return this.text(node, this.nodes.operandsOf(node), this.nodes.state[node] === DISTINCT);
  }

  private add(kind: StoryStepKind, at: NodeId, why: ValueText, after?: string, more: Partial<StoryStep> = {}): void {
    const before = this.steps.at(-1)?.after ?? this.model.context.survey.nameOf(this.node);
    const location = locateNode(this.model, at === NO_NODE ? this.node : at);
    this.steps.push({ kind, why, location, before, after: after ?? before, steps: [], ...more });
  }

  /** An inline twin takes this node's number, so its name would say nothing. */
  private twin(twin: NodeId): ValueText {
    const isInline = this.nodes.number[twin] === NO_NUMBER && this.nodes.state[twin] !== MERGED;
    return isInline ? [`a node written inline on line ${locateNode(this.model, twin)?.line}`] : [this.link(twin)];
  }

  private names(nodes: readonly NodeId[]): ValueText {
    const shown = nodes
      .slice(0, MAX_NAMES)
      .flatMap((node, index) => (index > 0 ? [", ", this.link(node)] : [this.link(node)]));
    return nodes.length > MAX_NAMES ? [...shown, ` and ${nodes.length - MAX_NAMES} more`] : shown;
  }

  private link(node: NodeId): ValueText[number] {
    return nodeLink(this.model, node);
  }
}

import { toDisplay } from "../../context/bytes.ts";
import { TUPLE } from "../kinds/table.ts";
import type { NodeId } from "../operand.ts";
import { recordRef, type RecordRef } from "../../inspect/browse/record-ref.ts";
import type { Database } from "../../inspect/database.ts";
import type { SourceLocation } from "../../inspect/location.ts";
import { append } from "../../inspect/query/caches.ts";
import { findSurvivor } from "./find-node.ts";
import { metadataModel, type MetadataModel } from "./model.ts";
import { describeSite, forEachTarget, holderAt, sitesByNode, usersByNode } from "./uses.ts";

export type Neighbour = { readonly id: string } & (
  | { readonly kind: "node"; readonly record: RecordRef }
  | {
      readonly kind: "holder";
      readonly name: string;
      readonly note: string;
      readonly location: SourceLocation | undefined;
    }
  /** Stands for the users or operands of `of` that are left out. */
  | { readonly kind: "more"; readonly of: RecordRef; readonly side: "users" | "operands"; readonly count: number }
);

/** From a user to what it holds. */
export interface Reference {
  readonly from: string;
  readonly to: string;
  readonly fields: string[];
}

export interface Neighbourhood {
  /** The node itself comes first. */
  readonly nodes: readonly Neighbour[];
  readonly edges: readonly Reference[];
}

const MAX_USERS = 6;
const MAX_HOLDERS = 3;
const MAX_OPERANDS = 12;
const MAX_FARTHER = 4;

/** What uses a node and what it holds. With `isWide`, also what its operands hold. */
export function neighbourhood(database: Database, args: { name: string; isWide: boolean }): Neighbourhood {
  const model = metadataModel(database);
  const { nodes } = model.context.graph;
  const centre = findSurvivor(model, args.name);
  const drawing = new Drawing(model);
  drawing.node(centre);
  for (const operand of drawing.operands(centre, MAX_OPERANDS)) {
    // A tuple says nothing by itself, so its items are always worth the room.
    if (operand !== centre && (args.isWide || nodes.kindOf(operand) === TUPLE)) drawing.operands(operand, MAX_FARTHER);
  }
  drawing.users(centre, [...new Set(database.index(usersByNode).of(centre))]);
  drawing.holders(centre, database.index(sitesByNode).of(centre));
  return { nodes: [...drawing.nodes.values()], edges: [...drawing.edges.values()] };
}

class Drawing {
  readonly nodes = new Map<string, Neighbour>();
  readonly edges = new Map<string, Reference>();

  constructor(private readonly model: MetadataModel) {}

  node(node: NodeId): string {
    const id = this.model.context.survey.nameOf(node);
    if (!this.nodes.has(id)) this.nodes.set(id, { id, kind: "node", record: this.refOf(node) });
    return id;
  }

  /** Returns those that it has drawn. */
  operands(node: NodeId, limit: number): NodeId[] {
    const { context } = this.model;
    const targets = new Set<NodeId>();
    forEachTarget(context, node, (target) => context.graph.nodes.isLive(target) && targets.add(target));
    const shown = [...targets].slice(0, targets.size > limit + 1 ? limit : undefined);
    this.references(node, new Set(shown));
    if (shown.length < targets.size)
      this.edge(this.node(node), this.more(node, "operands", targets.size - shown.length));
    return shown;
  }

  users(node: NodeId, users: readonly NodeId[]): void {
    const shown = users.slice(0, users.length > MAX_USERS + 1 ? MAX_USERS : undefined);
    for (const user of shown) this.references(user, new Set([node]));
    if (shown.length < users.length) this.edge(this.more(node, "users", users.length - shown.length), this.node(node));
  }

  /** One box for each function, global or named metadata, however many of its lines use the node. */
  holders(node: NodeId, sites: Int32Array): void {
    const { context } = this.model;
    const byHolder = new Map<string, number[]>();
    for (const index of sites)
      append(byHolder, holderAt(context.sites.holders, context.sites.at(index).start).name, index);
    for (const [name, indexes] of [...byHolder].slice(0, MAX_HOLDERS)) {
      const { kind, attachment, location } = describeSite(context, indexes[0]);
      const note = indexes.length === 1 ? kind : `${indexes.length} uses`;
      this.nodes.set(name, { id: name, kind: "holder", name: toDisplay(name), note, location });
      this.edge(name, this.node(node), attachment);
    }
    if (byHolder.size > MAX_HOLDERS) this.edge(this.more(node, "users", byHolder.size - MAX_HOLDERS), this.node(node));
  }

  private references(user: NodeId, targets: ReadonlySet<NodeId>): void {
    const { context } = this.model;
    const { fields } = context.graph.nodes.kindOf(user);
    forEachTarget(context, user, (target, index) => {
      if (targets.has(target)) this.edge(this.node(user), this.node(target), fields.at(index)?.name);
    });
  }

  private edge(from: string, to: string, field?: string): void {
    const edge = this.edges.get(`${from} ${to}`) ?? { from, to, fields: [] };
    this.edges.set(`${from} ${to}`, edge);
    if (field !== undefined && !edge.fields.includes(field)) edge.fields.push(field);
  }

  private more(node: NodeId, side: "users" | "operands", count: number): string {
    const id = `${side} of ${this.node(node)}`;
    const earlier = this.nodes.get(id);
    this.nodes.set(id, {
      id,
      kind: "more",
      of: this.refOf(node),
      side,
      count: count + (earlier?.kind === "more" ? earlier.count : 0),
    });
    return id;
  }

  private refOf(node: NodeId): RecordRef {
    return recordRef(this.model, this.model.recordOf(node));
  }
}

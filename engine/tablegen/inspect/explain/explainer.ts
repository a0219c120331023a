import type { TableGenContext } from "../../context.ts";
import { outcomesOf, type Outcome } from "../../history/writes.ts";
import { Carrier } from "../../replay/carry.ts";
import { TracedReplay, type Story } from "../../replay/traced-replay.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Name } from "../../values/names.ts";
import { Kind, type Value } from "../../values/value.ts";
import { findRecord, findSlot, recordRef, type RecordKey, type RecordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { QuestionError } from "../../../inspect/question.ts";
import type { TableGenModel } from "../model.ts";
import { tableGenOf } from "../open.ts";
import type { MarkedText, Step, StepLink } from "./answers.ts";
import { fieldSteps } from "./field-steps.ts";
import { render, type Shown, type Spelling } from "./shown.ts";
import type { HistoryPlace, Link, StepNode } from "./step-node.ts";
import { hopsOf, useIn, viaOf } from "./via.ts";
import { locationOf } from "./written-text.ts";

/** Past this many replayed records and classes, the next record starts afresh. */
const MOST_STORIES = 400;

/** Where something is shown: in a field's explanation, at the step that the indexes lead down to. */
export interface Address {
  readonly key: RecordKey;
  readonly field: string;
  readonly step: readonly number[];
}

/** Keeps the latest replays of one database, so that opening a step or a second field costs little. */
export class Explainer {
  readonly context: TableGenContext;
  readonly model: TableGenModel;
  replay: TracedReplay;
  private carrier: Carrier | undefined;
  private latest: TableRecord | undefined;
  private readonly stepsByField = new Map<Name, readonly StepNode[]>();
  private readonly nestedSteps = new WeakMap<StepNode, readonly StepNode[]>();
  private readonly addresses = new WeakMap<StepNode, Address>();
  /** The latest instance that was asked for by way of another record. */
  private followed: { readonly key: RecordKey; readonly record: TableRecord } | undefined;

  constructor(database: Database) {
    ({ context: this.context, model: this.model } = tableGenOf(database));
    this.replay = new TracedReplay(this.context);
  }

  /** For an instance, that of the use which `via` leads to, or of its first use if a reload has cut that way. */
  record(key: RecordKey): TableRecord {
    const shared = findRecord(this.model, key) as TableRecord;
    if (key.via === undefined) {
      this.renewFor(shared);
      return shared;
    }
    if (this.followed?.key.via === key.via && this.followed.key.name === key.name) return this.followed.record;
    const record = this.follow(key, shared) ?? shared;
    this.followed = { key, record };
    return record;
  }

  /** The record that a field refers to, if it holds just that. */
  referredTo(key: RecordKey, name: string): TableRecord | undefined {
    const record = this.record(key);
    const slot = findSlot(this.model, record, name);
    const value = this.withStory(record, ({ state }) => state.values.at(slot));
    return value?.kind === Kind.Def ? this.replay.recordOf(value) : undefined;
  }

  /** Every write of a field, latest first, and what became of it. */
  outcomes(record: TableRecord, field: Name): Outcome[] {
    return outcomesOf(record, field, this.replay.fieldEventsOf(record).get(field));
  }

  /** What a value of the replay comes to in the record, from that place in its history on. */
  finalOf(record: TableRecord, value: Value, place: HistoryPlace | undefined): Value {
    if (place === undefined) return value;
    if (this.carrier?.values !== this.replay.values) this.carrier = new Carrier(this.context, this.replay.values);
    return this.carrier.carry(record, [value], place.event, place.route)[0];
  }

  field(record: TableRecord, name: string): Name {
    return record.layout.field(findSlot(this.model, record, name)).name;
  }

  /** Anything that reads a story or a step must run inside this. */
  withStory<Result>(record: TableRecord, use: (story: Story) => Result): Result {
    if (record !== this.latest) this.stepsByField.clear();
    this.latest = record;
    const { env } = this.replay;
    // Two visits, so that `use` sees the present and not the time of the last event.
    const story = env.visit(() => this.replay.storyOf(record));
    return env.visit(() => use(story));
  }

  /** As `withStory`, for a field's own steps. */
  withSteps<Result>(key: RecordKey, name: string, use: (steps: readonly StepNode[]) => Result): Result {
    const record = this.record(key);
    const field = this.field(record, name);
    return this.withStory(record, () => {
      let steps = this.stepsByField.get(field);
      if (steps === undefined) {
        this.stepsByField.set(field, (steps = fieldSteps(this.replay, record, field)));
        this.noteAddresses(steps, { key, field: name, step: [] });
      }
      return use(steps);
    });
  }

  /** The steps inside the one that `path` leads down to. */
  stepsAt(own: readonly StepNode[], path: readonly number[]): readonly StepNode[] {
    let steps = own;
    for (const index of path) {
      if (index >= steps.length) throw new QuestionError(`there is no step ${path.map((each) => each + 1).join(".")}`);
      steps = this.nestedOf(steps[index]);
    }
    return steps;
  }

  present(node: StepNode, spelling: Spelling): Step {
    const { kind, title, why, matters, isOverridden = false } = node;
    const address = this.addressOf(node);
    return {
      kind,
      title,
      why,
      matters,
      isOverridden,
      location: locationOf(this.context.sources, node.span),
      before: this.text(node.before(), address, spelling),
      after: this.text(node.after(), address, spelling),
      nestedCount: this.nestedOf(node).length,
      links: (node.links ?? []).map((link) => this.link(link, address)),
    };
  }

  text(shown: Shown, address?: Address, spelling: Spelling = "short"): MarkedText {
    return render(shown, spelling, this.context, (reference) =>
      address ? this.ref(this.replay.recordOf(reference), address) : this.ref(reference.data),
    );
  }

  /** @param address Where it is shown, which is the way back to one use of an instance. */
  ref(record: TableRecord, address?: Address): RecordRef {
    const ref = recordRef(this.model, record);
    if (address === undefined || record === (record.reference?.data ?? record)) return ref;
    return { ...ref, via: record === this.latest ? address.key.via : viaOf(address.key, address.field, address.step) };
  }

  addressOf(node: StepNode): Address {
    return this.addresses.get(node) as Address;
  }

  nestedOf(node: StepNode): readonly StepNode[] {
    let steps = this.nestedSteps.get(node);
    if (steps === undefined) {
      this.nestedSteps.set(node, (steps = node.nested?.() ?? []));
      this.noteAddresses(steps, this.addressOf(node));
    }
    return steps;
  }

  protected noteAddresses(steps: readonly StepNode[], outer: Address): void {
    steps.forEach((node, index) => this.addresses.set(node, { ...outer, step: [...outer.step, index] }));
  }

  /** A stand-in holds values of the replay that made it, so a new replay begins only at a record of the load. */
  private renewFor(record: TableRecord): void {
    if (record === this.latest || this.replay.recordCount <= MOST_STORIES) return;
    this.replay = new TracedReplay(this.context);
    this.followed = this.latest = undefined;
  }

  private follow(key: RecordKey, shared: TableRecord): TableRecord | undefined {
    const hops = hopsOf(key);
    const hop = hops.pop();
    if (hop === undefined) return undefined;
    const { kind, name, field, step } = hop;
    const from = { kind, name, ...(hops.length > 0 && { via: JSON.stringify(hops) }) };
    try {
      return this.withSteps(from, field, (own) => {
        const nodes = step.length === 0 ? own : this.stepsAt(own, step.slice(0, -1)).slice(step.at(-1)).slice(0, 1);
        return useIn(this.replay, nodes, shared);
      });
    } catch (error) {
      if (error instanceof QuestionError) return undefined;
      throw error;
    }
  }

  private link(link: Link, address: Address): StepLink {
    if (link.kind !== "source") return { ...link, record: this.ref(link.record, address) };
    return { kind: link.kind, label: link.label, location: locationOf(this.context.sources, link.span) };
  }
}

export function explainerOf(database: Database): Explainer {
  return database.index(newExplainer);
}

function newExplainer(database: Database): Explainer {
  return new Explainer(database);
}

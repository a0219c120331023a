import type { TableGenContext } from "../../context.ts";
import { TracedReplay, type Story } from "../../replay/traced-replay.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Name } from "../../values/names.ts";
import { findRecord, findSlot, recordRef, type RecordKey, type RecordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { QuestionError } from "../../../inspect/question.ts";
import type { TableGenModel } from "../model.ts";
import { tableGenOf } from "../open.ts";
import type { MarkedText, Step, StepLink } from "./answers.ts";
import { fieldSteps } from "./field-steps.ts";
import { render, type Shown, type Spelling } from "./shown.ts";
import type { Link, StepNode } from "./step-node.ts";
import { locationOf } from "./written-text.ts";

/** Past this many replayed records and classes, the next record starts afresh. */
const MOST_STORIES = 400;

/** Keeps the latest replays of one database, so that opening a step or a second field costs little. */
export class Explainer {
  readonly context: TableGenContext;
  readonly model: TableGenModel;
  replay: TracedReplay;
  private latest: TableRecord | undefined;
  private readonly stepsByField = new Map<Name, readonly StepNode[]>();
  private readonly nestedSteps = new WeakMap<StepNode, readonly StepNode[]>();

  constructor(database: Database) {
    ({ context: this.context, model: this.model } = tableGenOf(database));
    this.replay = new TracedReplay(this.context);
  }

  record(key: RecordKey): TableRecord {
    return findRecord(this.model, key) as TableRecord;
  }

  field(record: TableRecord, name: string): Name {
    return record.layout.field(findSlot(this.model, record, name)).name;
  }

  /** Anything that reads a story or a step must run inside this. */
  withStory<Result>(record: TableRecord, use: (story: Story) => Result): Result {
    if (record !== this.latest) {
      this.stepsByField.clear();
      if (this.replay.storyCount > MOST_STORIES) this.replay = new TracedReplay(this.context);
      this.latest = record;
    }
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
      const steps = this.stepsByField.get(field) ?? fieldSteps(this.replay, record, field);
      this.stepsByField.set(field, steps);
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
    return {
      kind,
      title,
      why,
      matters,
      isOverridden,
      location: locationOf(this.context.sources, node.span),
      before: this.text(node.before(), spelling),
      after: this.text(node.after(), spelling),
      nestedCount: this.nestedOf(node).length,
      links: (node.links ?? []).map((link) => this.link(link)),
    };
  }

  text(shown: Shown, spelling: Spelling = "short"): MarkedText {
    return render(shown, spelling, (record) => this.ref(record));
  }

  ref(record: TableRecord): RecordRef {
    return recordRef(this.model, record);
  }

  nestedOf(node: StepNode): readonly StepNode[] {
    const steps = this.nestedSteps.get(node) ?? node.nested?.() ?? [];
    this.nestedSteps.set(node, steps);
    return steps;
  }

  private link(link: Link): StepLink {
    if (link.kind !== "source") return { ...link, record: this.ref(link.record) };
    return { kind: link.kind, label: link.label, location: locationOf(this.context.sources, link.span) };
  }
}

export function explainerOf(database: Database): Explainer {
  return database.index(newExplainer);
}

function newExplainer(database: Database): Explainer {
  return new Explainer(database);
}

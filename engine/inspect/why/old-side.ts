// The old side of a diff, evaluated again on a thread that goes on answering other questions.
import type { Context } from "../../context/context.ts";
import type { Against } from "../compare/baselines.ts";
import type { Database, Work } from "../database.ts";
import { QuestionError } from "../question.ts";
import type { CauseModel, LoadInputs } from "./model.ts";
import type { Workbench } from "./take-back.ts";

const TURN_MS = 60;

export class OldSides {
  /** They last through the updates of the new side. */
  private readonly known = new WeakMap<Context, Map<Against, OldSide>>();

  constructor(private readonly model: CauseModel) {}

  of(current: Database, against: Against, inputs: LoadInputs): OldSide {
    const own = this.known.get(current.context) ?? new Map<Against, OldSide>();
    this.known.set(current.context, own);
    const last = own.get(against);
    if (last?.inputs === inputs) return last;
    // An edit's baseline changes only once the questions about the last one have been dropped.
    const earlier = against === "edit" ? last : undefined;
    const side = new OldSide(inputs, this.model.evaluate({ inputs }, current, earlier?.loaded, TURN_MS));
    side.spare = earlier?.spare;
    own.set(against, side);
    return side;
  }
}

class OldSide implements Workbench {
  readonly turnMs = TURN_MS;
  spare: Database | undefined;
  loaded: Database | undefined;

  constructor(
    readonly inputs: LoadInputs,
    private readonly loading: Work<{ database: Database }>,
  ) {}

  /** All who ask drive one load, so a question that is cancelled loses nothing. */
  *database(): Work<Database> {
    while (!this.loaded) {
      const step = this.loading.next();
      if (!step.done) yield step.value;
      else if (step.value) this.loaded = step.value.database;
      else throw new QuestionError("the old side could not be evaluated again");
    }
    return withinMemory(this.loaded);
  }
}

export function withinMemory(old: Database): Database {
  const shortage = old.context.diagnostics.all.find(({ limit }) => limit === "memoryBytes");
  if (shortage) throw new QuestionError(`the old side does not fit beside the new one: ${shortage.text}`);
  return old;
}

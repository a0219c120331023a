import type { Progress } from "../../context/context.ts";
import { fewestStamps } from "../../host/file-stamp.ts";
import { mayBeInRepository } from "../../host/git/references.ts";
import { MemoryReader } from "../../host/memory-reader.ts";
import { readAgain, readAlike, RecordingReader, type Readings } from "../../host/readings.ts";
import type { LoadRequest } from "../../host/setup.ts";
import { StampedReader } from "../../host/stamped-reader.ts";
import { BASELINES, diffAgainst } from "../../inspect/compare/baselines.ts";
import { markState, setBaseline, type EarlierState, type Snapshot } from "../../inspect/compare/index.ts";
import { countMade } from "../../inspect/browse/not-made.ts";
import type { Database } from "../../inspect/database.ts";
import { factsOf } from "../../inspect/language.ts";
import { loadDatabase, updateDatabase, type LoadResult } from "../../load.ts";
import { loadThroughRoot } from "../../revisions.ts";
import type { BaselineChoice, BaselineInfo, Moves, TrialFiles } from "../state.ts";
import { follow } from "./follow.ts";
import type { LoadSummary, UpdateTask } from "./protocol.ts";
import { RevisionBaseline, type Marked, type Visit } from "./revision-baseline.ts";

/** A count of changes that takes longer than this is left to a question, so that the rest need not wait for it. */
const COUNT_MS = 400;

/** The database as the files on disk once made it. */
interface Stage extends Marked {
  readonly readings: Readings;
  /** Whether later edits may be compared with it. */
  readonly isBaseline: boolean;
}

/** When the user chose "from now". */
interface Moment {
  readonly id: number;
  readonly time: number;
}

/** From this, another thread can come to the same baseline: an `EarlierState` cannot leave its own. */
export interface Past {
  readonly before?: Readings;
  readonly saved?: Readings;
  readonly moment?: Moment & { readonly readings: Readings };
}

/** One database through all its updates, and the earlier states that its changes are told from. */
export class LiveLoad {
  /** Counts the updates that changed the database. */
  version = 0;
  private readonly disk = new StampedReader();
  private loaded: LoadResult | undefined;
  private saved!: Stage;
  /** The last stage without errors before `saved`. */
  private before: Stage | undefined;
  private moment: (Moment & { readonly stage: Stage }) | undefined;
  private revision: RevisionBaseline | undefined;
  private isInRepository = false;
  private trial: { readonly files: TrialFiles; readonly readings: Readings } | undefined;
  private isEditor = false;
  private comparison: Snapshot | undefined;
  private memoryBytes = 0;
  private times: Pick<LoadSummary, "loadMilliseconds" | "updateMilliseconds"> = { loadMilliseconds: 0 };

  /** `onInvalid` is called before the database changes: no work on it may go on. */
  constructor(
    private readonly request: LoadRequest,
    private readonly onInvalid: () => void,
  ) {}

  get database(): Database {
    return this.loaded!.database;
  }

  async load(memoryBytes: number, onProgress: (progress: Progress) => void): Promise<LoadSummary> {
    const start = performance.now();
    this.memoryBytes = memoryBytes;
    this.saved = this.stageOf(await this.evaluate(undefined, {}, onProgress));
    this.times = { loadMilliseconds: Math.round(performance.now() - start) };
    this.isInRepository = mayBeInRepository(this.loaded!.setup.root);
    return this.summarize();
  }

  async update(task: Omit<UpdateTask, "past">, past?: Past): Promise<LoadSummary> {
    const start = performance.now();
    const { version, trial, baseline } = this;
    this.memoryBytes = task.memoryBytes;
    this.isEditor = task.isEditor ?? false;
    const { context } = this.database;
    const findMoves = task.followed && follow(this.database, task.followed);
    if (past) await this.restore(past);
    if (task.readsDisk) await this.catchUp();
    const wasSaved = this.version !== version;
    await this.choose(task.baseline);
    await this.tryOut(task.trial, task.readsDisk);
    if (this.version === version && !past) {
      if (this.baseline === baseline) return this.summarize();
      if (baseline) this.invalidate();
    }

    setBaseline(this.database, "edit", this.baseline);
    setBaseline(this.database, "comparison", this.comparison);
    const moves = findMoves?.(this.database, {
      isInPlace: this.database.context === context,
      hasTrial: trial !== undefined || this.trial !== undefined,
    });
    const editCount = this.isEditor ? undefined : this.countChanges();
    const wasEdited = !past && (wasSaved || trial !== undefined || this.trial !== undefined);
    if (wasEdited) this.times = { ...this.times, updateMilliseconds: Math.round(performance.now() - start) };
    return this.summarize(editCount, moves);
  }

  setComparison(snapshot: Snapshot | undefined): void {
    this.comparison = snapshot;
    setBaseline(this.database, "comparison", snapshot);
  }

  /** For a thread that is to take this one's place unnoticed, or else for one that has read the disk anew. */
  past(isExact: boolean): Past {
    const { before, saved } = this;
    const moment = this.moment && { id: this.moment.id, time: this.moment.time, readings: this.moment.stage.readings };
    if (isExact) return { before: before?.readings, saved: saved.readings, moment };
    return { before: (saved.isBaseline ? saved : before)?.readings, moment };
  }

  private get baseline(): EarlierState | undefined {
    const chosen = this.revision?.info ? this.revision.marked : (this.moment?.stage ?? this.before);
    return (this.trial && !(this.isEditor && chosen) ? this.saved : chosen)?.state;
  }

  private get baselineInfo(): BaselineInfo | undefined {
    const { moment } = this;
    return moment ? { kind: "moment", time: moment.time, errors: moment.stage.errors } : this.revision?.info;
  }

  private async choose(choice: BaselineChoice | undefined): Promise<void> {
    if (choice?.kind !== "moment") this.moment = undefined;
    else if (choice.id !== this.moment?.id) this.moment = { id: choice.id, time: Date.now(), stage: this.saved };
    if (choice ? choice.kind !== "revision" : !this.isInRepository) return void (this.revision = undefined);
    const name = choice?.kind === "revision" ? choice.revision : undefined;
    await (this.revision ??= new RevisionBaseline()).follow(name, this.loaded!.setup.root, this.saved, this.visit);
  }

  private readonly visit: Visit = async (revision, use) => {
    const here = this.loaded!;
    const isAfresh = this.saved.state.differingParts === undefined;
    const options = { limits: { memoryBytes: this.memoryBytes }, isAfresh };
    if (isAfresh) return use(await loadThroughRoot(revision, this.request, here, undefined, options));
    this.leave();
    try {
      const there = await loadThroughRoot(revision, this.request, here, undefined, options);
      const marked = use(there);
      this.loaded = { ...there, setup: here.setup };
      this.saved = { ...this.saved, readings: await this.evaluate(this.saved.readings) };
      return marked;
    } catch (error) {
      // Git failed in the middle of an update, which spoils the context and all its states.
      this.loaded = this.before = undefined;
      this.saved = this.stageOf(await this.evaluate(this.saved.readings));
      throw error;
    }
  };

  /** Answers given so far no longer hold. */
  private invalidate(): void {
    this.onInvalid();
    this.version++;
  }

  /** Before the database gives way to the next. */
  private leave(): void {
    this.invalidate();
    this.trial = undefined;
    // A baseline may hold its database, which must not hold the one before.
    for (const against of BASELINES) setBaseline(this.database, against, undefined);
  }

  private async restore({ before, saved = this.saved.readings, moment }: Past): Promise<void> {
    this.before = undefined;
    if (moment) {
      await this.goTo(moment.readings);
      this.moment = { id: moment.id, time: moment.time, stage: this.saved };
    }
    if (before) {
      await this.goTo(before);
      if (this.saved.isBaseline) this.before = this.saved;
    }
    await this.goTo(saved);
  }

  private async goTo(readings: Readings): Promise<void> {
    const isThere = readAlike(readings, this.saved.readings);
    this.saved = isThere ? { ...this.saved, readings } : this.stageOf(await this.evaluate(readings));
  }

  private async catchUp(): Promise<void> {
    const now = readAgain(this.saved.readings, this.disk);
    if (readAlike(now, this.saved.readings)) return void (this.saved = { ...this.saved, readings: now });
    if (this.saved.isBaseline) this.before = this.saved;
    const stage = this.stageOf(await this.evaluate(now));
    // What changed again before it could be shown was a part of one edit, as in a branch switch.
    const isPassing = !readAlike(readAgain(stage.readings, this.disk), stage.readings);
    this.saved = isPassing ? { ...stage, isBaseline: false } : stage;
  }

  private async tryOut(files: TrialFiles, readsDisk: boolean): Promise<void> {
    const { trial } = this;
    if (Object.keys(files).length === 0) {
      if (trial) this.saved = { ...this.saved, readings: await this.evaluate(this.saved.readings) };
      return;
    }
    // A trial can include files that the disk's text does not.
    const own = trial && (readsDisk ? readAgain(trial.readings, this.disk) : trial.readings);
    const isThere = trial && own && haveSameBytes(files, trial.files) && readAlike(own, trial.readings);
    const readings = isThere ? own : await this.evaluate(new Map([...(own ?? []), ...this.saved.readings]), files);
    this.trial = { files, readings };
  }

  private async evaluate(
    given: Readings | undefined,
    files: TrialFiles = {},
    onProgress?: (progress: Progress) => void,
  ): Promise<Readings> {
    const { request, loaded: earlier } = this;
    const recorder = new RecordingReader(this.disk, given);
    const options = { reader: new MemoryReader(files, recorder), limits: { memoryBytes: this.memoryBytes } };
    if (earlier) this.leave();
    const { database, setup, placesTried } = (this.loaded = await (earlier
      ? updateDatabase(earlier, request, options)
      : loadDatabase(request, { ...options, isUpdatable: true, onProgress })));
    // A missing include may come back where it was, folder and all.
    const former = setup.missingInclude ? (this.before?.readings.keys() ?? []) : [];
    const readings = recorder.finish(new Set([request.path, ...filesOf(database), ...placesTried, ...former]));
    this.disk.keepOnly([...readings.keys()]);
    return readings;
  }

  private stageOf(readings: Readings): Stage {
    const { database } = this;
    const errors = database.context.diagnostics.errorCount;
    return { readings, state: markState(database), errors, isBaseline: errors === 0 };
  }

  private countChanges(): number | undefined {
    if (!this.baseline?.differingParts) return undefined;
    const work = diffAgainst(this.database, "edit", { valuesOnly: false, ignoredFields: [] });
    for (const end = performance.now() + COUNT_MS; performance.now() < end;) {
      const step = work.next();
      if (step.done) return step.value.changes.length;
    }
    return undefined;
  }

  private summarize(editCount?: number, moves?: Moves): LoadSummary {
    const { database, setup, update } = this.loaded!;
    const { diagnostics } = database.context;
    const readings = new Map([...(this.trial?.readings ?? []), ...this.saved.readings]);
    return {
      version: this.version,
      language: factsOf(database.language),
      setup,
      dump: database.model.dump,
      defs: countMade(database.model, database.model.defs),
      classes: countMade(database.model, database.model.classes),
      errors: diagnostics.errorCount,
      warnings: diagnostics.all.filter(({ severity }) => severity === "warning").length,
      ...this.times,
      files: filesOf(database),
      stamps: fewestStamps([
        ...(this.revision?.stamps ?? []),
        ...Array.from(readings, ([path, { stamp }]) => ({ path, stamp })),
      ]),
      ranOutOfMemory: diagnostics.all.some(({ limit }) => limit === "memoryBytes"),
      updatesInPlace: this.saved.state.differingParts !== undefined,
      isCluttered: update?.isCluttered ?? false,
      isTrial: this.trial !== undefined,
      hasEditBaseline: this.baseline !== undefined,
      baseline: this.baselineInfo,
      isInRepository: this.isInRepository,
      editCount,
      moves,
    };
  }
}

function filesOf({ context }: Database): string[] {
  return [...new Set(context.sources.files.map((file) => file.path))];
}

function haveSameBytes(left: TrialFiles, right: TrialFiles): boolean {
  const paths = Object.keys(left);
  return (
    paths.length === Object.keys(right).length &&
    paths.every((path) => path in right && Buffer.compare(left[path], right[path]) === 0)
  );
}

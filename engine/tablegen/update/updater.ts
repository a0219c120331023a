import type { Position, SourceFile } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import type { Write } from "../history/events.ts";
import type { DefTable } from "../records/def-table.ts";
import { renameAnonymous } from "../values/names.ts";
import type { StringValue } from "../values/value.ts";
import { EarlierUnits } from "./earlier-units.ts";
import { dropEntries } from "./garbage.ts";
import { Moves } from "./moves.ts";
import type { Tracker } from "./tracker.ts";
import { NAMED, type Numbering, type Unit } from "./unit.ts";

/** Gives up an update. The context is then of no use. */
export class NeedsFreshLoad extends Error {}

/** One update: it takes a context back to the start, and does again what each unit did if the parser finds it good. */
export class Updater {
  readonly earlier: EarlierUnits;
  reusedCount = 0;
  private lastIndex = -1;
  private hasRenumbered = false;
  private readonly isReused: Uint8Array;
  private readonly earlierDefs: DefTable;
  private readonly earlierLets: readonly Write[];
  private readonly earlierSymbolCount: number;
  private readonly moves: Moves;

  constructor(
    private readonly context: TableGenContext,
    private readonly tracker: Tracker,
  ) {
    this.earlier = new EarlierUnits(tracker.units);
    this.isReused = new Uint8Array(tracker.units.length);
    this.earlierDefs = context.defsByName;
    this.earlierLets = context.lets;
    this.earlierSymbolCount = context.symbols.length;
    this.moves = new Moves(this.earlier.list.files);
  }

  /** Whether the earlier unit with this index would do now just what it did before. */
  canReuse(index: number): boolean {
    const { context, tracker } = this;
    const { list } = this.earlier;
    const unit = list.all[index];
    if (!unit.isReusable || unit.surroundings !== tracker.surroundings) return false;
    if (!tracker.ledger.stillHold(unit.firstRead, unit.readCount)) return false;
    if (context.defs.length + list.defEnds[index] - list.defsBefore(index) > context.limits.records) return false;
    if (context.rounds + unit.rounds > context.limits.rounds) return false;
    if (unit.numbering && !this.areNumbersFree(unit, unit.numbering)) return false;
    if (index < this.lastIndex) tracker.hasReordered = true;
    if (unit.conditions) for (const holds of unit.conditions.values()) if (!holds()) return false;
    return true;
  }

  reuse(index: number, file: SourceFile, start: Position): void {
    const { context, tracker } = this;
    const { list } = this.earlier;
    const unit = list.all[index];
    unit.lastGeneration = tracker.generation;
    if (start !== unit.start) this.move(unit, index, start - unit.start);
    this.addDefs(unit, list.defsBefore(index), list.defEnds[index]);
    context.clock.repeatStretch(unit.firstMoment, unit.tickCount);
    context.rounds += unit.rounds;
    const { firstLet, letCount } = unit;
    unit.firstLet = context.lets.length;
    for (let at = firstLet; at < firstLet + letCount; at++) context.lets.push(this.earlierLets[at]);
    tracker.ledger.writeAgain(unit.firstWrite, unit.writeCount);
    if (unit.effects) for (const effect of unit.effects) effect();
    tracker.units.add(unit, file, context.defs.length);
    this.isReused[index] = 1;
    this.lastIndex = Math.max(this.lastIndex, index);
    this.reusedCount++;
  }

  finish(): void {
    const { context, isReused } = this;
    const mapping = this.moves.mapping();
    if (mapping) context.symbols.move(this.earlierSymbolCount, mapping, mapping.map);
    const dropped = this.earlier.list.all.filter((_, index) => isReused[index] === 0);
    dropEntries(context, this.tracker, dropped);
  }

  private areNumbersFree(unit: Unit, { borrowed }: Numbering): boolean {
    const { numbers, defsByName } = this.context;
    const first = numbers.count;
    if (unit.isPinned && first !== unit.firstNumber) return false;
    const { numbersInUse } = this.tracker;
    if (numbersInUse.size > 0)
      for (let own = 0; own < unit.numberCount; own++) if (numbersInUse.has(first + own)) return false;
    return (
      borrowed.length === 0 || borrowed.every((name) => defsByName.named(name.string as StringValue) === undefined)
    );
  }

  private move(unit: Unit, index: number, distance: number): void {
    this.moves.add(index, unit.start, unit.start + unit.length, distance);
    unit.moveBy(distance);
    this.context.expressions.move(unit.firstEntry, unit.entryCount, distance);
  }

  /** Touches a record only if its tick or its name changes: most of an update's time goes to waiting for memory. */
  private addDefs(unit: Unit, start: number, end: number): void {
    const { clock, numbers, defsByName } = this.context;
    const { earlierDefs } = this;
    const delay = clock.now - unit.firstTick;
    const first = numbers.count;
    const hasMoved = first !== unit.firstNumber;
    // A borrowed name moves with its own unit.
    const numbering = hasMoved || this.hasRenumbered ? unit.numbering : undefined;
    if (numbering && hasMoved) {
      this.hasRenumbered = true;
      numbering.names.forEach((name, at) => renameAnonymous(name, numbers.nameOf(first + numbering.numbers[at])));
    }
    for (let at = start; at < end; at++) {
      const def = earlierDefs.all[at];
      if (delay !== 0) def.tick += delay;
      const source = numbering ? numbering.sources[at - start] : NAMED;
      if (source === NAMED) defsByName.addAs(def, earlierDefs.nameIdAt(at));
      else if (source > NAMED) {
        def.name = numbers.nameOf(first + source);
        defsByName.addAs(def, numbers.idOf(first + source));
      } else {
        def.name = numbering?.borrowed[NAMED - 1 - source].string as StringValue;
        defsByName.addAs(def, def.name.id);
      }
    }
    unit.firstTick = clock.now;
    unit.firstNumber = first;
    numbers.count += unit.numberCount;
  }
}

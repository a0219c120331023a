import type { Position, SourceFile } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import type { Write } from "../history/events.ts";
import type { DefTable } from "../records/def-table.ts";
import { renameAnonymous } from "../values/names.ts";
import type { StringValue } from "../values/value.ts";
import { EarlierUnits } from "./earlier-units.ts";
import { compactLogs } from "./garbage.ts";
import { Moves } from "./moves.ts";
import type { Tracker } from "./tracker.ts";
import { NAMED, type Numbering, type Unit } from "./unit.ts";

/** Gives up an update. The context is then of no use. */
export class NeedsFreshLoad extends Error {}

/** One update: it takes a context back to the start, and does again what each unit did if the parser finds it good. */
export class Updater {
  readonly earlier: EarlierUnits;
  reusedCount = 0;
  private readonly earlierDefs: DefTable;
  private readonly earlierLets: readonly Write[];
  private readonly earlierSymbolCount: number;
  private readonly moves = new Moves();

  constructor(
    private readonly context: TableGenContext,
    private readonly tracker: Tracker,
  ) {
    this.earlier = new EarlierUnits(tracker.units);
    this.earlierDefs = context.defsByName;
    this.earlierLets = context.lets;
    this.earlierSymbolCount = context.symbols.length;
  }

  /** Whether the unit would do now just what it did before. */
  canReuse(unit: Unit): boolean {
    const { context, tracker } = this;
    if (!unit.isReusable || unit.surroundings !== tracker.surroundings) return false;
    if (!tracker.ledger.stillHold(unit.reads)) return false;
    if (context.defs.length + unit.defCount > context.limits.records) return false;
    if (context.rounds + unit.rounds > context.limits.rounds) return false;
    if (unit.numbering && !this.areNumbersFree(unit, unit.numbering)) return false;
    for (const holds of unit.conditions?.values() ?? []) if (!holds()) return false;
    return true;
  }

  reuse(unit: Unit, file: SourceFile, start: Position): void {
    const { context, tracker } = this;
    unit.file = file;
    unit.lastGeneration = tracker.generation;
    if (start !== unit.start) this.move(unit, start - unit.start);
    this.addDefs(unit);
    context.clock.repeatStretch(unit.firstMoment, unit.tickCount);
    context.rounds += unit.rounds;
    const { firstLet, letCount } = unit;
    unit.firstLet = context.lets.length;
    for (let index = 0; index < letCount; index++) context.lets.push(this.earlierLets[firstLet + index]);
    tracker.ledger.writeAgain(unit.writes);
    if (unit.effects) for (const effect of unit.effects) effect();
    this.reusedCount++;
    tracker.units.push(unit);
  }

  /** Takes out of the logs what the units that are gone put there. */
  finish(): void {
    const { context, tracker } = this;
    for (const unit of this.earlier.all) {
      if (unit.lastGeneration === tracker.generation) continue;
      context.symbols.erase(unit.symbols);
      context.expressions.erase(unit.expressions);
    }
    const mapping = this.moves.mapping();
    if (mapping) context.symbols.move(this.earlierSymbolCount, mapping, mapping.map);
    compactLogs(context, tracker);
  }

  private areNumbersFree(unit: Unit, { borrowed }: Numbering): boolean {
    const { numbers, defsByName } = this.context;
    const first = numbers.count;
    if (unit.isPinned && first !== unit.firstNumber) return false;
    const { numbersInUse } = this.tracker;
    if (numbersInUse.size > 0)
      for (let own = 0; own < unit.numberCount; own++) if (numbersInUse.has(first + own)) return false;
    return borrowed.every((name) => defsByName.named(name.string as StringValue) === undefined);
  }

  private move(unit: Unit, distance: number): void {
    this.moves.add(unit.index, unit.start, unit.end, distance);
    unit.moveBy(distance);
    this.context.expressions.move(unit.expressions, distance);
  }

  /** Touches a record only if its tick or its name changes: most of an update's time goes to waiting for memory. */
  private addDefs(unit: Unit): void {
    const { clock, numbers, defsByName } = this.context;
    const { earlierDefs } = this;
    const { firstDef, defCount, numbering } = unit;
    const delay = clock.now - unit.firstTick;
    const first = numbers.count;
    const isRenumbered = numbering !== undefined && (first !== unit.firstNumber || numbering.borrowed.length > 0);
    if (numbering && first !== unit.firstNumber)
      numbering.names.forEach((name, index) => renameAnonymous(name, numbers.nameOf(first + numbering.numbers[index])));
    unit.firstDef = defsByName.all.length;
    for (let index = 0; index < defCount; index++) {
      const def = earlierDefs.all[firstDef + index];
      if (delay !== 0) def.tick += delay;
      const source = isRenumbered ? numbering.sources[index] : NAMED;
      if (source === NAMED) defsByName.addAs(def, earlierDefs.nameIdAt(firstDef + index));
      else {
        def.name =
          source > NAMED
            ? numbers.nameOf(first + source)
            : (numbering?.borrowed[NAMED - 1 - source].string as StringValue);
        defsByName.addAs(def, def.name.id);
      }
    }
    unit.firstTick = clock.now;
    unit.firstNumber = first;
    numbers.count += unit.numberCount;
  }
}

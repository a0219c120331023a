import { memoize } from "../../../context/memoize.ts";
import type { EarlierState } from "../../../inspect/compare/earlier-state.ts";
import type { Snapshot } from "../../../inspect/compare/snapshot.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import type { TableGenContext } from "../../context.ts";
import type { Lineage } from "../../records/lineage.ts";
import { RecordKind, type TableClass, type TableRecord } from "../../records/record.ts";
import { haveEqualFields } from "../../update/identities.ts";
import type { Tracker } from "../../update/tracker.ts";
import { Version } from "../../update/version.ts";
import { sameItems } from "../../values/operand-lists.ts";
import { selectDefs } from "./alignment.ts";
import { contentsOf, snapshotParts, snapshotTableGen, type Contents } from "./snapshot.ts";

/** An updatable load as it stood. A comparison with what it has become costs only what has been made again. */
export class EarlierLoad implements EarlierState {
  private readonly version: Version;

  constructor(
    private readonly context: TableGenContext,
    private readonly tracker: Tracker,
  ) {
    this.version = new Version(context, tracker);
  }

  snapshot(): Work<Snapshot> {
    return snapshotTableGen(this.contents());
  }

  *differingParts(database: Database): Work<[Snapshot, Snapshot] | undefined> {
    if (database.context !== this.context) return undefined;
    const { version } = this;
    const now = new Version(this.context, this.tracker);
    const whole = [this.contents(), contentsOf(this.context)];
    const haveSameClasses = memoize((lineage: Lineage) =>
      sameTexts(whole[0].superclassesOf(lineage), whole[1].superclassesOf(lineage)),
    );
    const areEqual = (old: TableRecord, current: TableRecord): boolean =>
      old.kind === current.kind &&
      (old.kind === RecordKind.AnonymousDef || old.name === current.name) &&
      old.lineage === current.lineage &&
      haveSameClasses(old.lineage) &&
      haveEqualFields(old, current);
    // A class that was only declared passes its new parents to records that are not made again.
    const alignment = version.lateParents === now.lateParents ? selectDefs([version, now], areEqual) : undefined;
    const classes = alignment && withoutEqual(version.classes, now.classes, areEqual);
    const [before, after] = [version, now].map((own, side): Contents => {
      const other = side === 0 ? now : version;
      return {
        ...whole[side],
        ...alignment?.sides[side],
        classes: classes?.[side] ?? own.classes,
        multiclasses: without(own.multiclasses, other.multiclasses),
        defsets: without(own.defsets, other.defsets),
        looseChecks: without(own.looseChecks, other.looseChecks),
      };
    });
    return yield* snapshotParts([before, after], (def) => alignment?.counterparts.get(def) ?? def);
  }

  private contents(): Contents {
    const { context, version } = this;
    const { defsByName, classes, multiclasses, defsets, looseChecks, numberCount } = version;
    const byName = new Map(classes.map((each) => [each.label, each]));
    const superclassesOf = ({ parents }: Lineage): string[] =>
      parents.flatMap(({ label, lineage }) => [...superclassesOf(byName.get(label)?.lineage ?? lineage), label]);
    const gone = version.unitsThatAreGone();
    const sources = version.locate(gone);
    const defs = defsByName.all;
    // A reference passes to the record that is made in the place of its own.
    const owners = new Map(gone.flatMap((index) => version.defsOf(index)).map((def) => [def.reference, def]));
    return {
      context,
      sources,
      defsByName,
      numberCount,
      superclassesOf,
      recordOf: (reference) => owners.get(reference) ?? reference.data,
      classes,
      defs,
      multiclasses,
      defsets,
      looseChecks,
    };
  }
}

function sameTexts(left: readonly string[], right: readonly string[]): boolean {
  return left.length === right.length && left.every((text, index) => text === right[index]);
}

function without<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
  const excluded = new Set(others);
  return items.filter((item) => !excluded.has(item));
}

function withoutEqual(
  before: readonly TableClass[],
  after: readonly TableClass[],
  areEqual: (old: TableRecord, current: TableRecord) => boolean,
): TableClass[][] {
  const [old, current] = [without(before, after), without(after, before)];
  const byName = new Map(old.map((each) => [each.label, each]));
  const equal = current.flatMap((each) => {
    const earlier = byName.get(each.label);
    return earlier && areEqual(earlier, each) && haveEqualHeads(earlier, each) ? [earlier, each] : [];
  });
  return [without(old, equal), without(current, equal)];
}

/** The template arguments, asserts and dumps. */
function haveEqualHeads(left: TableClass, right: TableClass): boolean {
  const [one, other] = [left, right].map(({ parameters, checks }) => [
    ...parameters.flatMap(({ variable, defaultValue, defaultExpression }) => [
      variable,
      defaultExpression ? defaultValue : variable,
    ]),
    ...checks.flatMap(({ operands }) => operands),
  ]);
  return left.checks.length === right.checks.length && sameItems(one, other);
}

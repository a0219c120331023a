import { memoize } from "../../../context/memoize.ts";
import type { Sources } from "../../../context/sources.ts";
import type { EarlierState } from "../../../inspect/compare/earlier-state.ts";
import type { Snapshot } from "../../../inspect/compare/snapshot.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import type { TableGenContext } from "../../context.ts";
import type { Lineage } from "../../records/lineage.ts";
import { RecordKind, type Multiclass, type TableClass, type TableRecord, type Template } from "../../records/record.ts";
import { haveEqualFields } from "../../update/identities.ts";
import type { Tracker } from "../../update/tracker.ts";
import { Version } from "../../update/version.ts";
import { sameItems } from "../../values/operand-lists.ts";
import { selectDefs } from "./alignment.ts";
import { contentsOf, snapshotParts, snapshotTableGen, type Contents } from "./snapshot.ts";
import { trimEqualFields } from "./trimming.ts";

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
    // A class that was only declared passes its new parents to records that are not made again.
    if (version.lateParents !== now.lateParents) return undefined;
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
    const { sides, counterparts, pinned } = selectDefs([version, now], areEqual);
    const defs = trimEqualFields(sides[0].defs, sides[1].defs, new Set([...sides[1].anchors, ...pinned]));
    const isSameClass = (old: TableClass, current: TableClass): boolean =>
      areEqual(old, current) && haveEqualHeads(old, current);
    const classes = trimEqualFields(...withoutEqual(version.classes, now.classes, isSameClass));
    const multiclasses = withoutEqual(version.multiclasses, now.multiclasses, (old, current) =>
      areWrittenAlike(whole[0].sources, old, current),
    );
    const [before, after] = [version, now].map((own, side): Contents => {
      const other = side === 0 ? now : version;
      return {
        ...whole[side],
        defs: defs[side],
        anchors: sides[side].anchors,
        classes: classes[side],
        multiclasses: multiclasses[side],
        defsets: without(own.defsets, other.defsets),
        looseChecks: without(own.looseChecks, other.looseChecks),
      };
    });
    return yield* snapshotParts([before, after], (def) => counterparts.get(def) ?? def);
  }

  private contents(): Contents {
    const { context, version } = this;
    const { defsByName, classes, multiclasses, defsets, looseChecks, numberCount } = version;
    const superclassesOf: Contents["superclassesOf"] = memoize(({ parents }: Lineage) =>
      parents.flatMap((parent) => [...superclassesOf(version.lineages.get(parent) ?? parent.lineage), parent.label]),
    );
    const gone = version.unitsThatAreGone();
    const sources = version.locate(gone);
    const defs = defsByName.all;
    // A reference passes to the record that is made in the place of its own.
    const owners = new Map(gone.flatMap((index) => version.defsOf(index)).map((def) => [def.reference, def]));
    const leaks = gone.flatMap((index) => {
      const { leaked } = version.units.all[index];
      return leaked ? version.defsOf(index).map((def) => [def, leaked] as const) : [];
    });
    return {
      context,
      leaks: new Map(leaks),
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

function withoutEqual<T extends Template>(
  before: readonly T[],
  after: readonly T[],
  areEqual: (old: T, current: T) => boolean,
): [T[], T[]] {
  const [old, current] = [without(before, after), without(after, before)];
  const byName = new Map(old.map((each) => [each.label, each]));
  const equal = current.flatMap((each) => {
    const earlier = byName.get(each.label);
    return earlier && areEqual(earlier, each) ? [earlier, each] : [];
  });
  return [without(old, equal), without(current, equal)];
}

/** Only if the text is the same, holds no directive or include, and takes nothing from around it. */
function areWrittenAlike(sources: Sources, ...both: [Multiclass, Multiclass]): boolean {
  const [old, current] = both.map(({ surroundings: text, outerNames }) => {
    const isInOneFile = text && sources.fileAt(text.start) === sources.fileAt(text.end);
    return isInOneFile && text.lets.length + outerNames.size === 0 ? sources.textOf(text) : undefined;
  });
  return old !== undefined && old === current && !/#if|#e|include/.test(old) && haveEqualHeads(...both);
}

/** The template arguments, asserts and dumps. */
function haveEqualHeads(left: Template, right: Template): boolean {
  const [one, other] = [left, right].map(({ parameters, checks }) => [
    ...parameters.flatMap(({ variable, defaultValue, defaultExpression }) => [
      variable,
      defaultExpression ? defaultValue : variable,
    ]),
    ...checks.flatMap(({ operands }) => operands),
  ]);
  return left.checks.length === right.checks.length && sameItems(one, other);
}

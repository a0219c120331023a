import { toDisplay, type ByteString } from "../../../context/bytes.ts";
import { memoize } from "../../../context/memoize.ts";
import type { Position, Sources, Span } from "../../../context/sources.ts";
import { SnapshotBuilder, type Handle, type Snapshot, type SnapshotField } from "../../../inspect/compare/snapshot.ts";
import type { Work } from "../../../inspect/database.ts";
import { localPathTest } from "../../../inspect/file-paths.ts";
import { inSteps, stage } from "../../../inspect/query/steps.ts";
import { shortened } from "../../../inspect/text.ts";
import type { TableGenContext } from "../../context.ts";
import { framesOf, positionOfFrame } from "../../history/origin.ts";
import { compareBytes } from "../../print/order.ts";
import { nameOf } from "../../print/values.ts";
import type { DefTable } from "../../records/def-table.ts";
import type { Layout } from "../../records/layout.ts";
import type { Lineage } from "../../records/lineage.ts";
import type { Variable } from "../../records/namespace.ts";
import { RecordKind, type Template, type Multiclass, type TableRecord } from "../../records/record.ts";
import type { DefValue, Value } from "../../values/value.ts";
import { Labeller } from "../label.ts";
import { isInstance } from "./alignment.ts";
import { LeakedNumbers } from "./leaked-numbers.ts";
import { joinTokens, tokensIn } from "./tokens.ts";
import { ValueWriter } from "./value-writer.ts";

const LABEL_LENGTH = 100;

/** What to describe: a whole load or some of it, as it is or as it was. */
export interface Contents {
  readonly context: TableGenContext;
  readonly sources: Sources;
  readonly defsByName: DefTable;
  readonly numberCount: number;
  superclassesOf(lineage: Lineage): readonly string[];
  recordOf(reference: DefValue): TableRecord;
  /** The anonymous names that may have leaked into a def that is gone. Its history may have newer numbers by now. */
  readonly leaks?: ReadonlyMap<TableRecord, ReadonlySet<ByteString>>;

  readonly classes: readonly Template[];
  readonly defs: readonly TableRecord[];
  /** See `Snapshot.anchors`. */
  readonly anchors?: ReadonlySet<TableRecord>;
  readonly multiclasses: readonly Multiclass[];
  readonly defsets: readonly Variable[];
  readonly looseChecks: readonly Span[];
}

/** Without what an error cut short. */
export function contentsOf(context: TableGenContext): Contents {
  const { sources, defsByName, defs, looseChecks } = context;
  return {
    context,
    sources,
    defsByName,
    numberCount: context.numbers.count,
    superclassesOf: (lineage) => lineage.superclasses(context.clock.now).map(({ label }) => label),
    recordOf: (reference) => reference.data,
    classes: [...context.classes.values()].filter((each) => !context.stopIn(each)),
    defs,
    multiclasses: [...context.multiclasses.values()],
    defsets: [...context.globals.values()].filter(({ kind }) => kind === "defset"),
    looseChecks,
  };
}

type Cell = readonly [field: SnapshotField, value: number];

/** A family of defs, and the last of them. */
interface Page {
  readonly family: number;
  lastValues: readonly Value[];
  lastCell: number;
}

export function* snapshotTableGen(contents: Contents): Work<Snapshot> {
  const writer = new RecordWriter(contents);
  yield* writer.addContents();
  return writer.finish();
}

/**
 * For two sides of which only parts are described. An unchanged record that one side mentions is put on both, or the
 * diff could take a new record for what it has become.
 */
export function* snapshotParts(
  sides: readonly [Contents, Contents],
  counterpartOf: (unchanged: TableRecord) => TableRecord,
): Work<[Snapshot, Snapshot]> {
  const [before, after] = sides.map((contents) => new RecordWriter(contents));
  yield* stage(0, 0.5, before.addContents());
  yield* stage(0.5, 1, after.addContents());
  const mentioned = [before.addMentioned(), after.addMentioned()];
  for (const def of mentioned[0]) after.handleOf(counterpartOf(def));
  for (const def of mentioned[1]) before.handleOf(counterpartOf(def));
  return [before.finish(), after.finish()];
}

class RecordWriter {
  private readonly labeller: Labeller;
  private readonly isLocalAt: (position: Position) => boolean;
  private readonly builder = new SnapshotBuilder();
  private readonly order = this.builder.sequence("defs");
  private readonly numbers: LeakedNumbers;
  private readonly values: ValueWriter;
  /** Of the numbered records, and of the numbers that leaked without being a record's name. */
  private readonly handles = new Map<TableRecord | number, Handle>();

  private readonly pages = memoize((_layout: Layout) => memoize((_lineage: Lineage) => new Map<string, Page>()));
  private readonly classesOf = memoize((lineage: Lineage) => this.contents.superclassesOf(lineage));
  private readonly fieldsOf = memoize((layout: Layout) =>
    layout
      .fields()
      .map(({ name, type, mayStayOpen }) => ({ name: name.text, type: (mayStayOpen ? "field " : "") + type.text })),
  );

  constructor(private readonly contents: Contents) {
    const isLocal = memoize(localPathTest(contents.context));
    this.isLocalAt = memoize((position: Position) => isLocal(contents.sources.fileAt(position).path));
    this.labeller = new Labeller(contents.context, contents.defsByName);
    this.numbers = new LeakedNumbers(contents);
    this.values = new ValueWriter(contents, this.builder, this.numbers, (target) => this.handleOf(target));
  }

  *addContents(): Work<void> {
    const { classes, defs } = this.contents;
    for (const each of classes) this.addClass(each);
    yield* inSteps(defs.length, 512, (index) => this.addDef(defs[index], true));
    this.addStatements();
  }

  /** What is not a record of the database: multiclasses, defsets, and the checks that have run. */
  private addStatements(): void {
    const { contents, builder, values } = this;
    for (const multiclass of contents.multiclasses) this.addMulticlass(multiclass);
    for (const { kind, name, position, expression } of contents.defsets) {
      const members = { name: "members", type: expression.value.type.text, isSource: true };
      this.addNamed(kind, name.text, position, [[members, values.cellOf(expression.value, undefined)]]);
    }
    const fields = [{ name: "statement", type: "", isSource: true }];
    const familyOf = memoize((kind: string) => builder.family({ kind, identity: "content", fields, prefix: "#" }));
    contents.looseChecks.forEach((span, index) => {
      const tokens = tokensIn(contents.sources, span);
      const label = shortened(toDisplay(joinTokens(tokens.slice(1))), LABEL_LENGTH);
      builder.record(familyOf(tokens[0]), index + 1, { label, isForeign: !this.isLocalAt(span.start) });
      builder.cells.push(builder.value(joinTokens(tokens)));
    });
  }

  /** What is mentioned must be there, also if only some records were asked for. */
  addMentioned(): TableRecord[] {
    const added: TableRecord[] = [];
    for (const [target, handle] of this.handles) {
      if (typeof target === "number" || this.builder.hasRecord(handle)) continue;
      this.addDef(target, false);
      added.push(target);
    }
    return added;
  }

  finish(): Snapshot {
    const { builder } = this;
    this.addMentioned();
    const numberFamily = builder.family({
      kind: "number",
      identity: "content",
      prefix: "anonymous_",
      isUnlisted: true,
    });
    for (const [target, handle] of this.handles)
      if (typeof target === "number") builder.record(numberFamily, target, { handle });
    return builder.finish(true);
  }

  handleOf(target: TableRecord | number): Handle {
    let handle = this.handles.get(target);
    if (handle === undefined) this.handles.set(target, (handle = this.builder.handles()));
    return handle;
  }

  private addDef(def: TableRecord, isListed: boolean): void {
    const { builder, values } = this;
    const { cells } = builder;
    const isNumbered = this.numbers.isNumbered(def);
    const hasStem = isNumbered && def.kind !== RecordKind.AnonymousDef;
    const stem = hasStem ? this.numbers.withoutNumbers(def) : "";
    const isAnchor = isListed && this.contents.anchors?.has(def);
    // What is known to be unchanged must not be paired with anything else.
    const group = isAnchor ? `anchor ${builder.anchors.length}` : isListed ? "" : "unlisted";
    const page = this.pageOf(def, isNumbered, stem, group);
    const index = builder.record(page.family, nameOf(def), {
      handle: isNumbered ? this.handleOf(def) : undefined,
      label: def.kind === RecordKind.AnonymousDef ? this.labeller.withPlace(def, this.contents.sources) : undefined,
      sequence: isListed && !isInstance(def) ? this.order : undefined,
      isForeign: !this.isLocalAt(def.position) && !framesOf(def).map(positionOfFrame).some(this.isLocalAt),
    });
    if (isAnchor) builder.anchors.push(index);
    const first = cells.extend(def.values.length + Number(hasStem));
    // Defs of one layout mostly repeat each other's values, which spares the look-up.
    const leaksBefore = values.leaks;
    for (let slot = 0; slot < def.values.length; slot++) {
      const value = def.values[slot];
      cells.data[first + slot] =
        value === page.lastValues[slot] ? cells.data[page.lastCell + slot] : values.cellOf(value, def);
    }
    page.lastValues = values.leaks === leaksBefore ? def.values : [];
    page.lastCell = first;
    if (hasStem) cells.data[cells.length - 1] = values.nameOf(def);
  }

  private pageOf({ layout, lineage }: TableRecord, isNumbered: boolean, stem: string, group: string): Page {
    const pages = this.pages(layout)(lineage);
    const key = isNumbered ? `${group} ${stem}` : "";
    let page = pages.get(key);
    if (page) return page;
    const family = this.builder.family({
      kind: "def",
      identity: isNumbered ? "content" : "name",
      stem: isNumbered ? group + stem : "",
      isUnlisted: group === "unlisted",
      classes: this.classesOf(lineage),
      fields: stem === "" ? this.fieldsOf(layout) : [...this.fieldsOf(layout), { name: "(name)", type: "" }],
    });
    pages.set(key, (page = { family, lastValues: [], lastCell: 0 }));
    return page;
  }

  private addClass(record: Template): void {
    const { builder, values } = this;
    const fields = this.fieldsOf(record.layout).map((field, slot): Cell => [
      field,
      values.cellOf(record.values[slot], record),
    ]);
    const checks = ["assert", "dump"].flatMap((kind): Cell[] => {
      const texts = record.checks
        .filter((check) => check.kind === kind)
        .map(({ operands }) => operands.map((operand) => values.textOf(operand, record)).join(", "));
      return texts.length === 0
        ? []
        : [[{ name: `(${kind}s)`, type: "", isSource: true }, builder.value(texts.join("; "))]];
    });
    const cells = [...this.parametersOf(record), ...fields, ...checks];
    this.addNamed("class", record.label, record.position, cells, this.classesOf(record.lineage));
  }

  /** Its prototypes are gone, so it is compared as written, with all that its names mean outside it. */
  private addMulticlass(multiclass: Multiclass): void {
    const { contents, builder, values } = this;
    const { label, position, surroundings, outerNames } = multiclass;
    if (!surroundings) return;
    const { end, lets } = surroundings;
    const tokens = tokensIn(contents.sources, { start: position, end }).slice(1);
    const cells = this.parametersOf(multiclass);
    const add = (name: string, text: string): void =>
      void cells.push([{ name, type: "", isSource: true }, builder.value(text)]);
    add("(body)", joinTokens(tokens.slice(parameterTokenCount(tokens))));
    const writes = lets.map(({ field, mode, bits, expression }) => {
      const target = `${mode === "set" ? "" : `${mode} `}${field.text}${bits ? `{${bits.toReversed().join(", ")}}` : ""}`;
      return `${target} = ${values.textOf(expression.value, multiclass)}`;
    });
    if (writes.length > 0) add("(outer lets)", writes.join(", "));
    const meanings = [...outerNames]
      .sort(([left], [right]) => compareBytes(left.text, right.text))
      .map(
        ([name, meaning]) =>
          `${name.text} = ${"operands" in meaning ? values.textOf(meaning, multiclass) : meaning.text}`,
      );
    if (meanings.length > 0) add("(outer names)", meanings.join(", "));
    this.addNamed("multiclass", label, position, cells);
  }

  /** Template arguments are compared as fields named `<argument>`. */
  private parametersOf(template: Template): Cell[] {
    return template.parameters.map(({ name, variable, defaultValue, defaultExpression }) => [
      { name: `<${name.text}>`, type: variable.type.text },
      defaultExpression ? this.values.cellOf(defaultValue, template) : this.builder.value("(no default)"),
    ]);
  }

  private addNamed(
    kind: string,
    name: string,
    position: Position,
    cells: readonly Cell[],
    classes: readonly string[] = [],
  ): void {
    const { builder } = this;
    const family = builder.family({ kind, identity: "name", classes, fields: cells.map(([field]) => field) });
    builder.record(family, name, { isForeign: !this.isLocalAt(position) });
    for (const [, value] of cells) builder.cells.push(value);
  }
}

/** How many tokens the template arguments take, which are compared one by one. */
function parameterTokenCount(tokens: readonly string[]): number {
  let count = 0;
  for (let depth = 0; tokens[0] === "<" && count < tokens.length && (count === 0 || depth > 0); count++)
    depth += tokens[count] === "<" ? 1 : tokens[count] === ">" ? -1 : 0;
  return count;
}

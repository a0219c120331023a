import { toDisplay } from "../../../context/bytes.ts";
import { memoize } from "../../../context/memoize.ts";
import type { Position } from "../../../context/sources.ts";
import {
  SnapshotBuilder,
  type Handle,
  type Snapshot,
  type SnapshotField,
  type SnapshotScope,
} from "../../../inspect/compare/snapshot.ts";
import type { Work } from "../../../inspect/database.ts";
import { inSteps } from "../../../inspect/query/steps.ts";
import { shortened } from "../../../inspect/text.ts";
import type { TableGenContext } from "../../context.ts";
import { EventKind } from "../../history/events.ts";
import { nameOf } from "../../print/values.ts";
import type { Layout } from "../../records/layout.ts";
import type { Lineage } from "../../records/lineage.ts";
import { RecordKind, Template, type Multiclass, type TableRecord } from "../../records/record.ts";
import type { Value } from "../../values/value.ts";
import { LeakedNumbers } from "./leaked-numbers.ts";
import { joinTokens, tokensIn } from "./tokens.ts";
import { ValueWriter } from "./value-writer.ts";

const LABEL_LENGTH = 100;

export interface SnapshotSource {
  readonly context: TableGenContext;
  readonly classes: readonly TableRecord[];
  readonly defs: readonly TableRecord[];
  labelOf(record: TableRecord): string | undefined;
}

type Cell = readonly [field: SnapshotField, value: number];

/** A family of defs, and the last of them. */
interface Page {
  readonly family: number;
  lastValues: readonly Value[];
  lastCell: number;
}

export function* snapshotTableGen(source: SnapshotSource, scope: SnapshotScope<TableRecord>): Work<Snapshot> {
  const writer = new RecordWriter(source, scope);
  const records = scope.only ?? [...source.classes, ...source.defs];
  yield* inSteps(records.length, 512, (index) => writer.addRecord(records[index], true));
  if (!scope.only) writer.addStatements();
  return writer.finish();
}

class RecordWriter {
  private readonly context: TableGenContext;
  private readonly builder = new SnapshotBuilder();
  private readonly order = this.builder.sequence("defs");
  private readonly numbers: LeakedNumbers;
  private readonly values: ValueWriter;
  /** Of the numbered records, and of the numbers that leaked without being a record's name. */
  private readonly handles = new Map<TableRecord | number, Handle>();

  private readonly pages = memoize((_layout: Layout) => memoize((_lineage: Lineage) => new Map<string, Page>()));
  private readonly classesOf = memoize((lineage: Lineage) =>
    lineage.superclasses(this.context.clock.now).map(({ label }) => label),
  );
  private readonly fieldsOf = memoize((layout: Layout) =>
    layout
      .fields()
      .map(({ name, type, mayStayOpen }) => ({ name: name.text, type: (mayStayOpen ? "field " : "") + type.text })),
  );

  constructor(
    private readonly source: SnapshotSource,
    private readonly scope: SnapshotScope<TableRecord>,
  ) {
    this.context = source.context;
    this.numbers = new LeakedNumbers(this.context);
    this.values = new ValueWriter(this.context, this.builder, this.numbers, (target) => this.handleOf(target));
  }

  addRecord(record: TableRecord, isListed: boolean): void {
    if (record instanceof Template) this.addClass(record);
    else this.addDef(record, isListed);
  }

  /** What is not a record of the database: multiclasses, defsets, and the checks that have run. */
  addStatements(): void {
    const { context, builder, values } = this;
    for (const multiclass of context.multiclasses.values()) this.addMulticlass(multiclass);
    for (const { kind, name, position, expression } of context.globals.values()) {
      if (kind !== "defset") continue;
      const members = { name: "members", type: expression.value.type.text, isSource: true };
      this.addNamed(kind, name.text, position, [[members, values.cellOf(expression.value, undefined)]]);
    }
    const fields = [{ name: "statement", type: "", isSource: true }];
    const familyOf = memoize((kind: string) => builder.family({ kind, identity: "content", fields, prefix: "#" }));
    context.looseChecks.forEach((span, index) => {
      const tokens = tokensIn(context.sources, span);
      const label = shortened(toDisplay(joinTokens(tokens.slice(1))), LABEL_LENGTH);
      builder.record(familyOf(tokens[0]), index + 1, { label, isForeign: !this.scope.isLocalAt(span.start) });
      builder.cells.push(builder.value(joinTokens(tokens)));
    });
  }

  /** What is mentioned must be there, also if only some records were asked for. */
  finish(): Snapshot {
    const { builder } = this;
    const numberFamily = builder.family({
      kind: "number",
      identity: "content",
      prefix: "anonymous_",
      isUnlisted: true,
    });
    for (const [target, handle] of this.handles) {
      if (builder.hasRecord(handle)) continue;
      if (typeof target === "number") builder.record(numberFamily, target, { handle });
      else this.addDef(target, false);
    }
    return builder.finish(true);
  }

  private handleOf(target: TableRecord | number): Handle {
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
    const page = this.pageOf(def, isNumbered, stem, isListed);
    builder.record(page.family, nameOf(def), {
      handle: isNumbered ? this.handleOf(def) : undefined,
      label: this.source.labelOf(def),
      // `Class<args>` is made wherever it is first needed, so its place says nothing.
      sequence: isListed && def.history?.previous?.kind !== EventKind.Instantiate ? this.order : undefined,
      isForeign: !this.scope.isLocal(def),
    });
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

  private pageOf({ layout, lineage }: TableRecord, isNumbered: boolean, stem: string, isListed: boolean): Page {
    const pages = this.pages(layout)(lineage);
    const key = isNumbered ? `${isListed} ${stem}` : "";
    let page = pages.get(key);
    if (page) return page;
    const family = this.builder.family({
      kind: "def",
      identity: isNumbered ? "content" : "name",
      stem,
      isUnlisted: !isListed,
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
    const { context, builder, values } = this;
    const { label, position, surroundings } = multiclass;
    if (!surroundings) return;
    const { end, lets, variables, aliases } = surroundings;
    const tokens = tokensIn(context.sources, { start: position, end }).slice(1);
    const cells = this.parametersOf(multiclass);
    const add = (name: string, text: string): void =>
      void cells.push([{ name, type: "", isSource: true }, builder.value(text)]);
    add("(body)", joinTokens(tokens.slice(parameterTokenCount(tokens))));
    const writes = lets.map(({ field, mode, bits, expression }) => {
      const target = `${mode === "set" ? "" : `${mode} `}${field.text}${bits ? `{${bits.toReversed().join(", ")}}` : ""}`;
      return `${target} = ${values.textOf(expression.value, multiclass)}`;
    });
    if (writes.length > 0) add("(outer lets)", writes.join(", "));
    const meanings = [...new Set(tokens)].sort().flatMap((text) => {
      const name = context.names.find(text);
      const variable = name && (variables.get(name) ?? context.globals.get(name));
      const type = name && aliases.get(name)?.type;
      return [
        ...(variable && variable.expression.start < end
          ? [`${text} = ${values.textOf(variable.expression.value, multiclass)}`]
          : []),
        ...(type ? [`${text} = ${type.text}`] : []),
      ];
    });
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
    builder.record(family, name, { isForeign: !this.scope.isLocalAt(position) });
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

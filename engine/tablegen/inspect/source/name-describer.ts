import type { Position, Span } from "../../../context/sources.ts";
import type { Fact, NameDetails } from "../../../inspect/source/model.ts";
import { baseName } from "../../../inspect/text.ts";
import type { TableGenContext } from "../../context.ts";
import { Multiclass, type TableRecord, type Template } from "../../records/record.ts";
import { Token } from "../../syntax/tokens.ts";
import { Kind, type Value } from "../../values/value.ts";
import { recordRef } from "../../../inspect/browse/record-ref.ts";
import { valueText, type ValueText } from "../../../inspect/browse/value-text.ts";
import type { Database } from "../../../inspect/database.ts";
import { writtenText } from "../explain/written-text.ts";
import type { TableGenModel } from "../model.ts";
import { tableGenOf } from "../open.ts";
import { loopOf, valueIn } from "./bound-values.ts";
import { inFirstReading, locateSpan } from "../../../inspect/source/files.ts";
import { tokenAt } from "./scanned-file.ts";
import { templateBefore, type Mention } from "./symbols.ts";

const MAX_FACTS = 10;
const SHORT = 80;
const LONG = 400;

/** Has a method for each kind of name in TableGen. `selected` is the record in which values are looked up. */
export class NameDescriber {
  private readonly context: TableGenContext;
  private readonly model: TableGenModel;

  constructor(
    private readonly database: Database,
    private readonly mention: Mention,
    private readonly selected: TableRecord | undefined,
  ) {
    ({ context: this.context, model: this.model } = tableGenOf(database));
  }

  class(): NameDetails {
    return this.template("class", this.context.classes.get(this.mention.name));
  }

  multiclass(): NameDetails {
    return this.template("multiclass", this.context.multiclasses.get(this.mention.name));
  }

  def(): NameDetails {
    const { model, mention } = this;
    const def = [model.findDef(mention.name), this.selected].find((each) => each && this.isDefinedAt(each.position));
    if (!def) return { facts: [], hint: "Select a def that this makes to see its fields." };
    const { name } = recordRef(model, def);
    const [outermost, ...inner] = model.originOf(def);
    const { file, line } = locateSpan(this.database, { start: outermost, end: outermost });
    const parents = model.parentsOf(def).flatMap(({ parent }) => [", ", recordRef(model, parent)]);
    const own = model.fieldsOf(def).flatMap(({ name }, slot) => (model.hasDefault(def, slot) ? [] : [{ name, slot }]));
    const facts: Fact[] = [
      ...(name === mention.name ? [] : [{ label: "as", value: [recordRef(model, def)] }]),
      ...(parents.length > 0 ? [{ label: "is a", value: parents.slice(1) }] : []),
      ...(inner.length > 0 ? [{ label: "made at", value: [`${baseName(file)}:${line}`] }] : []),
      ...own.map(({ name, slot }) => ({ label: name, value: valueText(model, def.values[slot], SHORT) })),
    ];
    return { facts: capped(facts), opens: { subject: { kind: "def", name } } };
  }

  field(): NameDetails {
    const { model, mention } = this;
    const field = mention.name;
    const declares = (record: TableRecord | undefined): record is TableRecord =>
      record !== undefined && this.isDefinedAt(model.fieldsOf(record)[model.slotOf(record, field)]?.position);
    const fact = (record: TableRecord): Fact => this.factIn(record, record.values[model.slotOf(record, field)]);
    const owner = [templateBefore(this.database, mention.definition.start)].find(declares);
    const accessed = this.accessed();
    const holder = [accessed === undefined ? this.selected : accessed.record].find(declares);
    const known = holder ?? owner ?? model.defs.find(declares);
    return {
      type: known && model.fieldsOf(known)[model.slotOf(known, field)].type,
      owner: owner?.label,
      facts: [...new Set([holder, known, owner])].filter((record) => record !== undefined).map(fact),
      opens: known && { subject: recordRef(model, known), field },
    };
  }

  argument(): NameDetails {
    const owner = templateBefore(this.database, this.mention.definition.start);
    const parameter = owner?.parameters.find(({ name }) => name.text === this.mention.name);
    if (!owner || !parameter) return { facts: [] };
    const { facts, ...rest } = this.boundBy(owner, parameter.variable);
    const fallback = parameter.defaultExpression && { label: "default", value: this.text(parameter.defaultValue) };
    return { ...rest, facts: fallback ? [...facts, fallback] : facts };
  }

  NAME(): NameDetails {
    const owner = templateBefore(this.database, this.mention.start) as Template;
    return this.boundBy(owner, owner.nameVariable);
  }

  iterator(): NameDetails {
    const { scanned, index } = tokenAt(this.database, this.mention.definition.start);
    if (scanned.beside(index, -1)?.kind !== Token.Foreach)
      return { facts: [], hint: "An operator binds it. Explain a field that uses the operator to see each round." };
    const list = scanned.tokens.slice(index + 2);
    const end = list.find(({ kind }) => kind === Token.In)?.start;
    const over = end === undefined ? [] : [{ label: "goes over", value: this.written({ start: list[0].start, end }) }];
    const variable = this.selected && loopOf(this.selected, scanned.tokens[index].symbol?.definition ?? 0)?.iterator;
    const facts = variable ? this.inSelected(variable, this.mention) : [];
    const hint = facts.length === 0 ? "Select a def that this loop made to see its value there." : undefined;
    return { type: variable?.type.text, facts: [...facts, ...over], hint };
  }

  defvar(): NameDetails {
    const variable = this.context.variables.find(({ position }) => this.isDefinedAt(position));
    if (!variable) return { facts: [] };
    const { kind, name, expression } = variable;
    const { value } = expression;
    const isGlobal = this.context.globals.get(name) === variable;
    const opens = { subject: { kind: kind === "defset" ? kind : "variable", name: name.text } } as const;
    const common = { type: value.type.text, opens: isGlobal ? opens : undefined };
    if (this.isClosed(value)) return { ...common, facts: [{ label: "value", value: this.text(value) }] };
    const facts = this.inSelected(value, expression);
    const hint = facts.length === 0 ? "Select a def that is made here to see its value there." : undefined;
    return { ...common, facts: [...facts, { label: "written as", value: this.written(expression) }], hint };
  }

  defset(): NameDetails {
    return this.defvar();
  }

  type(): NameDetails {
    const { scanned, index } = tokenAt(this.database, this.mention.definition.start);
    const type = scanned.tokens.slice(index + 2);
    const end = type.find(({ kind }) => kind === Token.Semicolon)?.start;
    return { facts: end ? [{ label: "stands for", value: this.written({ start: type[0].start, end }) }] : [] };
  }

  private template(kind: "class" | "multiclass", template: Template | undefined): NameDetails {
    if (!template) return { facts: [] };
    const facts = this.model.templateArgumentsOf(template).map(({ name, type, defaultValue }) => ({
      label: name,
      value: defaultValue ? [`${type} = `, ...valueText(this.model, defaultValue, SHORT)] : [type],
    }));
    return { facts: capped(facts, 2 * MAX_FACTS), opens: { subject: { kind, name: template.label } } };
  }

  private boundBy(owner: Template, variable: Value): NameDetails {
    const facts = this.inSelected(variable, this.mention);
    const which = owner instanceof Multiclass ? `that ${owner.label} made` : `of ${owner.label}`;
    const hint = facts.length === 0 ? `Select a def ${which} to see its value there.` : undefined;
    return { type: variable.type.text, owner: owner.label, facts, hint };
  }

  /** For the field in `subject.field`: the record that the subject is, if that is known. */
  private accessed(): { record: TableRecord | undefined } | undefined {
    const { scanned, index } = tokenAt(this.database, this.mention.start);
    if (scanned.beside(index, -1)?.kind !== Token.Dot) return undefined;
    const { symbol, start, end } = scanned.tokens[index];
    // Parts come before wholes, so the first expression to end with the field's name is the access.
    const found = this.database.index(expressionEnds).indexOf((symbol?.position ?? start) + end - start);
    if (found < 0) return { record: undefined };
    const entry = this.context.expressions.entry(found);
    const [written] = this.context.values.byId(entry.written).operands;
    const subject =
      written.kind === Kind.Def ? written : this.selected && valueIn(this.database, this.selected, written, entry);
    return { record: subject?.kind === Kind.Def ? subject.data : undefined };
  }

  private inSelected(value: Value, span: Span): Fact[] {
    const { selected } = this;
    const bound = selected && valueIn(this.database, selected, value, span);
    return selected && bound && bound !== value ? [this.factIn(selected, bound)] : [];
  }

  private factIn(record: TableRecord, value: Value): Fact {
    return { label: `in ${this.model.nameOf(record)}`, value: this.text(value) };
  }

  private isClosed(value: Value): boolean {
    return this.context.values.freeNames.of(value).length === 0;
  }

  private isDefinedAt(position: Position | undefined): boolean {
    return position !== undefined && inFirstReading(this.database, position) === this.mention.definition.start;
  }

  private text(value: Value): ValueText {
    return valueText(this.model, value, LONG);
  }

  private written(span: Span): ValueText {
    return [writtenText(this.context.sources, span, LONG).trim()];
  }
}

function capped(facts: readonly Fact[], limit = MAX_FACTS): readonly Fact[] {
  if (facts.length <= limit + 1) return facts;
  return [...facts.slice(0, limit), { label: `and ${facts.length - limit} more`, value: [] }];
}

function expressionEnds(database: Database): Int32Array {
  const { expressions } = tableGenOf(database).context;
  return Int32Array.from({ length: expressions.length }, (_, index) => expressions.entry(index).end);
}

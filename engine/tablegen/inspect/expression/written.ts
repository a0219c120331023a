import type { Span } from "../../../context/sources.ts";
import type { TableGenContext } from "../../context.ts";
import { EntryKind, type Expression } from "../../history/expression-log.ts";
import { STRCONCAT } from "../../operators/strings.ts";
import type { Variable } from "../../records/namespace.ts";
import { Token } from "../../syntax/tokens.ts";
import { TypeKind } from "../../values/types.ts";
import type { ValuePool } from "../../values/value-pool.ts";
import { Kind, type InstanceValue, type OperationValue, type Value } from "../../values/value.ts";
import { extentOf, splitAt, unitsOf, type Unit } from "../explain/units.ts";

/** A node of an expression's syntax tree. A load keeps no tree, so this one is made from its log and the text. */
export interface Written extends Span {
  readonly form: "literal" | "name" | "defvar" | "operation" | "instance" | "container" | "slice";
  /** As the parser left it. */
  readonly value: Value;
  /** Before the parser folded it. For a slice, the value that is sliced. */
  readonly unfolded: Value;
  readonly variable?: Variable;
  /** Its index in the log. */
  readonly entry?: number;
  /** It has no text of its own, and stands where the node around it does. */
  readonly isImplied?: boolean;
  /** For an operand of a dag, with its `:$name`. */
  readonly item?: Span;
}

export interface Inside {
  /** As those of `unfolded`. Those of `Class<args>` are by parameter, and those of `{a, b}` in the text's order. */
  readonly operands: readonly (Written | undefined)[];
  /** What is in the text but is no operand, such as the key of a `!switch`. */
  readonly others: readonly Written[];
}

export function writtenOf(context: TableGenContext, expression: Expression): Written {
  const logged = entriesIn(context, expression.firstEntry, expression.endEntry);
  return logged.length === 1 && logged[0].value.id === expression.value.id
    ? logged[0]
    : literalAt(expression, expression.value);
}

export function literalAt({ start, end }: Span, value: Value): Written {
  return { start, end, form: "literal", value, unfolded: value };
}

/** @param pool For new values, which must not go into the context's own. */
export function insideOf(context: TableGenContext, pool: ValuePool, node: Written): Inside {
  const { entry, form, unfolded } = node;
  if (form === "name" || form === "defvar") return { operands: [], others: [] };
  const logged = entry === undefined ? [] : entriesIn(context, context.expressions.entry(entry).firstPart, entry);
  if (unfolded.kind === Kind.Instance && form === "instance") return argumentsOf(context, node, unfolded, logged);
  const units = node.isImplied ? [] : unitsOf(context.sources, node, logged);
  const unused = new Set(logged);
  const byStart = new Map(logged.map((each) => [each.start, each]));
  const take = (value: Value, item: Span | undefined): Written => {
    const found = item ? byStart.get(item.start) : [...unused].find((each) => each.value.id === value.id);
    if (found?.value.id === value.id && unused.delete(found)) return { ...found, item };
    if (item) return literalAt(item, value);
    return { ...literalAt(node, value), form: value.kind === Kind.Variable ? "name" : "literal", isImplied: true };
  };
  if (unfolded.kind === Kind.Bits && form === "container") {
    const items = bitItems(pool, unfolded, units, byStart);
    return { operands: items.map(({ value, span }) => take(value, span)), others: [...unused] };
  }
  const values = form === "slice" ? [unfolded] : unfolded.kind === Kind.Bits ? [] : unfolded.operands;
  const items = form === "slice" ? [units.slice(0, -1)] : itemsOf(context, node, units);
  const fits = items.length === values.length;
  const operands = values.map((value, at) =>
    take(value, fits && items[at].length > 0 ? extentOf(items[at]) : undefined),
  );
  return { operands, others: [...unused] };
}

function entriesIn({ expressions, values, namespace }: TableGenContext, first: number, end: number): Written[] {
  return expressions.outermost(first, end).flatMap((index): Written[] => {
    const { kind, start, end, written, result } = expressions.entry(index);
    if (kind === EntryKind.Argument) return [];
    const value = values.byId(result);
    const common = { start, end, value, entry: index };
    if (kind === EntryKind.Inlined)
      return [{ ...common, form: "defvar", unfolded: value, variable: namespace.variableNumbered(written) }];
    const unfolded = values.byId(written);
    return [{ ...common, form: formOf(kind, unfolded), unfolded }];
  });
}

function formOf(kind: EntryKind, unfolded: Value): Written["form"] {
  if (kind === EntryKind.Sliced) return "slice";
  if (kind !== EntryKind.Plain) return unfolded.kind === Kind.Instance ? "instance" : "operation";
  // A def that names itself is held as a cast.
  return unfolded.kind === Kind.Variable ? "name" : unfolded.kind === Kind.Operation ? "literal" : "container";
}

function argumentsOf(context: TableGenContext, node: Written, { data }: InstanceValue, logged: Written[]): Inside {
  const log = context.expressions;
  const passed = log
    .outermost(log.entry(node.entry as number).firstPart, node.entry as number)
    .map((index) => log.entry(index))
    .filter(({ kind }) => kind === EntryKind.Argument);
  const operands = Array.from(data.expressions, (isPassed) => {
    const argument = isPassed && passed.shift();
    if (!argument) return undefined;
    const found = logged.find(({ start, value }) => start === argument.start && value.id === argument.result);
    return found ?? literalAt(argument, context.values.byId(argument.result));
  });
  return { operands, others: logged.filter((each) => !operands.includes(each)) };
}

/** The text of each operand: none for one that is implied. */
function itemsOf(context: TableGenContext, { unfolded, form }: Written, units: Unit[]): Unit[][] {
  if (units.length === 0) return [];
  if (unfolded.kind === Kind.Operation) return form === "operation" ? operationItems(context, unfolded, units) : [];
  const [{ token, inner }] = units;
  if (units.slice(1).some((unit) => unit.token !== Token.Less)) return [];
  if (unfolded.kind === Kind.List) return token === Token.LeftBracket ? splitAt(inner, Token.Comma) : [];
  if (unfolded.kind !== Kind.Dag || token !== Token.LeftParen) return [];
  const operatorLength = inner.at(1)?.token === Token.Colon ? 3 : 1;
  return [inner.slice(0, operatorLength), ...splitAt(inner.slice(operatorLength), Token.Comma)];
}

function operationItems({ sources }: TableGenContext, { data }: OperationValue, units: Unit[]): Unit[][] {
  const last = units[units.length - 1];
  if (data.field) return [units.slice(0, -2)];
  if (data.operator.name.startsWith("list[")) return [units.slice(0, -1), last.inner];
  if (units[0].token !== Token.Operator) {
    const items = splitAt(units, Token.Comma, Token.Paste);
    if (data.operator !== STRCONCAT || items.length > 1) return items;
    // Nothing follows a `#`, or a name in a multiclass gets `NAME` in front.
    return last.token === Token.Paste ? [...items, []] : [[], ...items];
  }
  const items = splitAt(last.inner, Token.Comma, Token.Colon);
  if (sources.textOf(units[0]) === "!switch") return items.slice(1).toSpliced(-1, 0, []);
  return items.toSpliced(data.variables.length === 2 ? 2 : 0, data.variables.length);
}

/** The items of `{a, b}`, or none if their widths cannot be told. */
function bitItems(
  values: ValuePool,
  bits: Value,
  units: readonly Unit[],
  logged: ReadonlyMap<number, Written>,
): { value: Value; span: Span }[] {
  let low = bits.operands.length;
  const items = splitAt(units.at(0)?.inner ?? [], Token.Comma).map((item) => {
    const span = extentOf(item);
    const value = logged.get(span.start)?.value;
    const literalWidth = item[0].token === Token.Binary ? span.end - span.start - "0b".length : 1;
    low -= value ? widthOf(value) : literalWidth;
    return { span, value, low, literalWidth };
  });
  if (low !== 0) return [];
  return items.map(({ span, value, low, literalWidth }) => ({
    span,
    value: value ?? values.bits(bits.operands.slice(low, low + literalWidth)),
  }));
}

/** How many bits an item of `{a, b}` gives. */
export function widthOf({ kind, type }: Value): number {
  return (kind === Kind.Bits || kind === Kind.Variable) && type.kind === TypeKind.Bits ? type.width : 1;
}

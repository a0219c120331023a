import type { Expressions } from "./expressions.ts";
import { widthOf, type Class, type Parameter, type Term, type World } from "./world.ts";

// The parts that classes and defs share.

export const indented = (lines: string[]) => lines.map((line) => `  ${line}`);

export function parameters(outer: Expressions) {
  const { world, random } = outer;
  const list: Parameter[] = [];
  const texts = random.several(0, 3, () => {
    const hasDefault = list.at(-1)?.hasDefault || random.chance(30);
    const parameter = { text: world.fresh("p"), type: world.type(), hasDefault };
    const initial = hasDefault ? ` = ${outer.with(...list).assignableTo(parameter.type)}` : "";
    list.push(parameter);
    return `${parameter.type} ${parameter.text}${initial}`;
  });
  return { list, text: texts.length > 0 ? `<${texts.join(", ")}>` : "" };
}

/** `field = value` or `field{7...4} = value`, for a `let`. */
export function assignment(e: Expressions, field: Term, [open, close] = "{}") {
  const { random } = e;
  const below = e.only(({ rank = 0 }) => rank < field.rank!);
  const width = widthOf(field.type);
  if (width < 4 || (!field.isEncoding && random.chance(50))) return `${field.text} = ${below.assignableTo(field.type)}`;
  const size = random.pick([1, 2, 4]);
  const low = random.between(0, width - size);
  const operands = below.terms.filter((term) => term.isOperand && field.isEncoding);
  const value =
    operands.length > 0 && random.chance(60)
      ? `${random.pick(operands).text}{${size - 1}...0}`
      : below.assignableTo(`bits<${size}>`);
  return `${field.text}${open}${low + size - 1}...${low}${close} = ${value}`;
}

export function parents(e: Expressions, main: Class | undefined) {
  const { world, random } = e;
  const mixins = world.mixins.filter(({ name }) => main && !main.ancestors.includes(name) && random.chance(15));
  const all = main ? [main, ...mixins] : [];
  return {
    text: all.length > 0 ? ` : ${all.map((parent) => parent.name + e.arguments(parent)).join(", ")}` : "",
    ancestors: all.flatMap((parent) => parent.ancestors),
    fields: all.flatMap((parent) => parent.fields),
  };
}

function newField(world: World): Term {
  const rank = world.nextNumber();
  return world.random.chance(10)
    ? { text: `rd${rank}`, type: "bits<4>", rank: 0, isOperand: true }
    : { text: `f${rank}`, type: world.type(), rank };
}

export function body(outer: Expressions, inherited: readonly Term[], least: number) {
  const { world, random } = outer;
  const fields = [...inherited];
  let e = outer.with(...inherited);
  const declare = () => {
    const field = newField(world);
    const initial = field.isOperand ? "" : ` = ${e.assignableTo(field.type)}`;
    fields.push(field);
    e = e.with(field);
    return `${random.chance(5) ? "field " : ""}${field.type} ${field.text}${initial};`;
  };
  const override = () => {
    const settable = fields.filter((field) => !field.isOperand);
    return settable.length > 0 ? `let ${assignment(e, random.pick(settable))};` : declare();
  };
  const defvar = () => {
    const rank = world.nextNumber();
    const variable = { text: `v${rank}`, type: world.type(), rank };
    const line = `defvar ${variable.text} = ${e.of(variable.type)};`;
    e = e.with(variable);
    return line;
  };
  const lines = random.several(least, least + 3, () =>
    random.chance(5) ? assertion(e) : random.oneOf(declare, declare, declare, override, override, defvar),
  );
  return { lines, fields };
}

export const assertion = (e: Expressions) => `assert !ge(!size(${e.of("string")}), 0), ${e.of("string")};`;

export function classStatement(outer: Expressions, isMixin: boolean) {
  const { world, random } = outer;
  const name = world.classes.length === 0 ? "Base" : world.fresh(isMixin ? "Mixin" : "Class");
  const declared = parameters(outer);
  const parent = isMixin || name === "Base" ? undefined : random.pick(world.classes);
  const usesName = parent !== undefined && (parent.usesName || random.chance(20));
  const e = outer.with(...(usesName ? [{ text: "NAME", type: "string" }] : []), ...declared.list);
  const inherited = parents(e, parent);
  const { lines, fields } = body(e, inherited.fields, name === "Base" ? 4 : 1);
  if (name === "Base") {
    lines.push("bits<16> Inst;");
    fields.push({ text: "Inst", type: "bits<16>", rank: Infinity, isEncoding: true });
  }
  const ancestors = [name, ...inherited.ancestors];
  (isMixin ? world.mixins : world.classes).push({ name, parameters: declared.list, ancestors, fields, usesName });
  return [`class ${name}${declared.text}${inherited.text} {`, ...indented(lines), "}"];
}

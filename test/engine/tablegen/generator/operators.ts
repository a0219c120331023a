import type { Expressions } from "./expressions.ts";
import { elementOf, widthOf, type Type } from "./world.ts";

// Every operator, by the type that it gives. Operands are shaped so that it cannot fail: a divisor is odd, say.

type Choices = (() => string)[];

export function operatorsGiving(type: Type, e: Expressions): Choices {
  const element = elementOf(type);
  const own = element
    ? lists(type, element, e)
    : widthOf(type)
      ? bits(widthOf(type), e)
      : ({ int: ints, bit: bit, string: strings, dag: dags }[type]?.(e) ?? records(type, e));
  return e.random.chance(25) ? anyType(type, e) : own;
}

const condition = (e: Expressions) => e.of(e.random.pick(["bit", "bit", "int", "bits<2>"]));
const operands = (e: Expressions, type: Type) => e.random.several(2, 3, () => e.of(type)).join(", ");
const nonEmpty = (e: Expressions, type: Type) => `!listconcat(${e.list(type, 2, 2)}, ${e.of(`list<${type}>`)})`;
const anyClass = ({ random, world }: Expressions) => (world.classes.length ? random.pick(world.classes).name : "Op");

/** The type that a place calls for also applies to what stands before a suffix. Inside `!head`, none does. */
export const unhinted = (text: string) => (/^\w+$/.test(text) ? text : `!head([ ${text}])`);

/** `variable, list, body` */
function mapping(e: Expressions, element: Type, body: Type) {
  const text = e.world.fresh("x");
  return `${text}, ${e.of(`list<${element}>`)}, ${e.with({ text, type: element }).of(body)}`;
}

function anyType(type: Type, e: Expressions): Choices {
  return [
    () => `!if(${condition(e)}, ${e.of(type)}, ${e.of(type)})`,
    () => `!cond(${e.random.several(1, 2, () => `${condition(e)}: ${e.of(type)}, `).join("")}true: ${e.of(type)})`,
    () => (elementOf(type) ? e.literal(type) : `!head(${nonEmpty(e, type)})`),
    () => (elementOf(type) ? e.literal(type) : unhinted(`${nonEmpty(e, type)}[!and(${e.of("int")}, 1)]`)),
    () => `!getdagarg<${type}>((op 0, ${e.of(type)}:$k), ${e.random.pick(["1", '"k"'])})`,
    () => {
      if (!/^(int|string|dag)$/.test(type)) return e.literal(type);
      const total = { text: e.world.fresh("acc"), type };
      const item = { text: e.world.fresh("x"), type: e.world.type(0) };
      const body = e.with(total, item).of(type);
      return `!foldl(${e.of(type)}, ${e.of(`list<${item.type}>`)}, ${total.text}, ${item.text}, ${body})`;
    },
  ];
}

function ints(e: Expressions): Choices {
  const { random, world } = e;
  const sized = () => e.of(random.pick(["string", "dag", `list<${world.type(1)}>`]));
  return [
    () => `!${random.pick(["add", "mul", "and", "or", "xor"])}(${operands(e, "int")})`,
    () =>
      `!${random.pick(["add", "and", "or", "sub"])}(${e.of("int")}, ${e.of(random.pick(["int", "bit", "bits<4>"]))})`,
    () => `!div(${e.of("int")}, !or(1, !and(${e.of("int")}, -3)))`,
    () => `!${random.pick(["shl", "sra", "srl"])}(${e.of("int")}, !and(${e.of("int")}, 63))`,
    () => `!not(${condition(e)})`,
    () => `!logtwo(!or(!srl(${e.of("int")}, 1), 1))`,
    () => `!${random.pick(["size", "empty"])}(${sized()})`,
    () => `!find(${e.of("string")}, ${e.of("string")}${random.pick(["", ", 0"])})`,
    () => `!cast<int>(${e.of(random.pick(["bit", "bits<8>"]))})`,
    () => `!isa<${random.chance(70) ? anyClass(e) : world.type()}>(${e.of(world.type())})`,
    () =>
      `!exists<${anyClass(e)}>(${world.defs.length && random.chance(60) ? `"${random.pick(world.defs).text}"` : e.of("string")})`,
    () => `!initialized(${random.chance(20) ? "?" : e.of(world.type())})`,
  ];
}

function bit(e: Expressions): Choices {
  const { random } = e;
  const compared = (names: string[], type: Type) => `!${random.pick(names)}(${e.of(type)}, ${e.of(type)})`;
  return [
    () => compared(["eq", "ne", "lt", "le", "gt", "ge"], random.pick(["int", "int", "string", "bits<4>", "bit"])),
    () => compared(["eq", "ne"], e.world.defs.length > 0 ? "Base" : "int"),
    () => `!match(${e.of("string")}, ${random.pick(['"^a"', '"[0-9]+$"', '"(a|b)+"', '"[[:upper:]]d*"'])})`,
    () => `!cast<bit>(!and(${e.of("int")}, 1))`,
  ];
}

function bits(width: number, e: Expressions): Choices {
  const { random } = e;
  const low = random.between(0, 8 - width);
  const high = low + width - 1;
  return [
    () =>
      `{${random.several(width, width, () => (random.chance(30) ? `${unhinted(e.of("bits<4>"))}{2}` : e.of("bit"))).join(", ")}}`,
    () => `${unhinted(e.of("bits<8>"))}{${random.pick([`${high}...${low}`, `${low}...${high}`, `${high}-${low}`])}}`,
    () => `!cast<bits<${width}>>(!and(${e.of("int")}, ${2 ** width - 1}))`,
  ];
}

function strings(e: Expressions): Choices {
  const { random, world } = e;
  const printable = () => e.of(random.pick(["int", "bit", "bits<4>", world.defs.length > 0 ? "Base" : "string"]));
  return [
    () => `!strconcat(${operands(e, "string")})`,
    () => `!strconcat("", ${e.of("string")} # ${random.chance(20) ? "word" : unhinted(printable())})`,
    () => `!interleave(${e.of(`list<${random.pick(["string", "int", "bit", "bits<2>"])}>`)}, ${e.of("string")})`,
    () => `!substr(!strconcat(${e.of("string")}, "abc"), !and(${e.of("int")}, 3)${random.pick(["", ", 2", ", 9"])})`,
    () => `!subst(${random.pick(['"a"', '"d"', '"_3"'])}, ${e.of("string")}, !strconcat(${operands(e, "string")}))`,
    () => `!${random.pick(["tolower", "toupper"])}(${e.of("string")})`,
    () => `!cast<string>(${printable()})`,
    () => `!repr(${e.of(random.pick(["int", "dag", "list<string>", "bits<2>"]))})`,
    () => `!getdagname(!setdagname(${e.dag(2)}, 1, "m"), 1)`,
    () => `!getdagopname(!setdagopname(${e.of("dag")}, ${e.of("string")}))`,
  ];
}

function dags(e: Expressions): Choices {
  const { random, world } = e;
  const names = () => random.pick(["?", `["p", "q"]`, `["p", ?]`]);
  return [
    () => e.dag(random.below(4)),
    () =>
      `!con(${random.several(2, 3, () => (random.chance(50) ? e.dag(1, "op") : `!setdagop(${e.of("dag")}, op)`)).join(", ")})`,
    () =>
      `!dag(${random.chance(50) ? "alt" : `!getdagop(${e.of("dag")})`}, ${e.list(world.type(0), 2, 2)}, ${names()})`,
    () => `!setdagarg(${e.dag(2)}, !and(${e.of("int")}, 1), ${e.of(world.type(1))})`,
    () => `!setdagopname(${e.of("dag")}, "named")`,
    () => {
      const item = world.fresh("x");
      return `!foreach(${item}, (op alt:$a, (alt op, ${random.pick(["op", "alt"])})), !subst(alt, op, ${item}))`;
    },
  ];
}

function lists(type: Type, element: Type, e: Expressions): Choices {
  const { random, world } = e;
  const choices = [
    () => e.list(element, 0, 3),
    () => `!listconcat(${operands(e, type)})`,
    () => `!listconcat(${e.of(type)} # ${e.list(element, 1, 2)}, ${e.of(type)})`,
    () => `!foreach(${mapping(e, world.type(0), element)})`,
    () => `!filter(${mapping(e, element, "bit")})`,
    () => `!tail(${nonEmpty(e, element)})`,
    () => `${nonEmpty(e, element)}[${random.pick(["0...1", "1-0", "1,", "1, 0, 1", "[0, 0]"])}]`,
  ];
  if (elementOf(element)) return choices;
  choices.push(
    () => `!listsplat(${e.of(element)}, !and(${e.of("int")}, 3))`,
    () => `!listflatten(${nonEmpty(e, type)})`,
  );
  if (element !== "dag") choices.push(() => `!listremove(${e.of(type)}, ${e.of(type)})`);
  if (element === "int") {
    choices.push(
      () => `!range(${e.of(`list<${world.type(0)}>`)})`,
      () => `!range(${random.pick(["", "1, ", "-2, "])}!and(${e.of("int")}, 3))`,
      () => `!range(!and(${e.of("int")}, 7), 2, ${random.pick(["-1", "-3", "2"])})`,
    );
  }
  // Bounded, or lists of all records would feed loops that make more of them.
  if (world.classNamed(element)) choices.push(() => `!instances<${element}>("^d[0-9]?[0-4]$")`);
  return choices;
}

function records(type: Type, e: Expressions): Choices {
  return [
    () => e.literal(type),
    () =>
      `!cast<${type}>(${e.random.chance(50) ? `"${e.literal(type)}"` : `!if(${condition(e)}, "${e.literal(type)}", "${e.literal(type)}")`})`,
    () => `!getdagop<${type}>((${e.literal(type)}:$o ${e.of("int")}))`,
    () => `!subst(${e.literal(type)}, ${e.literal(type)}, ${e.of(type)})`,
  ];
}

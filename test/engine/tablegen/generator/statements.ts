import type { Expressions } from "./expressions.ts";
import { assertion, assignment, body, indented, parameters, parents } from "./records.ts";

export interface Place {
  e: Expressions;
  /** The loop variables that a name must hold to be unique. */
  readonly suffix: string;
  readonly inMulticlass: boolean;
  /** Inside an `if` or a loop, a def may never come to be. */
  readonly isCertain: boolean;
  readonly depth: number;
}

function nameIn({ e: { world, random }, suffix, inMulticlass }: Place, prefix: string) {
  const name = world.fresh(prefix);
  return (inMulticlass ? random.pick([`_${name}`, `NAME#"_${name}"`, `"${name}_"#NAME`]) : name) + suffix;
}

export function def(place: Place, isAnonymous = place.e.random.chance(15)) {
  const { e } = place;
  const name = isAnonymous ? "" : nameIn(place, "d");
  const main = e.random.pick(e.world.classes);
  const inherited = parents(e, main);
  const { lines } = body(e, inherited.fields, 0);
  if (name && place.isCertain) {
    if (!place.inMulticlass) e.world.defs.push({ text: name, type: main.name });
    else if (name.startsWith("_")) place.e = e.with({ text: `!cast<Base>(NAME # "${name}")`, type: "Base" });
  }
  return lines.length > 0
    ? [`def ${name}${inherited.text} {`, ...indented(lines), "}"]
    : [`def ${name}${inherited.text};`];
}

function defm(place: Place) {
  const { e } = place;
  const { world, random } = e;
  if (world.multiclasses.length === 0) return def(place);
  const multiclass = random.pick(world.multiclasses);
  const name = place.suffix === "" && random.chance(10) ? "" : nameIn(place, "m");
  // A class of its own, since some def of the multiclass may have any of the others already.
  const tail = place.isCertain && !place.inMulticlass && random.chance(30) ? world.fresh("Tail") : undefined;
  return [
    ...(tail ? [`class ${tail}<int n> : Tagged<n>;`] : []),
    `defm ${name} : ${multiclass.name}${e.arguments(multiclass)}${tail ? `, ${tail}<${e.of("int")}>` : ""};`,
  ];
}

function block(head: string, place: Place, change: Partial<Place> = {}) {
  return [`${head} {`, ...indented(statements({ ...place, depth: place.depth + 1, ...change }, 1, 2)), "}"];
}

function letStatement(place: Place) {
  const { e } = place;
  const fields = e.world.classes[0].fields.filter((field) => !field.isOperand);
  const items = e.random.several(1, 2, () => assignment(e, e.random.pick(fields), "<>"));
  return block(`let ${items.join(", ")} in`, place, { isCertain: false });
}

function foreach(place: Place) {
  const { e } = place;
  const text = e.world.fresh("i");
  const list = e.random.pick(["0...1", "{3, 1-2}", "[5]", `!range(!and(${e.of("int")}, 2))`]);
  const inner = { e: e.with({ text, type: "int" }), suffix: `${place.suffix}#"_"#${text}`, isCertain: false };
  return block(`foreach ${text} = ${list} in`, place, inner);
}

function ifStatement(place: Place) {
  const { e } = place;
  const branch = (head: string) => block(head, place, { isCertain: false });
  return [...branch(`if ${e.of("bit")} then`), ...(e.random.chance(50) ? branch("else") : [])];
}

function defvar(place: Place) {
  const { e } = place;
  const variable = { text: e.world.fresh("v"), type: e.world.type() };
  place.e = e.with(variable);
  return [`defvar ${variable.text} = ${e.of(variable.type)};`];
}

export function statements(place: Place, least: number, most: number): string[] {
  const { random } = place.e;
  const kinds = place.depth < 2 ? [def, def, defm, defm, defvar, letStatement, foreach, ifStatement] : [def, defm];
  return random
    .several(least, most, () => (random.chance(3) ? [assertion(place.e)] : random.pick(kinds)(place)))
    .flat();
}

export function defset(place: Place) {
  const text = place.e.world.fresh("set");
  const lines = block(`defset list<Base> ${text} =`, place);
  place.e = place.e.with({ text, type: "list<Base>" });
  return lines;
}

export function multiclass(place: Place) {
  const { world, random } = place.e;
  const name = world.fresh("Multi");
  const declared = parameters(place.e);
  const e = place.e.with({ text: "NAME", type: "string" }, ...declared.list);
  const parent = world.multiclasses.length > 0 && random.chance(25) ? random.pick(world.multiclasses) : undefined;
  const head = `multiclass ${name}${declared.text}${parent ? ` : ${parent.name}${e.arguments(parent)}` : ""} {`;
  const inner = { ...place, e, inMulticlass: true };
  const lines = [...def(inner), ...statements(inner, 0, 2)];
  world.multiclasses.push({ name, parameters: declared.list });
  return [head, ...indented(lines), "}"];
}

import type { Random } from "../random.ts";
import { operatorsGiving, unhinted } from "./operators.ts";
import { elementOf, widthOf, type Template, type Term, type Type, type World } from "./world.ts";

const INTS = [
  "0",
  "1",
  "2",
  "3",
  "7",
  "-1",
  "-8",
  "+5",
  "64",
  "0xFF",
  "4294967296",
  "0x7fffffffffffffff",
  "-9007199254740993",
];
const STRINGS = ['""', '"a"', '"b"', '"Add"', '"r_32"', '"a.b c"', '"x" "y"', '"\\t\\"q\\""', "[{ k }]", '"\xc3\xa9"'];

/** Writes expressions over the terms in scope. Most terms are arguments or fields, so most operators fold late. */
export class Expressions {
  readonly random: Random;

  constructor(
    readonly world: World,
    readonly terms: readonly Term[],
    private readonly depth = 3,
  ) {
    this.random = world.random;
  }

  with(...terms: Term[]) {
    return new Expressions(this.world, [...this.terms, ...terms], this.depth);
  }

  only(keep: (term: Term) => boolean) {
    return new Expressions(this.world, this.terms.filter(keep), this.depth);
  }

  /** Has exactly that type, or for a class one that derives from it. */
  of(type: Type): string {
    const { random } = this;
    if (this.depth <= 0 || random.chance(25)) return this.term(type) ?? this.inner().literal(type);
    const inner = this.inner();
    return (random.chance(20) ? inner.access(type) : undefined) ?? random.oneOf(...operatorsGiving(type, inner));
  }

  /** For a field or argument, which converts what it is given. */
  assignableTo(type: Type): string {
    const { random } = this;
    if (random.chance(80)) return this.of(type);
    if (type === "int") return this.of(random.pick(["bit", "bits<4>"]));
    if (type === "bit") return random.pick([`!and(${this.of("int")}, 1)`, "true", "0"]);
    return widthOf(type) ? `!and(${this.of("int")}, ${2 ** widthOf(type) - 1})` : this.of(type);
  }

  /** `<...>`, partly by name and partly left to the defaults. */
  arguments({ parameters }: Template) {
    const { random } = this;
    const positional = random.chance(70) ? parameters.length : random.between(0, parameters.length);
    const named = parameters.slice(positional).filter(({ hasDefault }) => !hasDefault || random.chance(40));
    if (random.chance(50)) named.reverse();
    const inner = this.inner();
    return `<${[
      ...parameters.slice(0, positional).map(({ type }) => inner.assignableTo(type)),
      ...named.map(({ text, type }) => `${text} = ${inner.assignableTo(type)}`),
    ].join(", ")}>`;
  }

  literal(type: Type): string {
    const { random } = this;
    const element = elementOf(type);
    if (element) return this.list(element, 0, this.depth < -1 ? 0 : 3);
    if (widthOf(type)) return `0b${random.several(widthOf(type), widthOf(type), () => random.below(2)).join("")}`;
    if (type === "int") return random.pick(INTS);
    if (type === "string") return random.pick(STRINGS);
    if (type === "bit") return `!eq(${random.below(2)}, 1)`;
    if (type === "dag") return this.dag(this.depth < -1 ? 0 : random.below(4));
    return random.pick(this.world.defsOf(type)).text;
  }

  list(element: Type, least: number, most: number) {
    return `[ ${this.random.several(least, most, () => this.of(element)).join(", ")}]<${element}>`;
  }

  /** The arguments are named `$n0`, `$n1` and so on, or not at all. */
  dag(count: number, operator = this.random.pick(["op", "op:$o", "alt"])) {
    const { random } = this;
    const items = random.several(count, count, (index) =>
      random.chance(10) ? `$n${index}` : this.of(this.world.type(1)) + (random.chance(50) ? `:$n${index}` : ""),
    );
    // A bracket straight after the operator would be its suffix.
    const needsName = /^[[{]/.test(items[0]) && !operator.includes(":");
    return `(${operator}${needsName ? ":$o" : ""} ${items.join(", ")})`;
  }

  private inner() {
    return new Expressions(this.world, this.terms, this.depth - 1);
  }

  private term(type: Type) {
    const fitting = this.terms.filter((term) => term.type === type && !term.isOperand && !term.isEncoding);
    return fitting.length > 0 && this.random.chance(85) ? this.random.pick(fitting.slice(-5)).text : undefined;
  }

  /** `record.field` or `Class<args>.field` */
  private access(type: Type) {
    const { world, random } = this;
    if (world.classes.length === 0) return undefined;
    const owner = random.pick(world.classes);
    const fields = owner.fields.filter((field) => field.type === type && !field.isOperand && !field.isEncoding);
    const isInstance = !owner.usesName && random.chance(50);
    const instance = () => owner.name + this.only(({ text }) => text !== "NAME").arguments(owner);
    if (isInstance && owner.ancestors.includes(type)) return instance();
    if (fields.length === 0 || (!isInstance && world.defsOf(owner.name).length === 0)) return undefined;
    return `${isInstance ? instance() : unhinted(this.of(owner.name))}.${random.pick(fields).text}`;
  }
}

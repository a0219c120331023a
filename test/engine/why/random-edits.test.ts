// Every value is a sum of numbers that stand on lines of their own, so the generator knows which lines reach it.
import { expect, test } from "vitest";
import { Random, seeds } from "../tablegen/random.ts";
import { causesOf, sidesOf } from "./causes.ts";

/** Text, and the edited numbers that count in its value. */
interface Term {
  readonly text: string;
  readonly edits: readonly string[];
}

class Program {
  readonly lines: string[] = [];
  readonly expected: Record<string, string[]> = {};
  private readonly globals: Term[] = [];
  private count = 0;

  constructor(private readonly random: Random) {
    this.lines.push("class Sum<int a, int b> { int Ret = !add(a, b); }");
    for (let index = 0; index < 3; index++) {
      const term = this.term(2);
      this.lines.push(`defvar v${index} = ${term.text};`);
      this.globals.push({ text: `v${index}`, edits: term.edits });
    }
    const [fallback, initial, bonus] = [this.term(1), this.term(1), this.term(1)];
    this.lines.push(
      `class Base<bit pick, int left, int right = ${fallback.text}> {`,
      `int Picked = !if(pick, left, right); int Plain = ${initial.text}; int Both = !add(Picked, Plain); }`,
      `multiclass Wrap<bit pick, int n> { def _x : Base<pick, !add(n, ${bonus.text})>; }`,
    );
    for (let index = 0; index < 6; index++) this.addDef(`D${index}`, fallback, initial, bonus);
  }

  private addDef(name: string, fallback: Term, initial: Term, bonus: Term): void {
    const [pick, isDefm] = [this.random.below(2), this.random.below(2) === 1];
    const [outer, right, inner] = [true, !isDefm, !isDefm].map((may) =>
      may && this.random.below(2) === 1 ? this.term(1) : undefined,
    );
    const left = this.term(2);
    if (outer) this.lines.push(`let Plain = ${outer.text} in`);
    this.lines.push(
      isDefm
        ? `defm ${name} : Wrap<${pick}, ${left.text}>;`
        : `def ${name} : Base<${pick}, ${left.text}${right ? `, ${right.text}` : ""}> { ${inner ? `let Plain = ${inner.text};` : ""} }`,
    );
    const Picked = pick ? [...left.edits, ...(isDefm ? bonus.edits : [])] : (right ?? fallback).edits;
    const Plain = (inner ?? outer ?? initial).edits;
    for (const [field, edits] of Object.entries({ Picked, Plain, Both: [...Picked, ...Plain] })) {
      const text = `${name}${isDefm ? "_x" : ""}.${field}`;
      if (edits.length > 0) this.expected[text] = [...new Set(edits)].sort();
      if (this.random.below(3) === 0) this.globals.push({ text, edits });
    }
  }

  private term(depth: number): Term {
    const form = depth === 0 ? 0 : this.random.below(6);
    if (form === 1 && this.globals.length > 0) return this.random.pick(this.globals);
    if (form < 2) return this.number();
    const [left, right] = [this.term(depth - 1), this.term(depth - 1)];
    if (form === 2) return { text: `!if(0, ${left.text}, ${right.text})`, edits: right.edits };
    if (form === 3) return { text: `!cond(1 : ${left.text}, 1 : ${right.text})`, edits: left.edits };
    const text = form === 4 ? `!add(${left.text}, ${right.text})` : `Sum<${left.text}, ${right.text}>.Ret`;
    return { text, edits: [...left.edits, ...right.edits] };
  }

  /** An edit only ever raises a number, so no two cancel. */
  private number(): Term {
    const id = ++this.count;
    const [old, current] = [`${id}00`, `${id}01`];
    if (this.random.below(4) > 0) return { text: old, edits: [] };
    return { text: `// ${id}\n- ${old}\n+ ${current}\n`, edits: both(old, current) };
  }
}

const both = (old: string, current: string) => [`+ ${current}`, `- ${old}`];

test("with many edits at once, each field is tied to exactly those that reach it", async () => {
  let shared = 0;
  for (const seed of seeds(60)) {
    const { lines, expected } = new Program(new Random(seed));
    const { causes, needed, unknown } = await causesOf(...sidesOf(lines.join("\n")));
    const ofDefs = Object.entries(causes).flatMap(([key, all]) => (/^D\d/.test(key) ? [[key, all.sort()]] : []));
    expect(Object.fromEntries(ofDefs), `seed ${seed}\n${lines.join("\n")}`).toEqual(expected);
    expect([...needed, ...unknown], `seed ${seed}`).toEqual([]);
    shared += Object.values(expected).filter(({ length }) => length > 2).length;
  }
  expect(shared).toBeGreaterThan(50);
});

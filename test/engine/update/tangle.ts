import type { Random } from "../tablegen/random.ts";

// Statements over very few names, so that nearly any edit of one matters to another, in every way that it can.

export const TANGLE_START = [
  "class A { int v = 1; string s = NAME; }",
  "class B { int v = 2; }",
  "class Late;",
  "class W<int n> { int v = n; }",
  "class H<W w> { int v = w.v; W held = w; }",
  "def a : A;",
  "def b : B;",
  "defvar g = 1;",
  "multiclass M<int n> { def : W<n>; def _x : H<W<n>>; }",
];

export function tangledStatement(random: Random): string {
  const n = () => random.below(3);
  const def = () => random.pick(["a", "b", "c", "d", "m_x", "anonymous_3"]);
  const name = () => (random.chance(25) ? def() : `r${random.below(40)}`);
  const base = () => random.pick(["A", "B", "Late", "K", `W<${n()}>`]);
  const type = () => random.pick(["A", "B", "Late", "K", "W"]);
  const int = (): string =>
    random.oneOf(
      () => `${n()}`,
      () => "g",
      () => random.pick(["g", "local"]),
      () => `${def()}.v`,
      () => `W<${n()}>.v`,
      () => `H<W<${int()}>>.v`,
      () => `!exists<${type()}>("${def()}")`,
      () => `!isa<${type()}>(${def()})`,
      () => `!cast<${type()}>("${def()}").v`,
      () => `!size(!instances<${type()}>(${random.pick(["", '"^a"', '"[12]$"'])}))`,
      () => `!foldl(0, [1, 2], sum, x, !add(sum, W<x>.v, ${def()}.v))`,
      () => `!size(!cast<string>(W<${random.pick([1, 7, 8])}>))`,
      () => `!size(!repr(${def()}))`,
      () => "!size(set)",
    );
  const inner = () => tangledStatement(random);
  return random.oneOf(
    () => `def ${name()} : ${base()};`,
    () => `def ${name()} : ${base()} { let v = ${int()}; }`,
    () => `def ${name()} { int v = ${int()}; }`,
    () => `def ${name()} : H<W<${int()}>>;`,
    () => `def ${name()} { list<${type()}> all = [${def()}]; string t = !cast<string>(W<${n()}>); }`,
    () => `def ${name()} : A { A self = !cast<A>(s); }`,
    () => `def ${name()} { list<W> all = !instances<W>(); }`,
    () => `def : ${base()};`,
    () => `def : H<W<${int()}>>;`,
    () =>
      `defm ${random.pick(["m", "", "", name()])} : ${random.pick(["M", "N"])}<${int()}>${random.pick(["", "", ", B"])};`,
    () =>
      `multiclass N<int n> { ${random.pick(["defm : M<n>;", "def NAME : W<n>;", "def : A;", "def 1 : B;"])} def : W<${int()}>; }`,
    () =>
      `class K${random.pick(["", "", "<int unused = 0>"])}${random.pick([";", ` : ${base()};`, ` { int v = ${int()}; }`])}`,
    () => `class Late : ${base()};`,
    () => `class C${random.below(9)}<int n> : H<W<n>> { assert !lt(n, 2), "large"; }`,
    () => `def : C${random.below(9)}<${n()}>;`,
    () => `defvar ${random.pick(["g", "local", "local", def()])} = ${int()};`,
    () => `deftype T = ${random.pick(["int", "bits<2>"])};`,
    () => `def ${name()} { T t = 1; }`,
    () => `defset list<${type()}> set = { def ${name()} : ${base()}; def : ${base()}; }`,
    () => `foreach i = [1, 2] in def ${random.pick(["", `${name()}#i`])} : H<W<i>>;`,
    () => `foreach r = [${def()}] in def : W<r.v>;`,
    () => `if ${int()} then def ${name()} : ${base()};`,
    () => `else def ${name()};`,
    () => `let v = ${int()} in`,
    () => `let v = ${int()} in {\n${inner()}\n${inner()}\n${inner()}\n}`,
    () => `#ifdef X\n${inner()}\n#else\n${inner()}\n#endif`,
    () => random.pick(["#define X", 'include "part.td"', "// a comment", "", `dump "at " # ${int()};`]),
  );
}

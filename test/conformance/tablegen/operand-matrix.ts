import { Random } from "../../engine/tablegen/random.ts";

// Small programs that apply one operator to operands of any type, so that most of them break some type rule.

export const PRELUDE =
  "class A { int n = 1; bits<2> w = 2; } class B : A; class K<int k> { int n = k; } def a : A; def b : B; def c;\n";

/** Each type, with values for it. */
const VALUES: Record<string, string[]> = {
  bit: ["!eq(1, 1)", "!eq(0, 1)"],
  int: ["0", "1", "2", "-1", "64", "0x8000000000000000"],
  "bits<1>": ["0b1", "{?}"],
  "bits<2>": ["0b10", "0b00", "{1, ?}"],
  string: ['""', '"a"', '"b"', '"x"', "[{a}]"],
  dag: ["(a)", "(a 1, b:$x)", '(b:$o "a":$a, (a 2))', "(? 1)"],
  "list<int>": ["[]<int>", "[1, 0]", "[1, ?]", "[?]<int>", "[1, 0b10]"],
  "list<string>": ['["a", "x"]', '["a", ?]', "[]<string>"],
  "list<bit>": ["[1, 0]<bit>", "[!eq(1, 1)]"],
  "list<A>": ["[a, b]", "[b]", "[b]<A>"],
  "list<list<int>>": ["[[1], []<int>]", "[[1], ?]"],
  A: ["a", "b"],
  B: ["b"],
  K: ["K<1>"],
};
const TYPES = Object.keys(VALUES);

/** Capitals are operands, with the type that is likeliest to fit; `_` is any, `T` a type and `v` a bound variable. */
const FORMS = `
  !add(I, I) | !add(I, I, I) | !sub(I, I) | !mul(I, I) | !div(I, I) | !and(I, I) | !or(I, I, I) | !xor(I, I)
  !shl(I, I) | !sra(I, I) | !srl(I, I) | !not(I) | !logtwo(I) | !eq(_, _) | !eq(I, I) | !ne(R, R) | !ne(S, S)
  !lt(I, I) | !ge(S, S) | !le(_, _) | !gt(I, I) | !if(I, _, _) | !if(I, L, L) | !if(I, R, R) | !if(I, I, I)
  !cond(I: _, I: _) | !cond(I: I, true: I) | !cond(I: L, true: L) | !cond(I: R, true: R) | !cast<T>(_) | !cast<T>(S)
  !cast<string>(_) | !isa<T>(_) | !isa<B>(R) | !exists<T>(S) | !instances<T>(S) | !instances<T>() | !initialized(_)
  !repr(_) | !strconcat(S, S) | !strconcat(S, S, S) | !interleave(L, S) | !substr(S, I) | !substr(S, I, I)
  !find(S, S) | !find(S, S, I) | !subst(S, S, S) | !subst(R, R, R) | !subst(_, _, _) | !match(S, S) | !tolower(S)
  !toupper(S) | !head(L) | !tail(L) | !size(_) | !empty(_) | !listconcat(L, L) | !listconcat(L, L, L)
  !listremove(L, L) | !listsplat(_, I) | !listflatten(L) | !range(_) | !range(I, I) | !range(I, I, I)
  !foreach(v, L, v) | !foreach(v, L, _) | !foreach(v, D, v) | !foreach(v, D, _) | !filter(v, L, I) | !filter(v, L, v)
  !foldl(_, L, u, v, u) | !foldl(I, L, u, v, v) | !foldl(I, L, u, v, I) | !con(D, D) | !con(D, D, D) | !dag(R, L, L)
  !dag(R, L, ?) | !dag(_, ?, L) | !getdagop(D) | !getdagop<T>(D) | !setdagop(D, R) | !getdagopname(D)
  !setdagopname(D, S) | !getdagarg<T>(D, I) | !getdagarg<T>(D, S) | !getdagname(D, I) | !setdagarg(D, I, _)
  !setdagarg(D, S, _) | !setdagname(D, I, S) | !setdagname(D, S, S) | _ | _ | _ # _ | S # _ | L # L | _ # | L[I]
  L[I,] | L[I...I] | L[L] | L[I, L] | I{0} | I{1...0} | _{I} | R.n | R.w{1} | { _, I} | { _} | [ _, _] | [ I, I]<T>
  [ _]<T> | (R _) | (R:$o _:$x, _) | K<_> | K<I>.n | K<k = _>`
  .trim()
  .split(/ \| |\n */);

const LIKELY: Record<string, string[]> = {
  I: ["int", "int", "int", "bit", "bits<1>", "bits<2>"],
  S: ["string"],
  D: ["dag"],
  R: ["A", "B"],
  L: TYPES.filter((type) => type.startsWith("list")),
};

/** `late` has the names that it uses. */
export function operandExpression(random: Random) {
  const late: { declaration: string; value: string }[] = [];
  const lateness = random.pick([0, 40, 80]);
  const form = (depth: number): string =>
    random.pick(FORMS).replace(/\b[ISDRLT_]\b/g, (hole) => {
      if (hole === "T") return random.pick(TYPES);
      if (depth > 0 && random.chance(hole === "_" ? 25 : 5)) return form(depth - 1);
      const type = random.pick(hole === "_" || random.chance(10) ? TYPES : LIKELY[hole]);
      const value = random.chance(5) ? "?" : random.pick(VALUES[type]);
      return random.chance(lateness) ? `p${late.push({ declaration: `${type} p${late.length + 1}`, value })}` : value;
    });
  return { expression: form(1), late };
}

export function operandProgram(seed: number) {
  const random = new Random(seed);
  const { expression, late } = operandExpression(random);
  // A dag takes an operand of any type, and calls for none.
  const field = random.chance(60) ? `dag f = (c 0, ${expression});` : `${random.pick(TYPES)} f = ${expression};`;
  const declarations = late.map(({ declaration }) => declaration).join(", ");
  const values = late.map(({ value }) => value).join(", ");
  if (late.length === 0) return PRELUDE + (random.chance(20) ? `dump !repr(${expression});\n` : `def x { ${field} }\n`);
  const fields = late.map(({ declaration, value }) => `${declaration} = ${value}; `).join("");
  return (
    PRELUDE +
    random.pick([
      `class C<${declarations}> { ${field} }\n`,
      `class C<${declarations}> { field ${field} }\ndef x : C<${values}>;\n`,
      `class C { ${fields}field ${field} }\ndef x : C;\n`,
      `multiclass M<${declarations}> { def y { ${field} } }\ndefm x : M<${values}>;\n`,
    ])
  );
}

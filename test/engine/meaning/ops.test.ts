import { expect, test } from "vitest";
import { ask, databaseOf } from "../table/databases.ts";
import { pageOf, texts } from "./pages.ts";

const database = await databaseOf(`
def ins; def outs;
class Pred; class CPred<string code_> : Pred { string predExpr = "(" # code_ # ")"; }
class Kind; foreach kind = ["And", "Or", "Not", "SubstLeaves", "Concat"] in def PredCombiner#kind : Kind;
class CombinedPred<Kind k, list<Pred> c> : Pred { Kind kind = k; list<Pred> children = c; }
class Subst<string p, string r, Pred c> : CombinedPred<PredCombinerSubstLeaves, [c]> { string pattern = p; string replacement = r; }
class Concat<string p, Pred c, string s> : CombinedPred<PredCombinerConcat, [c]> { string prefix = p; string suffix = s; }
class Constraint<Pred p, string s> { Pred predicate = p; string summary = s; }
class AttrConstraint<Pred p, string s> : Constraint<p, s> { bit isOptional = 1; }
class OpVariable<Constraint c, string s> { Constraint constraint = c; string summary = s; }
class Trait; class TraitList<list<Trait> t> : Trait { list<Trait> traits = t; }
class Interface<list<Interface> bases = []> : Trait { list<Interface> baseInterfaces = bases; }
class Dialect { string name = "toy"; } def Toy : Dialect;
class Op<string n, list<Trait> t> {
  Dialect opDialect = Toy; string opName = n; string cppNamespace = "::toy"; list<Trait> traits = t;
  dag arguments = (ins); dag results = (outs); bit hasVerifier = 0;
}
def IsInt : CPred<"isInt($_self)">;
def Int : Constraint<IsInt, "integer">;
def Ints : Constraint<Subst<"$_self", "$_self.all()", CombinedPred<PredCombinerOr, [
  CombinedPred<PredCombinerAnd, []>,
  Concat<"any($_self, ", Subst<"$_self", "$&item", CombinedPred<PredCombinerNot, [IsInt]>>, ")">]>>, "integers">;
def Flag : AttrConstraint<CPred<"isFlag($_self)">, "flag">;
def Side : OpVariable<Int, "the right side">;
def Base : Interface; def NoEffect : Interface<[Base]>; def Speculatable : Trait;
def Pure : TraitList<[Speculatable, NoEffect]>;
def Toy_AddOp : Op<"add", [Pure]> {
  let arguments = (ins Ints:$lhs, Flag:$fast, Side:$rhs);
  let results = (outs Int);
  let hasVerifier = 1;
}
def Always : CombinedPred<PredCombinerAnd, []>;
def Folded : CombinedPred<PredCombinerAnd, [Always, IsInt, CombinedPred<PredCombinerOr, [IsInt, Always]>]>;
def P0 : CPred<"x">;
foreach i = 1...40 in def P#i : CombinedPred<PredCombinerAnd, !listsplat(!cast<Pred>("P"#!sub(i, 1)), 2)>;
`);

test("an op's page has its names, its parts, and its traits flattened", () => {
  expect(texts(pageOf(database, "Toy_AddOp"))).toEqual({
    Name: ["toy.add", "::toy::AddOp"],
    Operands: ["$lhs Ints (integers)", "$rhs Int (integer; the right side)"],
    Attributes: ["$fast Flag (optional; flag)"],
    Results: ["Int (integer)"],
    Traits: ["Speculatable (through Pure)"],
    Interfaces: ["NoEffect (through Pure)", "Base (through Pure → NoEffect)"],
    "Checks that are written in C++": ["verify() (may refuse more than the records say)"],
  });
});

test("a constraint comes to one expression, with the innermost substitution first", () => {
  const code = "(true) || (any($_self.all(), !((isInt($&item)))))";
  expect(pageOf(database, "Toy_AddOp")[1].facts[0]).toMatchObject({ code, source: { location: { line: 28 } } });
  expect(pageOf(database, "Ints")[0].facts[0].code).toBe(code);
});

test("what is always true drops out, except under a substitution", () => {
  expect(pageOf(database, "Folded")[0].facts[0].code).toBe("(isInt($_self))");
});

test("one that doubles forty times is refused", () => {
  expect(pageOf(database, "P40")[0].facts[0]).toMatchObject({ isWarning: true });
});

test.each(["toy.add", "toy::AddOp"])("%s finds the op", (text) => {
  expect(ask(database, "searchSpelled", { text }).matches[0].record.name).toBe("Toy_AddOp");
});

test("a query that stops short of a trait says how to go on", () => {
  const page = ask(database, "defPage", { view: { query: "traits:NoEffect is:Op" }, count: 1 });
  expect(page.hint?.message).toBe("to follow the field on, write traits*:NoEffect");
  expect(ask(database, "defPage", { view: { query: "traits*:NoEffect is:Op" }, count: 1 }).total).toBe(1);
});

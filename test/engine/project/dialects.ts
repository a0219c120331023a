/** Two roots that share a header. `Pets.td` makes an anonymous def first, so the header's are numbered differently. */
export const DIALECTS = {
  "include/Base.td": `class Trait<string name> { string Name = name; }
def Pure : Trait<"pure">;
class Op<list<Trait> traits = []> {
  list<Trait> Traits = traits;
  int Cost = 0;
  string Doc = "";
}
class Cheap : Op<[Pure]> {
  let Cost = 1;
  let Doc = "cheap";
}
def Nop : Op<[Pure, Trait<"shared">]>;
foreach round = [1, 2] in def : Op;
`,
  "math/Math.td": `include "Base.td"
class MathOp : Cheap { int Arity = 2; }
def Exact : Trait<"exact">;
let Cost = 3, Doc = "sum" in def Add : MathOp;
def Div : Op<[Exact]>;
`,
  "pets/Pets.td": `class Early;
def : Early;
include "Base.td"
let Doc = "bark" in def Bark : Cheap;
def Add : Op;
`,
};

/** The shared classes, cut down to what the views read, and a small target. */
export const BASE = `
def add; def sub; def and; def shl; def trunc; def rotl; def rotr; def decimate; def interleave; def sequence;
def instrs; def instregex;
class SubRegIndex;
class Register<string name, list<string> others = []> {
  string Namespace = "Toy"; string AsmName = name; list<string> AltNames = others;
  list<Register> SubRegs = []; list<SubRegIndex> SubRegIndices = []; bit CoveredBySubRegs = 0;
}
class RegisterClass<dag members> { string Namespace = "Toy"; dag MemberList = members; list<dag> AltOrders = []; }
class RegisterTuples<list<SubRegIndex> indices, list<dag> lists> {
  list<SubRegIndex> SubRegIndices = indices; list<dag> SubRegs = lists;
}
class Set<dag elements> { dag Elements = elements; }
class Instruction<string assembly> {
  string Namespace = "Toy"; string AsmString = assembly; bit isPseudo = 0; list<Register> Defs = [];
}
class InstRW<dag instructions> { dag Instrs = instructions; }
class SubtargetFeature<string name, list<SubtargetFeature> implies = []> {
  string Name = name; list<SubtargetFeature> Implies = implies;
}
class Processor<string name, list<SubtargetFeature> features, list<SubtargetFeature> tuning = []> {
  string Name = name; list<SubtargetFeature> Features = features; list<SubtargetFeature> TuneFeatures = tuning;
}
class Intrinsic { string LLVMName = ""; }
`;

export const TOY = `include "base.td"
def lo : SubRegIndex; def hi : SubRegIndex; def first : SubRegIndex; def second : SubRegIndex;
foreach i = 0...7 in def R#i : Register<"r"#i, ["a"#i]>;
let SubRegIndices = [lo, hi], CoveredBySubRegs = 1 in {
  def D0 : Register<"d0"> { let SubRegs = [R0, R1]; }
  def D1 : Register<"d1"> { let SubRegs = [R2, R3]; }
}
def GPR : RegisterClass<(sequence "R%u", 0, 7)>;
def NoR0 : RegisterClass<(sub GPR, R0)>;
def Odd : RegisterTuples<[lo, hi], [(add R1, R3), (add R2, R4)]>;
def Quads : RegisterTuples<[first, second], [(add D0), (add D1)]>;
def Pairs : RegisterClass<(add D0, D1, Odd)>;
def ADD : Instruction<"add\\t$rd, $rs"> { let Defs = [D0]; }
def ADDI : Instruction<"addi\\t$rd, $imm">;
def VADD : Instruction<"vadd.vv $rd">;
def PseudoVADD : Instruction<"vadd.vv $rd"> { let isPseudo = 1; }
def Slow : InstRW<(instregex "ADD")>;
def FeatureF : SubtargetFeature<"f">;
def FeatureD : SubtargetFeature<"d", [FeatureF]>;
def FeatureV : SubtargetFeature<"v", [FeatureD]>;
def TuneFast : SubtargetFeature<"toy-1">;
def Toy1 : Processor<"toy-1", [FeatureV], [TuneFast]>;
def int_toy_orc_b : Intrinsic;
multiclass Both { def _a : Instruction<"both">;
  def _b : Instruction<"both">; }
defm ONE : Both;
defm TWO : Both;
def Note { string Text = "some words";
  int Size = 1; }
`;

export const toyFiles = (more = "") => ({ "/target/Toy.td": TOY + more, "/target/base.td": BASE });

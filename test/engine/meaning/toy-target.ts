import type { Random } from "../tablegen/random.ts";

/** As much of LLVM's `Target.td` as `TOY` needs, for the tests that have no LLVM. */
export const TARGET_CLASSES = `
def ins; def outs; def ops; def add; def sequence; def instrs; def instregex; def variable_ops; def i32;
class Predicate<string c> { string CondString = c; }
class Register<string n, list<string> others = []> {
  string Namespace = ""; string AsmName = n; list<string> AltNames = others; bits<16> HWEncoding = 0; list<Register> SubRegs = [];
}
class DAGOperand { string DecoderMethod = ""; }
class ValueType; def i8 : ValueType;
class RegisterClass<string space, list<ValueType> types, int align, dag members> : DAGOperand {
  string Namespace = space; list<ValueType> RegTypes = types; int Alignment = align; dag MemberList = members;
  list<dag> AltOrders = [];
}
class Operand<ValueType type> : DAGOperand { ValueType Type = type; string EncoderMethod = ""; dag MIOperandInfo = (ops); }
def i8imm : Operand<i8>;
class InstructionEncoding { int Size; string DecoderNamespace = ""; string DecoderMethod = ""; list<Predicate> Predicates = []; }
class HwMode<string features, list<Predicate> predicates> { string Features = features; list<Predicate> Predicates = predicates; }
def DefaultMode : HwMode<"", []>;
class EncodingByHwMode<list<HwMode> modes, list<InstructionEncoding> all> { list<HwMode> Modes = modes; list<InstructionEncoding> Objects = all; }
class Instruction : InstructionEncoding {
  string Namespace = ""; dag OutOperandList; dag InOperandList; string AsmString = ""; string Constraints = "";
  string DisableEncoding = ""; bit isPseudo = 0; bit isCodeGenOnly = 0; bit isAsmParserOnly = 0; EncodingByHwMode EncodingInfos;
}
class AdditionalEncoding<Instruction of> : InstructionEncoding { Instruction AliasOf = of; }
class InstrInfo { bit isLittleEndianEncoding = 0; }
class AsmWriter { int Variant = 0; }
class Target { InstrInfo InstructionSet; list<AsmWriter> AssemblyWriters = [AsmWriter<>]; }
class SchedMachineModel { bit CompleteModel = 1; bit FullInstRWOverlapCheck = 1; }
class ProcessorModel<string name, SchedMachineModel model, list<int> features> {
  string Name = name; SchedMachineModel SchedModel = model; list<int> Features = features;
}
class SchedWriteRes<list<int> resources> { list<int> ProcResources = resources; SchedMachineModel SchedModel = ?; }
class InstRW<list<SchedWriteRes> writes, dag set> { list<SchedWriteRes> OperandReadWrites = writes; dag Instrs = set; SchedMachineModel SchedModel = ?; }
`;

/** A target of one-byte instructions that every backend accepts. `ADD` is 01dd_aabb, `LI` 10dd_iiii and `HALT` all ones. */
export const TOY = `
def Info : InstrInfo;
def Toy : Target { let InstructionSet = Info; }
foreach n = 0...3 in def R#n : Register<"r"#n, ["a"#n]> { let Namespace = "Toy"; let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i8], 8, (sequence "R%u", 0, 3)>;
def Upper : RegisterClass<"Toy", [i8], 8, (add R2, R3)>;
def mem : Operand<i8> { let MIOperandInfo = (ops GPR:$base, i8imm:$offset); }
class I<dag results, dag operands, string asm> : Instruction {
  field bits<8> Inst;
  field bits<8> SoftFail = 0;
  let Namespace = "Toy"; let Size = 1; let OutOperandList = results; let InOperandList = operands; let AsmString = asm;
}
class Fixed<bits<8> pattern, string asm = "fixed"> : I<(outs), (ins), asm> { let Inst = pattern; }
def ADD : I<(outs GPR:$d), (ins GPR:$a, GPR:$b), "add $d, $a, $b"> { bits<2> d; bits<2> a; bits<2> b; let Inst = {0, 1, d, a, b}; }
def LI : I<(outs GPR:$d), (ins i8imm:$i), "li $d, $i"> { bits<2> d; bits<4> i; let Inst = {1, 0, d, i}; }
def HALT : Fixed<0xff, "halt">;
class Model<bit checksAll> : SchedMachineModel { let CompleteModel = 0; let FullInstRWOverlapCheck = checksAll; }
def Strict : Model<1>; def Lax : Model<0>;
def : ProcessorModel<"strict", Strict, []>; def : ProcessorModel<"lax", Lax, []>;
def WriteStrict : SchedWriteRes<[]> { let SchedModel = Strict; }
def WriteLax : SchedWriteRes<[]> { let SchedModel = Lax; }
class OnStrict<dag set> : InstRW<[WriteStrict], set> { let SchedModel = Strict; }
class OnLax<dag set> : InstRW<[WriteLax], set> { let SchedModel = Lax; }
`;

const MODES = `def Wide : HwMode<"+wide", []>;
class Coded<bits<8> pattern> : InstructionEncoding { let Size = 1; field bits<8> Inst = pattern; field bits<8> SoftFail = 0; }
class ByMode<int usual, int wide> : I<(outs), (ins), "x"> {
  let EncodingInfos = EncodingByHwMode<[DefaultMode, Wide], [Coded<usual>, Coded<wide>]>;
}`;

const casesFor = (
  backend: string,
  rule: string,
  cases: [title: string, verdict: "refused" | "accepted", text: string][],
) =>
  cases.map(([title, verdict, text]) => ({
    title: `${title}: ${verdict}`,
    text,
    backend,
    errors: verdict === "refused" ? [rule] : [],
  }));

const withOperand = (operands: string, body: string, asm = "x") =>
  `def X : I<(outs), (ins ${operands}), "${asm}"> { ${body} }`;

const withConstraints = (text: string) =>
  `def X : I<(outs GPR:$d), (ins GPR:$a, GPR:$b), "x"> { let Constraints = "${text}"; }`;

const withOrder = (order: string) =>
  `def X : RegisterClass<"Toy", [i8], 8, (add R0, R1)> { let AltOrders = [${order}]; }`;

/** Additions to `TOY`. The conformance tests check each verdict against the backend of `llvm-tblgen`. */
export const LINT_CASES = [
  ...casesFor("-gen-disassembler", "encoding-conflict", [
    ["the target as it is", "accepted", ""],
    ["one encoding twice", "refused", "def X : Fixed<0xff>;"],
    ["a special case of another encoding", "accepted", "def X : Fixed<0x40>;"],
    ["a twin in another namespace", "accepted", 'def X : Fixed<0xff> { let DecoderNamespace = "Other"; }'],
    ["a twin with other predicates", "refused", 'def X : Fixed<0xff> { let Predicates = [Predicate<"x">]; }'],
    ["a twin for code generation only", "accepted", "def X : Fixed<0xff> { let isCodeGenOnly = 1; }"],
    ["a twin for the parser only", "accepted", "def X : Fixed<0xff> { let isAsmParserOnly = 1; }"],
    ["twins but for SoftFail bits", "refused", "let SoftFail = 1 in { def X : Fixed<2>; def Y : Fixed<3>; }"],
    ["each fixes half of a run", "refused", "def X : Fixed<{0,0,0,0,0,0,1,?}>; def Y : Fixed<{0,0,0,0,0,0,?,1}>;"],
    ["each fixes a run of its own", "accepted", "def X : Fixed<{0,0,0,0,0,1,0,?}>; def Y : Fixed<{0,0,0,0,0,?,0,1}>;"],
    ["twins in different modes", "accepted", `${MODES} def X : ByMode<1, 2>; def Y : ByMode<2, 1>;`],
    ["a twin in one mode", "refused", `${MODES} def X : ByMode<1, 0xff>;`],
    [
      "an additional encoding that is taken",
      "refused",
      "def X : Fixed<1>; def Y : AdditionalEncoding<X> { let Size = 1; bits<8> Inst = 0xff; bits<8> SoftFail = 0; }",
    ],
  ]),
  ...casesFor("-gen-emitter", "inst-operand", [
    ["a field that is no operand", "refused", withOperand("GPR:$a", "bits<2> b; let Inst = {0,0,0,0,0,0,b};")],
    ["a single bit that is no operand", "refused", withOperand("", "bit b; let Inst = {0,0,0,0,0,0,0,b};")],
    ["such a field, with 'field'", "accepted", withOperand("GPR:$a", "field bits<2> b; let Inst = {0,0,0,0,0,0,b};")],
    ["such a field in a pseudo", "accepted", withOperand("", "bits<8> b; let Inst = b; let isPseudo = 1;")],
    [
      "such a field, for code generation",
      "refused",
      withOperand("", "bits<8> b; let Inst = b; let isCodeGenOnly = 1;"),
    ],
    [
      "a named part of an operand",
      "accepted",
      withOperand("(mem $b, $o):$m", "bits<2> b; let Inst = {0,0,0,0,0,0,b};"),
    ],
    ["a part by its type's name", "refused", withOperand("mem:$m", "bits<2> base; let Inst = {0,0,0,0,0,0,base};")],
    [
      "an operand that is not to be encoded",
      "refused",
      withOperand("GPR:$a", 'bits<2> a; let Inst = {0,0,0,0,0,0,a}; let DisableEncoding = "$a";'),
    ],
  ]),
  ...casesFor("-gen-asm-writer", "asm-operand", [
    ["an unknown name in assembly", "refused", withOperand("GPR:$a", "", "x $a, $b")],
    ["an unknown name in braces", "refused", withOperand("GPR:$a", "", "x ${b:low}")],
    ["an unknown name in a pseudo", "refused", withOperand("", "let isPseudo = 1;", "x $b")],
    ["an unknown name in the first variant", "refused", withOperand("GPR:$a", "", "x {$b|$a}")],
    ["an unknown name in a variant not used", "accepted", withOperand("GPR:$a", "", "x {$a|$b}")],
    ["a part of an operand in assembly", "refused", withOperand("(mem $b, $o):$m", "", "x $b")],
    ["escapes and specials", "accepted", withOperand("GPR:$a", "", "x $$b \\\\$c ${:comment} ${a:low} \\\\{$a\\\\}")],
    ["an open brace", "refused", withOperand("GPR:$a", "", "x ${a")],
    ["an empty modifier", "refused", withOperand("GPR:$a", "", "x ${a:}")],
    ["a part after a dot", "refused", withOperand("mem:$m", "", "x ${m.base}")],
    ["an unknown escape", "refused", withOperand("", "", "x \\\\q")],
    ["a stray dollar", "refused", withOperand("", "", "x $ 1")],
  ]),
  ...casesFor("-gen-instr-info", "constraint-operand", [
    ["a tie to no operand", "refused", 'def X : I<(outs GPR:$d), (ins GPR:$a), "x"> { let Constraints = "$d = $b"; }'],
    [
      "a tie to a part",
      "accepted",
      'def X : I<(outs GPR:$d), (ins mem:$m), "x"> { let Constraints = "$d = $m.base"; }',
    ],
    ["a tie without spaces", "refused", withConstraints("$d=$a")],
    ["a tie without a dollar", "refused", withConstraints("$d = a")],
    ["a tie of two inputs", "refused", withConstraints("$a = $b")],
    ["a tie and a clobber", "accepted", withConstraints("@earlyclobber $d,$a = $d")],
    ["a tie to no part", "refused", 'def X : I<(outs GPR:$d), (ins mem:$m), "x"> { let Constraints = "$d = $m.b"; }'],
  ]),
  ...casesFor("-gen-instr-info", "operand-name", [
    ["an operand with no name", "refused", withOperand("GPR", "")],
    ["two operands of one name", "refused", withOperand("GPR:$a, GPR:$a", "")],
    ["a part with an operand's name", "refused", withOperand("(mem $b, $o):$m, GPR:$b", "")],
    ["too few names of parts", "refused", withOperand("(mem $b):$m", "")],
    ["variable_ops", "accepted", withOperand("GPR:$a, variable_ops", "")],
  ]),
  ...casesFor("-gen-instr-info", "operand-type", [
    ["a register for its class", "refused", withOperand("R0:$a", "")],
    ["a value type for an operand", "refused", withOperand("i8:$a", "")],
  ]),
  ...casesFor("-gen-subtarget", "instrw-no-match", [
    ["one regex of two matches nothing", "refused", 'def : OnStrict<(instregex "ADD", "MUL")>;'],
    ["a regex matches only inside a name", "refused", 'def : OnStrict<(instregex "ALT")>;'],
    ["a register among instructions", "refused", "def : OnStrict<(instrs R0)>;"],
    ["an empty InstRW", "refused", "def : OnStrict<(instrs)>;"],
  ]),
  ...casesFor("-gen-subtarget", "instrw-overlap", [
    ["two models share an instruction", "accepted", 'def : OnStrict<(instregex "ADD")>; def : OnLax<(instrs ADD)>;'],
    ["one model has it twice", "refused", 'def : OnStrict<(instregex "ADD|LI")>; def : OnStrict<(instrs ADD, LI)>;'],
    ["a lax model covers a group again", "accepted", "def : OnLax<(instrs ADD)>; def : OnLax<(instrs ADD, LI)>;"],
    ["a lax model splits a group", "refused", "def : OnLax<(instrs ADD, LI)>; def : OnLax<(instrs ADD)>;"],
    [
      "another model has split the group",
      "accepted",
      "def : OnLax<(instrs ADD, LI)>; def : OnStrict<(instrs ADD)>; def : OnLax<(instrs ADD)>;",
    ],
  ]),
  ...casesFor("-gen-register-info", "register-set", [
    ["a sequence past the last register", "refused", 'def X : RegisterClass<"Toy", [i8], 8, (sequence "R%u", 0, 4)>;'],
    ["a negative step", "accepted", 'def X : RegisterClass<"Toy", [i8], 8, (sequence "R%u", 9, 0, -1)>;'],
    ["an instruction among registers", "refused", 'def X : RegisterClass<"Toy", [i8], 8, (add R0, ADD)>;'],
    ["another order of the members", "accepted", withOrder("(add R1, R0)")],
    ["an order with a register that is no member", "refused", withOrder("(add R2)")],
    ["an order past the last register", "refused", withOrder('(sequence "R%u", 0, 4)')],
    ["an empty class", "accepted", 'def X : RegisterClass<"Toy", [i8], 8, (add)>;'],
  ]),
];

/** A few instructions of the range 00xx_xxxx, each of which fixes some of the other bits. */
export function randomEncodings(random: Random): string {
  const [open, ones] = [random.between(30, 60), random.pick([10, 50])];
  const bit = () => (random.chance(open) ? "?" : Number(random.chance(ones)));
  return random.several(2, 7, (index) => `def X${index} : Fixed<{0,0,${random.several(6, 6, bit)}}>;`).join("\n");
}

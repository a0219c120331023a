/** X86 has about this many. */
export const DEFS_AT_1X = 75_000;

const DEFS_PER_OPERATION = 60;
const FLAGS = Array.from({ length: 24 }, (_, index) => `  bit flag${index} = !eq(!and(opcode, ${index + 1}), 1);`);

const PRELUDE = `
class Named;
def ins; def outs; def set; def select; def load;
foreach i = 0...31 in { def Node#i : Named; def Feature#i : Named; def Write#i : Named; }
class Width<int size, bits<3> encoding> { int Size = size; bits<3> Encoding = encoding; string Suffix = "." # size; }
foreach i = 0...4 in def W#i : Width<!shl(32, i), i>;

class Instruction<bits<16> opcode, string mnemonic, dag results, dag operands> {
  string Namespace = "Generated";
  dag OutOperands = results;
  dag InOperands = operands;
  string AsmString = mnemonic # " $rd, $rs";
  string Constraints = "";
  string BaseName = NAME;
  list<dag> Pattern = [];
  list<Named> Predicates = [];
  list<Named> Sched = [];
  bit mayLoad = 0;
  bit isMasked = 0;
  int Size = !if(isMasked, 6, 4);
  bits<5> rd;
  bits<5> rs;
  bits<32> Inst;
${FLAGS.join("\n")}
  bits<8> Flags = { mayLoad, isMasked, flag0, flag1, flag2, flag3, flag4, flag5 };
  let Inst{31...16} = opcode;
  let Inst{15} = isMasked;
  let Inst{14} = mayLoad;
  let Inst{9...5} = rs;
  let Inst{4...0} = rd;
}

class Vector<bits<16> opcode, string mnemonic, Width width, dag operands, dag graph>
    : Instruction<opcode, mnemonic # width.Suffix, (outs width:$rd), operands> {
  let Inst{12...10} = width.Encoding;
  let Pattern = [(set width:$rd, graph)];
}

multiclass Masks<bits<16> opcode, string mnemonic, Width width, dag operands, dag graph> {
  def "" : Vector<opcode, mnemonic, width, operands, graph>;
  let isMasked = 1 in {
    let Constraints = "$old = $rd" in
    def k : Vector<opcode, mnemonic, width, !con((ins width:$old), operands), (select graph, width:$old)>;
    def kz : Vector<opcode, mnemonic # "z", width, operands, (select graph, 0)>;
  }
}

multiclass Forms<bits<16> opcode, string mnemonic, Named node, Width width> {
  defm rr : Masks<opcode, mnemonic, width, (ins width:$rs), (node width:$rs, opcode)>;
  defm ri : Masks<opcode, mnemonic # "i", width, (ins W0:$imm), (node W0:$imm, opcode)>;
  let mayLoad = 1 in {
    defm rm : Masks<opcode, mnemonic, width, (ins W1:$address), (node (load W1:$address), opcode)>;
    defm rmb : Masks<opcode, mnemonic # "b", width, (ins W1:$address), (node (load W1:$address), width.Size)>;
  }
}

multiclass Operation<bits<16> opcode, string mnemonic, Named node> {
  foreach width = [W0, W1, W2, W3, W4] in
    defm _#width.Size : Forms<opcode, mnemonic, node, width>;
}
`;

/** A target of multiclasses, lets, bits and dags, with 40 fields a def. Operations differ, so their values do too. */
export function generateTarget(defs: number) {
  const operations = Array.from(
    { length: Math.round(defs / DEFS_PER_OPERATION) },
    (_, index) =>
      `let Predicates = [Feature${index % 31}], Sched = [Write${index % 29}] in\n` +
      `defm OP${index} : Operation<${index}, "op${index}", Node${index % 32}>;\n`,
  );
  return PRELUDE + operations.join("");
}

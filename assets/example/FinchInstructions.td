// The instruction set.

// The register and the immediate form of an operation, each with a twin that sets the flags.
multiclass ALUForms<bits<6> opcode, string mnemonic, Node node, Width width> {
  def rr : RegRegInst<opcode, mnemonic, node, width>;
  def ri : RegImmInst<opcode, mnemonic, node, width>;

  let setsFlags = true, Pattern = []<dag> in {
    def rr_S : RegRegInst<opcode, mnemonic # "s", node, width>;
    def ri_S : RegImmInst<opcode, mnemonic # "s", node, width>;
  }
}

// An operation at both widths.
multiclass ALU<bits<6> opcode, string mnemonic, Node node> {
  defm "32" : ALUForms<opcode, mnemonic, node, Word>;

  let Predicates = [HasHalf] in
  defm "16" : ALUForms<opcode, mnemonic, node, Half>;
}

defm ADD : ALU<0x01, "add", add>;
defm SUB : ALU<0x02, "sub", sub>;
defm AND : ALU<0x03, "and", and>;
defm OR  : ALU<0x04, "or", or>;
defm XOR : ALU<0x05, "xor", xor>;

def SHL32ri : RegImmInst<0x08, "shl", shl, Word, uimm5> {
  let Inst{11...5} = 0;
}

// Work for the multiplier, which has no immediate forms.
multiclass LongOp<bits<6> opcode, string mnemonic, Node node, SchedWrite write> {
  let Sched = [write] in {
    def "32rr" : RegRegInst<opcode, mnemonic, node, Word>;

    // This looks as if it keeps the 16-bit forms from processors without them. It never does: a let around a defm
    // beats every let inside the multiclass.
    let Predicates = [HasMultiply, HasHalf] in
    def "16rr" : RegRegInst<opcode, mnemonic, node, Half>;
  }
}

let Predicates = [HasMultiply] in {
  defm MUL : LongOp<0x10, "mul", mul, WriteMul>;

#ifndef FINCH_TINY
  let Predicates = [HasDivide] in
  defm DIV : LongOp<0x11, "div", sdiv, WriteDiv>;
#endif
}

multiclass Memory<Width width> {
  let mayLoad = true, Sched = [WriteALULd] in
  def _LOAD : MemoryInst<0x00, "ld", width, (outs width.Registers:$reg), (ins)>;

  let mayStore = true, Sched = [WriteStore] in
  def _STORE : MemoryInst<0x01, "st", width, (outs), (ins width.Registers:$reg)>;
}

defm WORD : Memory<Word>;
defm HALF : Memory<Half>, Requires<[HasHalf]>;

defvar Conditions = ["eq", "ne", "lt"];

foreach index = !range(Conditions) in {
  defvar condition = Conditions[index];
  def B # !toupper(condition) : BranchInst<index, "b" # condition>;
}

// 64-bit arithmetic takes a pair of instructions. Only those that commute can reuse a source for the result.
foreach base = [ADD32rr, SUB32rr] in {
  def Pseudo # base # _WIDE : Pseudo<2>;

  if base.isCommutable then
    def Pseudo # base # _WIDE_TIED : Pseudo<2>;
}

// Instruction formats: where each operand goes in the instruction word.

class Format<bits<2> value> {
  bits<2> Value = value;
}
def FormatR : Format<0b00>;
def FormatI : Format<0b01>;
def FormatM : Format<0b10>;
def FormatB : Format<0b11>;

// Joins a mnemonic and its operands into assembly text.
class Syntax<string mnemonic, list<string> operands> {
  string Text = mnemonic # " " # !interleave(!foreach(operand, operands, "$" # operand), ", ");
}

// What every Finch instruction has: a format and an opcode in its top byte.
class FinchInst<Format format, bits<6> opcode, dag results, dag operands, string asm> : Instruction {
  // The instruction word. Bits that name another field are filled in by the assembler.
  bits<32> Inst;
  Format Form = format;
  // Registers that are written without being named.
  list<Register> Defs = [];

  let Inst{31...30} = Form.Value;
  let Inst{29...24} = opcode;
  let OutOperands = results;
  let InOperands = operands;
  let AsmString = asm;
}

// Arithmetic: a result, a first source, a width, and whether it sets the flags.
class ALUInst<Format format, bits<6> opcode, string mnemonic, Width width, dag second>
    : FinchInst<format, opcode, (outs width.Registers:$rd), !con((ins width.Registers:$rs1), second),
                Syntax<mnemonic # width.Suffix, ["rd", "rs1", !getdagname(second, 0)]>.Text> {
  bits<4> rd;
  bits<4> rs1;
  bit setsFlags = false;

  let Inst{23...20} = rd;
  let Inst{19...16} = rs1;
  let Inst{15} = width.isWord;
  let Inst{14} = setsFlags;
  let Inst{13...0} = 0;
  let Defs = !if(setsFlags, [FLAGS], []);
  let Sched = [WriteALU];
}

// Arithmetic on two registers.
class RegRegInst<bits<6> opcode, string mnemonic, Node node, Width width>
    : ALUInst<FormatR, opcode, mnemonic, width, (ins width.Registers:$rs2)> {
  bits<4> rs2;

  let Inst{3...0} = rs2;
  let isCommutable = node.isCommutative;
  let Pattern = [(set width.Registers:$rd, (node width.Registers:$rs1, width.Registers:$rs2))];
}

// Arithmetic on a register and a constant.
class RegImmInst<bits<6> opcode, string mnemonic, Node node, Width width, Immediate constant = simm12>
    : ALUInst<FormatI, opcode, mnemonic, width, (ins constant:$imm)> {
  bits<12> imm;

  let Inst{11...0} = imm;
  let Pattern = [(set width.Registers:$rd, (node width.Registers:$rs1, constant:$imm))];
}

// A load or a store, at a register plus an offset.
class MemoryInst<bits<6> opcode, string mnemonic, Width width, dag results, dag operands>
    : FinchInst<FormatM, opcode, results, !con(operands, (ins GPR32:$base, simm12:$offset)),
                mnemonic # width.Suffix # " $reg, [$base, $offset]"> {
  bits<4> reg;
  bits<4> base;
  bits<12> offset;
  int AccessBytes = !srl(width.Registers.Type.Size, 3);

  let Inst{23...20} = reg;
  let Inst{19...16} = base;
  let Inst{15} = width.isWord;
  // Bits 14 to 12 are left unset: the processor ignores them.
  let Inst{11...0} = offset;
}

// Compares two registers, and jumps if the condition holds.
class BranchInst<bits<6> opcode, string mnemonic>
    : FinchInst<FormatB, opcode, (outs), (ins GPR32:$rs1, GPR32:$rs2, target:$dest),
                Syntax<mnemonic, ["rs1", "rs2", "dest"]>.Text> {
  bits<4> rs1;
  bits<4> rs2;
  bits<18> dest;

  let Inst{23...20} = rs1;
  let Inst{19...16} = rs2;
  // Instructions are aligned, so the two low bits of the destination are not stored.
  let Inst{15...0} = dest{17...2};
  let isBranch = true;
}

// The name of the real instruction that a pseudo stands for.
class RealName<string pseudo> {
  string Name = !foldl(pseudo, ["Pseudo", "_TIED", "_WIDE", "_MASK"], name, affix, !subst(affix, "", name));
}

// Stands for several copies of a real instruction until registers are allocated.
class Pseudo<int copies> : Instruction {
  Instruction BaseInstr = !cast<Instruction>(RealName<NAME>.Name);

  let OutOperands = BaseInstr.OutOperands;
  let InOperands = BaseInstr.InOperands;
  let Size = !mul(copies, BaseInstr.Size);
  let isPseudo = true;
}

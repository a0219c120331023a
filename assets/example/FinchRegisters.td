// Registers and operands.

class Register<string name, bits<4> number> {
  string AsmName = name;
  list<string> Aliases = [];
  bits<4> Encoding = number;
}

// Registers that can stand in for each other as an operand.
class RegisterClass<ValueType type, list<Register> members> : Operand<type> {
  list<Register> Members = members;
  int NumRegisters = !size(members);
}

defset list<Register> GeneralRegisters = {
  let Aliases = ["zero"] in
  def R0 : Register<"r0", 0>;

  foreach n = 1...13 in
    def R#n : Register<"r"#n, n>;

  def SP : Register<"sp", 14> { let Aliases = ["r14"]; }
  def LR : Register<"lr", 15> { let Aliases = ["r15"]; }
}

def FLAGS : Register<"flags", 0>;

def GPR32 : RegisterClass<i32, GeneralRegisters>;
// Only the first eight registers have a low half of their own.
def GPR16 : RegisterClass<i16, !filter(reg, GeneralRegisters, !lt(reg.Encoding, 8))>;

def simm12 : Immediate<12, signed = true>;
def uimm5 : Immediate<5, signed = false>;
def target : Immediate<16, signed = true>;

// What differs between the 16-bit and the 32-bit form of an operation.
class Width<RegisterClass registers, string suffix> {
  RegisterClass Registers = registers;
  string Suffix = suffix;
  bit isWord = !eq(registers.Type.Size, 32);
}
def Half : Width<GPR16, ".h">;
def Word : Width<GPR32, "">;

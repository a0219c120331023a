// Selection patterns that no single instruction's Pattern can express.

multiclass MemoryPats<ValueType type, Width width, Instruction loader, Instruction storer> {
  def : Pat<(type (load GPR32:$base)), (loader GPR32:$base, 0)>;
  def : Pat<(store width.Registers:$value, GPR32:$base), (storer width.Registers:$value, GPR32:$base, 0)>;

  // Folding the addition into the access saves an instruction.
  let Priority = 10 in {
    def : Pat<(type (load (add GPR32:$base, simm12:$offset))), (loader GPR32:$base, simm12:$offset)>;
    def : Pat<(store width.Registers:$value, (add GPR32:$base, simm12:$offset)),
              (storer width.Registers:$value, GPR32:$base, simm12:$offset)>;
  }
}

defm : MemoryPats<i32, Word, WORD_LOAD, WORD_STORE>;

let Predicates = [HasHalf] in
defm : MemoryPats<i16, Half, HALF_LOAD, HALF_STORE>;

foreach condition = Conditions in
  def : Pat<(brcond (!cast<Node>("set" # condition) GPR32:$left, GPR32:$right), target:$dest),
            (!cast<Instruction>("B" # !toupper(condition)) GPR32:$left, GPR32:$right, target:$dest)>;

// Negation is a subtraction from the zero register.
def NegatePat : Pat<(sub 0, GPR32:$value), (SUB32rr R0, GPR32:$value)>;

// Multiplying by 3, 5 or 9 is quicker as a shift and an addition.
let Priority = 5 in
foreach shift = 1...3 in
  def TimesPat # !add(!shl(1, shift), 1)
      : Pat<(mul GPR32:$value, !add(!shl(1, shift), 1)), (ADD32rr (SHL32ri GPR32:$value, shift), GPR32:$value)>;

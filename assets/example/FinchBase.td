// The vocabulary that the other files describe a CPU in.

// Something that a processor may or may not have.
class Feature<string name, string description, list<Feature> implies = []> {
  string Name = name;
  string Description = description;
  // Features that come with this one.
  list<Feature> Implies = implies;
}

// A condition under which an instruction or a pattern may be used.
class Predicate<Feature feature> {
  Feature Needs = feature;
  code Condition = [{Subtarget.has("}] # feature.Name # [{")}];
}

class Processor<string name, list<Feature> features> {
  string Name = name;
  // The listed features and those that they imply.
  list<Feature> Features = !foldl(features, features, all, feature, all # feature.Implies);
  int IssueWidth = 1;
}

class ValueType<int size> {
  int Size = size;
}
def i16 : ValueType<16>;
def i32 : ValueType<32>;

// Anything that an instruction can take or give.
class Operand<ValueType type> {
  ValueType Type = type;
}

// A constant inside the instruction word.
class Immediate<int width, bit signed> : Operand<i32> {
  int Width = width;
  int Min = !if(signed, !sub(0, !shl(1, !sub(width, 1))), 0);
  int Max = !sub(!shl(1, !sub(width, signed)), 1);
}

// An operation in the compiler's graph, which patterns match.
class Node<int operands, bit commutative = false> {
  int NumOperands = operands;
  bit isCommutative = commutative;
}
foreach name = ["add", "mul", "and", "or", "xor"] in
  def name : Node<2, commutative = true>;
foreach name = ["sub", "sdiv", "shl", "store", "seteq", "setne", "setlt", "brcond"] in
  def name : Node<2>;
def load : Node<1>;

// Operators that only give a dag its meaning.
def ins;
def outs;
def set;

// A kind of work, for the scheduler.
class SchedWrite;

// Mixed into a def or a defm to restrict it to some processors.
class Requires<list<Predicate> predicates> {
  list<Predicate> Predicates = predicates;
}

// One machine instruction.
class Instruction {
  dag OutOperands;
  dag InOperands;
  string AsmString = "";
  // The graph that this instruction computes.
  list<dag> Pattern = [];
  // All of these must hold for the instruction to be used.
  list<Predicate> Predicates = [];
  list<SchedWrite> Sched = [];
  // In bytes.
  int Size = 4;
  bit mayLoad = false;
  bit mayStore = false;
  bit isBranch = false;
  bit isCommutable = false;
  bit isPseudo = false;
}

// Selects the instructions of `result` for a graph that matches `source`.
class Pat<dag source, dag result> {
  dag Source = source;
  dag Result = result;
  list<Predicate> Predicates = [];
  // Of two patterns that match, the higher wins.
  int Priority = 0;
}

/** The shared classes of instructions and schedules, cut down to what is read, and a target with four processors. */
export const SCHEDULED = `
def ins; def outs; def set; def plus; def instrs; def instregex; def null_frag; def GPR; def imm;
class Predicate<string code_> { string CondString = code_; }
class InstrItinClass; def NoItinerary : InstrItinClass; class FuncUnit;
class InstrStage<int cycles, list<FuncUnit> units, int step = -1> { int Cycles = cycles; list<FuncUnit> Units = units; int TimeInc = step; }
class InstrItinData<InstrItinClass of, list<InstrStage> stages, list<int> cycles = [], int uops = 1> {
  InstrItinClass TheClass = of; list<InstrStage> Stages = stages; list<int> OperandCycles = cycles; int NumMicroOps = uops;
}
class ProcessorItineraries<list<InstrItinData> data> { list<InstrItinData> IID = data; }
def NoItineraries : ProcessorItineraries<[]>;
class SchedMachineModel { bit NoModel = 0; bit FullInstRWOverlapCheck = 1; list<Predicate> UnsupportedFeatures = []; }
def NoSchedModel : SchedMachineModel { let NoModel = 1; }
class InModel { SchedMachineModel SchedModel = ?; }
class Processor<string name, SchedMachineModel model, ProcessorItineraries itineraries = NoItineraries> {
  string Name = name; SchedMachineModel SchedModel = model; ProcessorItineraries ProcItin = itineraries;
}
class ProcessorAlias<string name, string of> { string Name = name; string Alias = of; }
class ProcResourceKind; class SchedReadWrite; class SchedWrite : SchedReadWrite; class SchedRead : SchedReadWrite;
class ProcWriteResources<list<ProcResourceKind> units, int latency> : InModel {
  list<ProcResourceKind> ProcResources = units; list<int> ReleaseAtCycles = []; list<int> AcquireAtCycles = [];
  int Latency = latency; int NumMicroOps = 1; bit Unsupported = 0;
}
class WriteRes<SchedWrite write, list<ProcResourceKind> units, int latency> : ProcWriteResources<units, latency> { SchedWrite WriteType = write; }
class SchedWriteRes<list<ProcResourceKind> units, int latency> : SchedWrite, ProcWriteResources<units, latency>;
class ProcReadAdvance<int cycles> : InModel { int Cycles = cycles; list<SchedWrite> ValidWrites = []; }
class SchedReadAdvance<int cycles> : SchedRead, ProcReadAdvance<cycles>;
class WriteSequence<list<SchedWrite> writes, int times = 1> : SchedWrite { list<SchedWrite> Writes = writes; int Repeat = times; }
class SchedAlias<SchedReadWrite from, SchedReadWrite to> : InModel { SchedReadWrite MatchRW = from; SchedReadWrite AliasRW = to; }
class InstRW<list<SchedReadWrite> list_, dag which> : InModel { list<SchedReadWrite> OperandReadWrites = list_; dag Instrs = which; }
class ItinRW<list<SchedReadWrite> list_, list<InstrItinClass> which> : InModel {
  list<SchedReadWrite> OperandReadWrites = list_; list<InstrItinClass> MatchedItinClasses = which;
}
class Instruction<string assembly, list<SchedReadWrite> list_ = [], InstrItinClass itinerary = NoItinerary> {
  string AsmString = assembly; dag OutOperandList = (outs GPR:$rd); dag InOperandList = (ins GPR:$rs);
  list<SchedReadWrite> SchedRW = list_; InstrItinClass Itinerary = itinerary;
  list<Predicate> Predicates = []; list<dag> Pattern = []; bit isPseudo = 0;
}
class MCInstPredicate; class MCTrue : MCInstPredicate; def TruePred : MCTrue;
class CheckOpcode<list<Instruction> opcodes> : MCInstPredicate { list<Instruction> ValidOpcodes = opcodes; }
class SchedPredicateBase;
class SchedPredicate<code code_> : SchedPredicateBase { code Predicate = code_; }
class MCSchedPredicate<MCInstPredicate test> : SchedPredicateBase { MCInstPredicate Pred = test; }
def NoSchedPred : MCSchedPredicate<TruePred>;
class SchedVar<SchedPredicateBase test, list<SchedReadWrite> list_> { SchedPredicateBase Predicate = test; list<SchedReadWrite> Selected = list_; }
class SchedVariant<list<SchedVar> choices> : InModel { list<SchedVar> Variants = choices; bit Variadic = 0; }
class SchedWriteVariant<list<SchedVar> choices> : SchedWrite, SchedVariant<choices>;
class Pattern<dag from, list<dag> to> { dag PatternToMatch = from; list<dag> ResultInstrs = to; list<Predicate> Predicates = []; }
class PatFrags<list<dag> fragments> { list<dag> Fragments = fragments; }
class InstAlias<string assembly, dag to> { string AsmString = assembly; dag ResultInst = to; }
class MnemonicAlias<string from, string to> { string FromMnemonic = from; string ToMnemonic = to; }
class AsmParserVariant<int number, string name> { int Variant = number; string Name = name; }

def HasMul : Predicate<"ST->hasMul()">;
def WriteALU : SchedWrite; def WriteMul : SchedWrite; def IIC_ALU : InstrItinClass; def IIC_Load : InstrItinClass;
def ADD : Instruction<"add\\t$rd, $rs", [WriteALU], IIC_ALU> { bits<2> rd; bits<2> rs; bits<8> Inst = {1, 0, 1, 0, rd, rs}; }
def MUL : Instruction<"mul\\t$rd, $rs", [WriteMul]> { let Predicates = [HasMul]; }
def XOR : Instruction<"xor\\t$rd, $rs", [WriteALU]>;
def LOAD : Instruction<"load\\t$rd, $rs", [], IIC_Load>;
def NOP : Instruction<"nop">;

def BigModel : SchedMachineModel; def ALU : ProcResourceKind; def Mem : ProcResourceKind;
def IsZero : SchedPredicate<[{isZero(*MI)}]>;
let SchedModel = BigModel in {
  def BigALU : WriteRes<WriteALU, [ALU], 1>;
  def Free : SchedWriteRes<[], 0>;
  def Slow : SchedWriteRes<[ALU], 3> { let ReleaseAtCycles = [2]; }
  def Fetch : SchedWriteRes<[Mem], 4>;
  def : SchedAlias<WriteMul, WriteSequence<[Slow, WriteALU], 2>>;
  def Idiom : SchedWriteVariant<[SchedVar<IsZero, [Free]>, SchedVar<NoSchedPred, [WriteALU]>]>;
  def : InstRW<[Idiom], (instregex "XO")>;
  def : ItinRW<[Fetch, WriteALU], [IIC_Load]>;
}
def Pipe : FuncUnit; def Port : FuncUnit;
def OldItineraries : ProcessorItineraries<[
  InstrItinData<IIC_ALU, [InstrStage<1, [Pipe]>], [2, 9]>,
  InstrItinData<IIC_Load, [InstrStage<2, [Pipe, Port], 1>, InstrStage<4, [Port]>], [], -1>]>;
def : Processor<"big-1", BigModel>;
def : ProcessorAlias<"big-latest", "big-1">;
def : Processor<"old", NoSchedModel, OldItineraries>;
def : Processor<"generic", NoSchedModel>;
`;

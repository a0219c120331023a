// How long each kind of work takes.

defvar CacheLatency = 3;

class Unit<int count> {
  int Count = count;
}
def UnitALU : Unit<2>;
def UnitMultiplier : Unit<1>;
def UnitMemory : Unit<1>;

class Timing<SchedWrite write, list<Unit> units, int latency> {
  SchedWrite Write = write;
  list<Unit> Units = units;
  int Latency = latency;
  assert !gt(latency, 0), "work takes at least one cycle";
}

// A kind of work, and the same work on an operand that comes from memory.
multiclass Work<Unit unit, int latency> {
  def "" : SchedWrite;
  def Ld : SchedWrite;
  def : Timing<!cast<SchedWrite>(NAME), [unit], latency>;
  def : Timing<!cast<SchedWrite>(NAME # "Ld"), [UnitMemory, unit], !add(latency, CacheLatency)>;
}

defm WriteALU : Work<UnitALU, 1>;
defm WriteMul : Work<UnitMultiplier, 3>;
defm WriteDiv : Work<UnitMultiplier, 18>;

def WriteStore : SchedWrite;
def : Timing<WriteStore, [UnitMemory], 1>;

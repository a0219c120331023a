// The few classes that the Sketch dialect is described with.

class Dialect {
  string name = ?;
  string summary = "";
  string cppNamespace = "::" # name;
}

class Trait;

class NativeTrait<string name> : Trait {
  string trait = name;
}

// Several traits under one name.
class TraitList<list<Trait> members> : Trait {
  list<Trait> traits = members;
}

def Commutative : NativeTrait<"Commutative">;
def NoMemoryEffect : NativeTrait<"NoMemoryEffect">;
def Speculatable : NativeTrait<"Speculatable">;
def Pure : TraitList<[NoMemoryEffect, Speculatable]>;

class SameType<list<string> names> : Trait {
  list<string> values = names;
  string summary = !interleave(names, ", ") # " have one type";
}

class Constraint<string text> {
  string summary = text;
}

class Type<string text> : Constraint<text>;
class Attr<string text> : Constraint<text>;
class Float<int width> : Type<width # "-bit float">;
class Variadic<Type item> : Type<"any number of " # item.summary>;

def ins;
def outs;

class Op<Dialect dialect, string mnemonic, list<Trait> own = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string summary = "";
  dag arguments = (ins);
  dag results = (outs);
  list<Trait> traits = own;
  string assemblyFormat = ?;
  bit hasFolder = false;
}

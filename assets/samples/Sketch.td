// Sketch: a small invented dialect for drawing shapes, in the manner of MLIR's.
//
// Things to try:
//   - Ask where each item of Sketch_UnionOp.traits comes from.
//   - Filter the table with traits*:NoMemoryEffect, which also looks inside Pure.
//   - Ask why Sketch_SubtractOp.hasFolder is 0.
//   - Type Sketch_ShearOp? into the palette to see why there is no such op.

include "SketchBase.td"

def Sketch_Dialect : Dialect {
  let name = "sketch";
  let summary = "Flat shapes, and ways to combine them";
}

def Shape : Type<"shape">;
def Colour : Attr<"colour">;

class Sketch_Op<string mnemonic, list<Trait> traits = []> : Op<Sketch_Dialect, mnemonic, traits>;

// An op that only works out a shape.
class Sketch_ShapeOp<string mnemonic, list<Trait> traits = []> : Sketch_Op<mnemonic, traits # [Pure]> {
  let results = (outs Shape:$result);
}

class Sketch_CombineOp<string mnemonic, bit commutes>
    : Sketch_ShapeOp<mnemonic, !if(commutes, [Commutative], []<Trait>) # [SameType<["left", "right", "result"]>]> {
  let arguments = (ins Shape:$left, Shape:$right);
  let assemblyFormat = "$left `,` $right attr-dict";
}

def Sketch_CircleOp : Sketch_ShapeOp<"circle"> {
  let summary = "A circle around the origin";
  let arguments = (ins Float<32>:$radius);
}

let hasFolder = true in {
  def Sketch_UnionOp : Sketch_CombineOp<"union", true>;
  def Sketch_OverlapOp : Sketch_CombineOp<"overlap", true>;
}
def Sketch_SubtractOp : Sketch_CombineOp<"subtract", false>;

foreach move = ["Shift", "Scale"] in
def Sketch_ # move # Op : Sketch_ShapeOp<!tolower(move)> {
  let summary = move # " a shape along both axes";
  let arguments = (ins Shape:$shape, Float<32>:$x, Float<32>:$y);
}

def Sketch_PaintOp : Sketch_Op<"paint"> {
  let summary = "Put shapes on the canvas";
  let arguments = (ins Variadic<Shape>:$shapes, Colour:$colour);
}

// Finch: a small invented CPU with sixteen registers and 32-bit instructions.
//
// Things to try:
//   - No file contains the name SUB32ri_S. Select it and read its origin.
//   - Open its Inst field to see which let wrote each bit.
//   - Ask why DIV32rr needs HasDivide rather than HasMultiply.
//   - Step through the fold that makes PseudoADD32rr_WIDE.BaseInstr.
//   - Find the let that never wins.
//   - Load it again with FINCH_TINY defined, and compare.

include "FinchBase.td"

def FeatureMultiply : Feature<"mul", "Multiply instructions">;
def FeatureDivide : Feature<"div", "Divide instructions", [FeatureMultiply]>;
def FeatureHalf : Feature<"half", "16-bit arithmetic">;

def HasMultiply : Predicate<FeatureMultiply>;
def HasDivide : Predicate<FeatureDivide>;
def HasHalf : Predicate<FeatureHalf>;

include "FinchRegisters.td"
include "FinchSchedule.td"
include "FinchFormats.td"
include "FinchInstructions.td"
include "FinchPatterns.td"

def Finch1 : Processor<"finch1", []>;
#ifndef FINCH_TINY
def Finch2 : Processor<"finch2", [FeatureDivide, FeatureHalf]> {
  let IssueWidth = 2;
}
#endif

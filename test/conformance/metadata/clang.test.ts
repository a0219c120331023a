import { expect, test } from "vitest";
import { withClones } from "../../engine/metadata/generate.ts";
import { clang, countNodes, expectAgreement, SEED } from "./reference.ts";
import { C_SOURCE, CPP_SOURCE, OBJC_SOURCE } from "./sources.ts";

test.each([
  ["C -O0", C_SOURCE, "-xc -O0"],
  ["C -O2", C_SOURCE, "-xc -O2"],
  ["C with macros and profiling", C_SOURCE, "-xc -O1 -fdebug-macro -fdebug-info-for-profiling -gembed-source"],
  ["C++ -O0", CPP_SOURCE, "-xc++ -O0"],
  ["C++ -O2", CPP_SOURCE, "-xc++ -O2"],
  ["C++ with type metadata", CPP_SOURCE, "-xc++ -O1 -flto -fwhole-program-vtables -fvisibility=hidden"],
  ["Objective-C", OBJC_SOURCE, "-xobjective-c -fobjc-runtime=macosx"],
])("Clang's %s, as it is and with every node cloned", (_name, source, flags) => {
  const module = clang(source, ...flags.split(" "));
  const { ours } = expectAgreement(module);
  const cloned = withClones(module, SEED);
  expect(countNodes(cloned)).toBeGreaterThan(countNodes(ours) * 1.3);
  expectAgreement(cloned);
});

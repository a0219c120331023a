import { expect, test } from "vitest";
import { fieldPairs, isNewer, Random } from "../../engine/metadata/generate.ts";
import { diagnosticsOf, load, moduleOf, printed } from "../../engine/metadata/load.ts";
import { refusalOf, roundTrip, SEED } from "./reference.ts";

/** llvm-as stops at its first error, so each refusal costs a run. This many of them are drawn for each test. */
const RUNS = Number(process.env.TDSCOPE_VERDICT_RUNS ?? 200);

const words = (text: string) => text.trim().split(/\s+/);
const lines = (text: string) => text.trim().split(/\s*\n\s*/);

/** A warning is for what LLVM 22 refuses and another version may take. */
const weRefuse = (module: string) => load(module).diagnostics.all.length > 0;

function disagreements(modules: readonly string[]) {
  return modules.flatMap((module) => {
    const [ours] = diagnosticsOf(load(module));
    const theirs = refusalOf(module);
    return (ours === undefined) === (theirs === undefined) ? [] : [{ module, ours, theirs }];
  });
}

const LIMITS = [2n, 3n, 8n, 16n, 31n, 32n, 63n, 64n].flatMap((bits) => [2n ** bits - 1n, 2n ** bits]);
const VALUES = [
  ...[0n, 1n, 2n, ...LIMITS, -1n, -2n, -(2n ** 31n), -(2n ** 31n) - 1n, -(2n ** 63n), -(2n ** 63n) - 1n].map(String),
  ...words(`-0 +1 01 1x 1.0 0x1 u0x1 s0x1 s0x0 u0xg true false null none "" "a" !"" !"a" !{} {} {null} !0 !DIExpression()
    DW_TAG_member DW_TAG_null DW_TAG_new DW_ATE_float DW_LANG_C DW_LNAME_C DW_CC_normal DW_OP_deref DW_MACINFO_undef
    DW_VIRTUALITY_virtual DW_APPLE_ENUM_KIND_Open CSK_MD5 CSK_None FullDebug GNU Decimal DIFlagPublic DISPFlagPure
    DIFlagPublic|64 DIFlagPublic| 1|2 DIFlagPublic|DISPFlagPure word i1true`),
  ...["", "i64 1", "i32 -1", "i32 %x", "metadata !{}", "distinct !{}", '! "a"', "! 0"],
];

const fields = fieldPairs().filter(({ kind, field }) => !isNewer(kind, field));
const nodes = fields.flatMap(({ withValue }) => VALUES.map(withValue));
const alone = (node: string) => `!0 = !{}\n!1 = ${node}\n`;
const refused = new Set(nodes.filter((node) => weRefuse(alone(node))));

test("llvm-as takes each value that we take, in each field", () => {
  const taken = nodes.filter((node) => !refused.has(node));
  expect(taken.length).toBeGreaterThan(nodes.length / 10);
  expect(refusalOf(moduleOf(["!{}", ...taken]))).toBeUndefined();
});

test("llvm-as refuses the values that we refuse", () => {
  const drawn = new Random(SEED).shuffled([...refused]).slice(0, RUNS);
  expect(drawn.length).toBeGreaterThan(0);
  expect(disagreements(drawn.map(alone))).toEqual([]);
});

test("the same fields are required", () => {
  const shortened = fields.flatMap(({ without }) =>
    [...without.matchAll(/\w+: (?:[^,()]|\(\))+(?:, )?/g)].map(([field]) =>
      without.replace(field, "").replace(", )", ")"),
    ),
  );
  // docs/metadata.md lists `expr` among the differences.
  const compared = [...new Set(shortened)].filter((node) => !node.startsWith("!DIGlobalVariableExpression(var"));
  expect(compared.length).toBeGreaterThan(20);
  expect(disagreements(compared.map(alone))).toEqual([]);
});

const RECORDS = [
  "# dbg_value ( i32 %x , !0 , !DIExpression() , !0 )",
  "# dbg_value ( !DIArgList( i32 %x , i8 1 ) , !0 , !DIExpression( DW_OP_LLVM_arg , 0 ) , !0 )",
  "# dbg_declare ( ptr null , !0 , !0 , !0 )",
  "# dbg_declare_value ( !{} , !0 , !0 , !0 )",
  "# dbg_assign ( i1 true , !0 , !0 , !0 , ptr poison , !0 , !0 )",
  "# dbg_label ( !0 , !0 )",
].map(words);
const PIECES = [
  ...words(`, ( ) !0 !7 !{} !"a" ! null 0 metadata distinct void dbg_value dbg_label dbg_other !DIExpression() undef`),
  ...["!DIArgList()", "i8 1", "i32 %x", "!0 ,", "next:", "; comment\n", "/**/"],
];

test("mutated debug records", () => {
  const random = new Random(SEED);
  const modules = Array.from({ length: RUNS }, () => {
    const tokens = [...random.pick(RECORDS)];
    const at = 1 + random.below(tokens.length - 1);
    const added = random.below(4) === 0 ? [] : [random.pick(PIECES)];
    tokens.splice(at, random.below(3), ...added);
    // Whether `%x` has the type that is written before it depends on the instructions, which are not read.
    const record = tokens.join(" ").replace(/(?<!i32 )%x/g, "undef");
    return `define void @f(i32 %x) {\n  ${record}\n  ret void\n}\n!0 = !{}\n`;
  });
  expect(new Set(modules.map(weRefuse)).size).toBe(2);
  expect(disagreements(modules)).toEqual([]);
});

const SPELLINGS = [
  ...lines(String.raw`
    [2x i8] c"hi"
    <2x i8> <i8 1,i8 2>
    <vscale x 2x i8>zeroinitializer
    [1x[1x i8]][[1x i8][i8-1]]
    [00x i8] undef
    [0x i8] undef
    [2xi8] undef
    [2 xi8] undef
    [u0x2 x i8] undef
    [s0x0 x i8] undef
    <0 x i8> undef
    <2 x [1 x i8]> undef
    <vscale x 1 x i8> <i8 1>
    {void} undef
    <{i8}> {i8 1}
    i1true, i8undef, i8-1, i8u0xF, i008 007
    i0 0
    i8388609 0
    i32 none
    label undef
    ptr addrspace(16777216) null
    ptr inttoptr(i64 1to ptr)
    ptr@"g"
    ! "a", ! {}, ! 0, !00, ! u0x0, !/**/0
    ! DIExpression()
    !DIExpression (1)
    !DIExpression(-0)
    !DINamespace("scope":null)
    !DINamespace(scope :null)
    float-1.5, float+1., double 1.e2, double 1.0e999, float -1.0e-999, double 0x00000000000000001
    double 1e2
    double .5
    half 0xH1, bfloat 0xR03F80, fp128 0xL1, fp128 0xL00000000000000012, ppc_fp128 0xM1, x86_fp80 0xK1
    x86_fp80 0xK00008000000000000000, x86_fp80 0xK00010000000000000001, float 0x7FF0000020000000
    float 0xH3C00
    fp128 0x3FF0000000000000`).map((items) => `@g = global i8 0\n!r = !{!1}\n!0 = !{}\n!1 = !{${items}}\n`),
  "!r=!{!0}! 0=!{}",
  "declare void @f()#0attributes#0={uwtable (sync)}",
  "@g ; a = b\n = global i8 0,!a!0!0/**/=!{}",
  "@0 = global i8 0\n!r = !{!0, !1}\n!0 = !{ptr @00}\n!1 = !{ptr @0}",
  "%t = type < ; packed\n { i8 } >\n@g = global %t undef",
  "define void @f(){fence seq_cst,!a!0ret void}!0=!{}",
  "define void @f(){#dbg_label(!0,!0)}!0=!{}",
  "define void @f(){#dbg_label(!0,!0) call void @llvm.dbg.value(metadata i8 0, metadata !0, metadata !0) ret void}!0=!{}",
  "declare void @f()\ndeclare void @f()",
];

test("text is split into the same words, which mean the same", () => {
  expect(disagreements(SPELLINGS)).toEqual([]);
  for (const module of SPELLINGS.filter((module) => !weRefuse(module))) {
    expect(roundTrip(printed(load(module)), ["-disable-verify"])).toBe(roundTrip(module, ["-disable-verify"]));
  }
});

import * as v from "valibot";
import { expect } from "vitest";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { finish, type Database } from "../../../engine/inspect/database.ts";
import type { AnswerOf, ArgumentsOf, Question } from "../../../engine/inspect/question.ts";
import { loadDatabase } from "../../../engine/load.ts";
import { loadQuestions, type QuestionName, type Questions } from "../../../engine/questions.ts";

const questions = await loadQuestions();

/** Loads the first of the files, which must have no errors. */
export async function databaseOf(files: string | Record<string, string | Uint8Array>) {
  const all = typeof files === "string" ? { "/target/main.td": files } : files;
  const request = { path: Object.keys(all)[0], includeDirs: ["/target", "/include"] };
  const { database } = await loadDatabase(request, { reader: new MemoryReader(all), discovery: false });
  expect(database.context.diagnostics.all.filter(({ severity }) => severity === "error")).toEqual([]);
  return database;
}

export function ask<Name extends QuestionName>(database: Database, name: Name, args: ArgumentsOf<Questions[Name]>) {
  const question = questions[name] as Question;
  return finish(question.answer(database, v.parse(question.schema, args))) as AnswerOf<Questions[Name]>;
}

export function namesIn(database: Database, view: ArgumentsOf<Questions["defPage"]>["view"]) {
  const page = ask(database, "defPage", { view, count: 1_000 });
  expect(page.error).toBeUndefined();
  return page.rows.map((row) => row.def.name).join(" ");
}

/** A small target with every kind of value. Its one anonymous instance is `anonymous_0`, its pattern `anonymous_1`. */
export const TARGET = {
  "/target/main.td": `
    include "base.td"
    def HasAVX : Predicate<"avx">;
    def HasAVX512 : Predicate<"avx512">;
    def GR32 : Regs; def GR64 : Regs;
    def ADD8 : Inst<"add $dst", 1> { let Ops = (outs GR32:$dst); let Code = 0x10; let mayLoad = 0; }
    def ADD16 : Inst<"add $dst", 2> { let Ops = (outs (outs GR64:$dst)); let Predicates = [HasAVX]; let Code = 0x11; }
    def VADD : Inst<"vadd", 6> { let Predicates = [HasAVX512, HasAVX]; let Enc = EVEX; let mayLoad = 1; }
    def OR : Inst<"=1+1", -4> { let Ops = (outs Memory<GR32>:$address); bits<2> rd; let Code{1...0} = rd; }
    include "more.td"
    def : Pat<(outs ADD8, VADD)>;
  `,
  "/target/more.td": `defm X : Pair;`,
  "/include/base.td": `
    def outs;
    class Predicate<string name> { string Name = name; }
    class Regs;
    class Encoding<bits<2> value> { bits<2> Value = value; }
    def Legacy : Encoding<0>; def EVEX : Encoding<3>;
    class Memory<Regs base> { Regs Base = base; }
    class Inst<string text, int size> {
      string Asm = text; int Size = size; bit mayLoad = ?; bits<8> Code;
      list<Predicate> Predicates = []; Encoding Enc = Legacy; dag Ops = (outs);
    }
    class Pat<dag result> { dag Result = result; }
    multiclass Pair { def a : Regs; def b : Regs; }
  `,
};

export const MODULE = {
  "/target/module.ll": `
    !named = !{!2, !10}
    !1 = !DIFile(filename: "main.c", directory: "/src")
    !2 = !DIDerivedType(tag: DW_TAG_typedef, name: "size", file: !1, line: 3, baseType: !3)
    !3 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
    !10 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !2, size: 64)
  `,
};

import { slowQuestion } from "../../../../inspect/question.ts";
import { decode, decodeSchema } from "./decode.ts";
import { opcodeMap, opcodeMapSchema } from "./opcode-map.ts";

export const decodeQuestions = {
  decode: slowQuestion(decodeSchema, decode),
  opcodeMap: slowQuestion(opcodeMapSchema, opcodeMap),
};

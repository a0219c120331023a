import { QuestionError } from "../../inspect/question.ts";
import { languagesThat } from "../../languages.ts";
import { UsageError, type Command } from "../../command.ts";

export const command: Command = {
  summary: "Say what made a record, who wrote a field, and each step to its value",
  operands: ["FILE", "RECORD[.FIELD]..."],
  flags: [
    { name: "--json", help: "Print an array with one object for each RECORD[.FIELD]" },
    { name: "--all", help: "Also print the steps that change nothing, and long values in full" },
    { name: "--part", value: "TEXT", help: "Print only what led to this operand, item, piece of a string, or bit" },
    { name: "--depth", value: "N", help: "Open N levels of steps, instead of as many as fit" },
    { name: "--step", value: "N.N", help: "Print only this step, and the steps inside it" },
    { name: "--timeline", help: "Print the events that built each record, in order" },
    { name: "--why-not", help: "List the lets of the field nearby that do not reach the record, even if another does" },
    { name: "--let", value: "NAME:LINE", help: "Say whether the lets on that line reach the record, and why not" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `A RECORD alone gives its origin, and the winning write of each field. It is a
def or a class; where both have the name, class:NAME is the class. After an
error in FILE, what was made, and a def that failed, can still be explained. For
a name that no record has, it prints the statements that came nearest to it.

Examples:
  tdscope explain X86.td VADDPSZrmbkz VADDPSZ128rr.Predicates
  tdscope explain X86.td VADDPSZrmbkz.CD8_Scale --depth 1
  tdscope explain AMDGPU.td V_FMA_F32_e64.InOperandList --part '$omod'
  tdscope explain module.ll '!42' '!42.scope'`,

  async run({ operands: [file, ...operands], has, value, load, out, fail }) {
    const [depth, step] = [value("--depth"), value("--step")];
    if (depth !== undefined && !/^[1-9]\d*$/.test(depth)) throw new UsageError("--depth takes a number from 1 up");
    if (step !== undefined && !/^[1-9]\d*(\.[1-9]\d*)*$/.test(step)) {
      throw new UsageError("--step takes the number of a step, such as 3 or 3.1.2");
    }
    const letAt = value("--let");
    if (letAt !== undefined && !/.:[1-9]\d*$/.test(letAt))
      throw new UsageError("--let takes a file and a line, such as X86InstrInfo.td:120");
    const rival = has("--part") && ["--step", "--depth", "--timeline", "--why-not", "--let"].find(has);
    if (rival) throw new UsageError(`--part cannot be used with ${rival}`);
    const choice = {
      part: value("--part"),
      whyNot: has("--why-not"),
      letAt,
      all: has("--all"),
      timeline: has("--timeline"),
      step,
      depth: depth ? Number(depth) : undefined,
    };
    const { database } = await load(file, { allowErrors: true });
    const { language } = database;
    const ofHistory = ["--step", "--part", "--timeline", "--why-not", "--let"].find(has);
    if (ofHistory && !language.can.histories) {
      const others = languagesThat(({ can }) => can.histories);
      throw new UsageError(`${ofHistory} is for ${others}; a ${language.words.def}'s steps are always printed whole`);
    }

    const explainOperand = await language.explainer();
    // A language that goes on after an error knows whether that is why a name is missing.
    const isCutOff = database.context.diagnostics.errorCount > 0 && database.model.failures === undefined;
    const nearMisses: string[] = [];
    const answers = operands.flatMap((operand) => {
      try {
        const explanation = explainOperand(database, operand, choice);
        return [has("--json") ? explanation.json() : explanation.text()];
      } catch (error) {
        if (!(error instanceof QuestionError)) throw error;
        fail(isCutOff ? `in what was loaded despite the error, ${error.message}` : error.message);
        if (!has("--json")) nearMisses.push(error.report?.() ?? "");
        return [];
      }
    });
    if (!has("--json")) out.write([...answers, ...nearMisses.filter(Boolean)].join("\n"));
    // With one missing, the objects could not be matched to the operands.
    else if (answers.length === operands.length) out.writeJson(answers);
  },
};

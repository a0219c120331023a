import type { ArgumentsOf } from "../../engine/inspect/question.ts";
import type { QuestionName, Questions } from "../../engine/questions.ts";
import { targetArguments, type Bench } from "./bench.ts";
import { openToTable, withApp } from "./running-app.ts";

const SAMPLES = 40;

/** In the app, from asking for a view until the window has the answer, after the view's first use. */
export async function meaning(bench: Bench) {
  for (const target of bench.targets) {
    await withApp(bench, async (app) => {
      await openToTable(app, targetArguments(bench, target)[0]);
      const ask = <Name extends QuestionName>(name: Name, args: ArgumentsOf<Questions[Name]>) =>
        app.page.evaluate(
          async ([name, args]) => {
            const start = performance.now();
            const reply = await window.tdscope.ask(name, args as never).reply;
            if (reply.kind !== "answer") throw new Error(`${name} has no answer: ${JSON.stringify(reply)}`);
            return { text: typeof reply.answer === "string" ? reply.answer : "", time: performance.now() - start };
          },
          [name as QuestionName, args as unknown] as const,
        );
      const measure = async (work: string, className: string, use: (name: string) => ReturnType<typeof ask>) => {
        const { text } = await ask("exportDefs", { view: { query: `is:${className}` }, format: "table" });
        const names = text.match(/\S+/g) ?? [];
        const spread = names.filter((_, index) => index % Math.ceil(names.length / SAMPLES) === 0);
        const ours: number[] = [];
        for (const name of [...spread.slice(0, 1), ...spread]) ours.push((await use(name)).time);
        const row = { work: `On ${target}, ${work} (95th percentile)`, ours: ours.slice(1), percentile: 95 };
        if (names.length > 0) bench.report({ ...row, unit: "ms", must: 100, aim: 30 });
      };
      for (const className of ["Instruction", "Register", "RegisterClass", "InstRW", "Processor", "SubtargetFeature"]) {
        await measure(`the page of each ${className}`, className, (name) => ask("meaning", { kind: "def", name }));
      }
      const [column] = await app.page.evaluate(async () => {
        const reply = await window.tdscope.ask("completeColumn", { typed: "latency@" }).reply;
        return reply.kind === "answer" ? reply.answer.map(({ text }) => text) : [];
      });
      await measure("a page of latencies", "Instruction", (name) =>
        ask("defPage", {
          view: { query: `is:Instruction ${name.slice(0, 2)}` },
          columns: [column],
          start: 0,
          count: 60,
        }),
      );
      await measure("flatten towards a register", "Register", (name) => ask("flattenedHolders", { kind: "def", name }));
      await measure("search by other names", "Instruction", (name) =>
        ask("searchSpelled", { text: name.toLowerCase().slice(0, 6) }),
      );
    });
  }
}

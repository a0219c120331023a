import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tdscope, type Bench } from "./bench.ts";
import { alternate } from "./measure.ts";

const NODES = 300_000;
const NODES_IN_FUNCTION = 30;

export function diff(bench: Bench) {
  const [small, large] = [NODES / 10, NODES].map((nodes) =>
    [false, true].map((isEdited) => {
      const path = join(bench.scratch, `diff-${nodes}-${isEdited ? "new" : "old"}.ll`);
      writeFileSync(path, generateModule(nodes / NODES_IN_FUNCTION, isEdited));
      return path;
    }),
  );
  const commands = [tdscope("diff", ...small), tdscope("diff", ...large), tdscope("check", large[0])];
  const [once, tenfold, load] = alternate(bench, commands);
  const work = `diff of ${NODES} IR nodes`;
  bench.report({ work, unit: "s", ours: tenfold.seconds, baseline: { name: "check", samples: load.seconds }, must: 6 });
  const baseline = { name: "1x", samples: once.seconds };
  bench.report({ work: `${work}, as 10x`, unit: "s", ours: tenfold.seconds, baseline, must: 12, aim: 10 });
  bench.report({ work: `${work}, peak memory`, unit: "MB", ours: tenfold.megabytes });
}

/** Functions with debug information. The edit renumbers every node, and changes one function in a hundred. */
export function generateModule(functions: number, isEdited: boolean) {
  const node = (number: number) => `!${number + (isEdited ? 7 : 0)}`;
  const [unit, file, type] = [0, 1, 2].map(node);
  const code = [`!llvm.dbg.cu = !{${unit}}`];
  const nodes = [
    `${unit} = distinct !DICompileUnit(language: DW_LANG_C99, file: ${file})`,
    `${file} = !DIFile(filename: "a.c", directory: "/")`,
    `${type} = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)`,
  ];
  for (let index = 0; index < functions; index++) {
    const own = (offset: number) => node(3 + index * NODES_IN_FUNCTION + offset);
    const isChanged = isEdited && index % 100 === 0;
    const variables = [2, 3, 4, 5].map(own);
    const place = `file: ${file}, line: ${index * 30}`;
    nodes.push(
      `${own(0)} = distinct !DISubprogram(name: "f${index}", ${place}, unit: ${unit}, retainedNodes: ${own(1)})`,
      `${own(1)} = !{${variables.join(", ")}}`,
      ...variables.map(
        (name, at) => `${name} = !DILocalVariable(name: "v${at}", scope: ${own(0)}, ${place}, type: ${type})`,
      ),
    );
    code.push(`define i32 @f${index}(i32 %0) !dbg ${own(0)} {`);
    let value = 0;
    for (let at = 6; at < NODES_IN_FUNCTION; at++) {
      const column = isChanged && at === 9 ? 4 : 3;
      nodes.push(`${own(at)} = !DILocation(line: ${index * 30 + at}, column: ${column}, scope: ${own(0)})`);
      if (at % 6 === 0)
        code.push(`    #dbg_value(i32 %${value}, ${variables[at / 6 - 1]}, !DIExpression(), ${own(at)})`);
      const next = value === 0 ? 2 : value + 1;
      const isExtra = isChanged && at === 20;
      if (isExtra) code.push(`  %${next} = mul i32 %0, %0`);
      code.push(`  %${next + Number(isExtra)} = add nsw i32 %${value}, ${at}, !dbg ${own(at)}`);
      value = next + Number(isExtra);
    }
    code.push(`  ret i32 %${value}`, "}");
  }
  return `${[...code, ...nodes].join("\n")}\n`;
}

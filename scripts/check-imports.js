// Fails on an import that breaks a rule of import-rules.js, and on a run-time cycle between folders.
// Usage: node scripts/check-imports.js [ROOT]
import { join } from "node:path";
import { graphlib } from "@dagrejs/dagre";
import { cruise } from "dependency-cruiser";
import { rules } from "./import-rules.js";

const FOLDERS = ["engine", "electron", "renderer", "editors"];

/**
 * An import counts between the two entries of the deepest folder that holds both its ends. dependency-cruiser's own
 * rule for folders misses a cycle whose imports end in different subfolders, and counts imports of types.
 */
function folderCycles(modules) {
  const graph = new graphlib.Graph();
  for (const { source, dependencies } of modules) {
    for (const { resolved, dependencyTypes } of dependencies) {
      const [from, to] = [source, resolved].map((path) => path.split(/(?<=\/)/));
      const depth = from.findIndex((part, index) => part !== to[index]) + 1;
      if (!dependencyTypes.includes("local") || dependencyTypes.some((type) => type.startsWith("type-"))) continue;
      graph.setEdge(from.slice(0, depth).join(""), to.slice(0, depth).join(""), `${source} → ${resolved}`);
    }
  }
  return graphlib.alg
    .findCycles(graph)
    .filter((entries) => entries.some((entry) => entry.endsWith("/")))
    .map((entries) => {
      const edges = graph.edges().filter(({ v, w }) => entries.includes(v) && entries.includes(w));
      const lines = [`no-folder-cycle: ${entries.sort().join(", ")}`, ...edges.map((edge) => graph.edge(edge))];
      return lines.join("\n  ");
    });
}

function describe({ rule, from, to, cycle }) {
  const path = [from, ...(cycle?.map(({ name }) => name) ?? [to])].join(" → ");
  return `${rule.name}: ${path}\n  ${rules.find(({ name }) => name === rule.name).comment}`;
}

process.chdir(process.argv[2] ?? join(import.meta.dirname, ".."));
const { output } = await cruise(FOLDERS, {
  validate: true,
  ruleSet: { forbidden: rules },
  doNotFollow: { path: "node_modules" },
  parser: "tsc",
  tsPreCompilationDeps: true,
  skipAnalysisNotInRules: true,
});
const faults = [...output.summary.violations.map(describe), ...folderCycles(output.modules)];
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;

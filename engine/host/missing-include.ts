import { basename, dirname, join } from "node:path";
import type { Context } from "../context/context.ts";
import { didYouMean } from "../context/near-names.ts";
import { NO_POSITION } from "../context/sources.ts";
import { entriesOf, statOf } from "./folders.ts";
import type { DiscoveredFolders } from "./include-folders.ts";
import type { MissingInclude, Setup } from "./setup.ts";

/** MLIR's build makes the first two kinds, from YAML and from LLVM's directive tables. The rest are customs. */
const GENERATED_NAME = /(?:\.yamlgen\.td|(?:^|\/)(?:Omp|Acc)Common\.td|\.inc|\.inc\.td)$/;
const TEMPLATE_SUFFIXES = [".in", ".cmake"];

/** If a missing include stopped the load, describes it, and gives its diagnostic discovery's fuller notes. */
export function adviseOnMissingInclude(
  { diagnostics }: Context,
  setup: Setup,
  missing: DiscoveredFolders["missing"],
): MissingInclude | undefined {
  const index = diagnostics.all.findIndex(({ code }) => code === "include-missing");
  const diagnostic = diagnostics.all[index];
  const name = [...missing.keys()].find((each) => diagnostic?.text.includes(`'${each}'`));
  if (name === undefined) return undefined;

  const searched = setup.includeDirs.map(({ path }) => path);
  const foldersTried = [...new Set([...searched, ...missing.get(name)!])];
  const places = foldersTried.map((folder) => join(folder, name));
  const hasTemplate = places.some((place) => TEMPLATE_SUFFIXES.some((suffix) => statOf(place + suffix)));
  const isGenerated = GENERATED_NAME.test(name) || hasTemplate;
  const neighbours = places.flatMap((place) => entriesOf(dirname(place)).map((entry) => entry.name));
  const advice = [
    `looked in ${["the working folder", ...foldersTried.filter((folder) => folder !== ".")].join(", ")}`,
    isGenerated
      ? `the build generates '${basename(name)}': build the project, then add the build's include folder (-I)`
      : `add the folder that holds it (-I)${didYouMean(basename(name), neighbours)}`,
  ];
  diagnostics.all[index] = { ...diagnostic, notes: advice.map((text) => ({ text, position: NO_POSITION })) };
  return { name, foldersTried, isGenerated };
}

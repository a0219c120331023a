import { basename, dirname, join } from "node:path";
import type { Context } from "../context/context.ts";
import type { Diagnostic } from "../context/diagnostics.ts";
import { nearNames, offering } from "../context/near-names.ts";
import { NO_POSITION } from "../context/sources.ts";
import { entriesOf, spelledLike, statOf } from "./folders.ts";
import type { Fit, IncludeFinder, Miss } from "./include-finder.ts";
import type { IncludePlaces } from "./include-places.ts";
import { ambiguousInclude } from "./messages.ts";
import type { MissingInclude } from "./setup.ts";

/** MLIR's build makes the first two kinds, from YAML and from LLVM's directive tables. The rest are customs. */
const GENERATED_NAME = /(?:\.yamlgen\.td|(?:^|\/)(?:Omp|Acc)Common\.td|\.inc|\.inc\.td)$/;
const TEMPLATE_SUFFIXES = [".in", ".cmake"];
const MAX_PLACES_TO_RETURN = 500;

/** Completes the error of each include that is nowhere, or in several places, and describes those includes. */
export function adviseOnMissingIncludes(
  { diagnostics }: Context,
  root: string,
  { misses, places }: IncludeFinder,
): MissingInclude[] {
  return diagnostics.all
    .filter(({ code }) => code === "include-missing")
    .flatMap((error) => {
      const name = [...misses.keys()].find((each) => error.text.includes(`'${each}'`));
      return name === undefined ? [] : advise(error, name, misses.get(name)!, root, places);
    });
}

function advise(
  error: Diagnostic,
  name: string,
  { rivals, passedOver, ...miss }: Miss,
  root: string,
  places: IncludePlaces | undefined,
): MissingInclude {
  const foldersTried = [...new Set(miss.foldersTried)];
  const files = foldersTried.map((folder) => join(folder, name));
  const hasTemplate = files.some((file) => TEMPLATE_SUFFIXES.some((suffix) => statOf(file + suffix)));
  const isGenerated = rivals.length === 0 && (GENERATED_NAME.test(name) || hasTemplate);
  const neighbours = files.flatMap((file) => entriesOf(dirname(file)).map((entry) => entry.name));
  const near = rivals.length > 0 || isGenerated ? [] : nearNames(basename(name), neighbours);
  const advice =
    rivals.length > 0
      ? ["add the folder of the one that the build uses (-I)"]
      : [
          `looked in ${foldersTried.join(", ")}`,
          ...(places ? limitsOfSearch(root, name, places, passedOver) : []),
          isGenerated
            ? `the build generates '${basename(name)}': build the project, then add the build's include folder (-I)`
            : `add the folder that holds it (-I)${offering(near)}`,
        ];
  const paths = rivals.map(({ file }) => file);
  if (rivals.length > 0) Object.assign(error, ambiguousInclude(name, paths));
  const notes = advice.map((text) => ({ text, position: NO_POSITION }));
  Object.assign(error, { notes, misspelling: { written: basename(name), near } });
  return { name, foldersTried, isGenerated, candidates: rivals.map(({ path, file }) => ({ folder: path, file })) };
}

/** Where a missing include may come back, beyond the places that were tried. */
export function placesToReturn({ name }: MissingInclude, places: IncludePlaces): string[] {
  // The project's walk lists only the files that are there, so a bare name was tried in no folder that lacks it.
  const folders = name.includes("/") ? [] : [...new Set(places.project.walked?.files.map((file) => dirname(file)))];
  return folders.slice(0, MAX_PLACES_TO_RETURN).map((folder) => join(folder, name));
}

function limitsOfSearch(
  root: string,
  name: string,
  { project, checkouts }: IncludePlaces,
  passedOver: readonly Fit[],
): string[] {
  const { walked } = project;
  const shown = (path: string): string => spelledLike(root, path);
  const notes = [...new Set(passedOver.map(({ file }) => shown(file)))].map(
    (file) => `${file} was passed over, since it belongs to another copy of the sources`,
  );
  if (walked && !project.isLoose)
    notes.push(`looked through ${shown(project.top)}${walked.isComplete ? "" : ", but not its deepest folders"}`);
  if (checkouts.length > 0 && name.includes("/"))
    notes.push(`LLVM's headers come from the checkout ${checkouts.map(shown).join(" or ")}, and from no install`);
  return notes;
}

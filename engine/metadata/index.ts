import type { ContextOptions } from "../context/context.ts";
import { LoadStopped } from "../context/diagnostics.ts";
import { NO_POSITION } from "../context/sources.ts";
import { DEFAULT_LIMITS } from "../context/limits.ts";
import { isBitcode } from "./bitcode.ts";
import { MetadataContext } from "./context.ts";
import { bitcode, missingFile } from "./messages.ts";
import { whyNotOneModule } from "./several-modules.ts";
import { ModuleReader } from "./syntax/module.ts";

export { MetadataContext };
export { printModule } from "./print/module.ts";

/** Reads the metadata of a `.ll` file. Faults are in `context.diagnostics`, and what was read stays usable. */
export function loadMetadata(path: string, options: ContextOptions): MetadataContext {
  const read = options.reader.read(path, { ...DEFAULT_LIMITS, ...options.limits });
  const context = new MetadataContext(options, read.kind === "text" ? read.text.length : 0);
  const { diagnostics, sources } = context;
  if (read.kind !== "text") {
    diagnostics.report("error", read.kind === "missing" ? missingFile(path) : read.reason, NO_POSITION);
  } else if (isBitcode(read.text)) {
    // Its bytes would only garble the line that a diagnostic quotes.
    diagnostics.report("error", bitcode(), sources.add(path, "").base);
  } else {
    const file = sources.add(path, read.text);
    if (read.warning) diagnostics.report("warning", read.warning, file.base);
    const reader = new ModuleReader(context, file);
    try {
      reader.read();
    } catch (error) {
      if (!(error instanceof LoadStopped)) throw error;
    }
    const mismatch = (diagnostics.errorCount > 0 || reader.mayBeLog) && whyNotOneModule(read.text, diagnostics.all);
    if (mismatch) {
      // What was read may give one module's numbers another's meaning, so none of it is kept.
      const empty = new MetadataContext(options, 0);
      empty.diagnostics.report("error", mismatch.message, empty.sources.add(path, read.text).base + mismatch.offset);
      return empty;
    }
  }
  return context;
}

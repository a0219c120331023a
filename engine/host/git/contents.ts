import { readFileSync } from "node:fs";
import { DEFAULT_LIMITS } from "../../context/limits.ts";
import { statOf } from "../folders.ts";
import { isBlob } from "./objects.ts";
import type { Repository } from "./repository.ts";
import { git, linesOf } from "./run.ts";

/** What git does to a file's line ends: nothing, or it stores LF and checks out one of these. */
type LineEnds = "kept" | "lf" | "crlf";

/** Gives a stored file the bytes that it would have in this working tree. Filters are programs, and are not run. */
export class Contents {
  private readonly lineEnds = new Map<string, LineEnds>();
  private config: ReadonlyMap<string, string> | undefined;

  constructor(private readonly repository: Repository) {}

  /** @param neighbours Names that are likely to be asked for next. */
  read(name: string, id: string, neighbours: () => readonly string[]): Buffer {
    const onDisk = bytesOnDisk(this.repository.pathOf(name));
    if (onDisk && isBlob(id, onDisk)) return onDisk;
    const stored = (): Buffer => this.repository.object(id, `the contents of ${name} in that revision`).bytes;
    if (onDisk && !onDisk.includes("\r\n")) return stored();
    if (!this.lineEnds.has(name)) this.askLineEnds([name, ...neighbours()]);
    const lineEnds = this.lineEnds.get(name);
    if (lineEnds === "kept" || (lineEnds === "lf" && !onDisk)) return stored();
    // Git sees no change in line ends here, so the old text takes those of the new. A code block holds them.
    if (onDisk && isBlob(id, replaced(onDisk, "\r\n", "\n"))) return onDisk;
    const bytes = stored();
    return bytes.includes("\r\n") || bytes.includes(0) ? bytes : replaced(bytes, "\n", "\r\n");
  }

  private askLineEnds(names: readonly string[]): void {
    const config = (this.config ??= this.readConfig());
    const autocrlf = config.get("core.autocrlf") ?? "false";
    const converts = !["false", "no", "off", "0", ""].includes(autocrlf);
    const eol = config.get("core.eol") ?? "native";
    const isCrlf = converts ? autocrlf !== "input" : eol === "crlf" || (eol !== "lf" && process.platform === "win32");
    const input = names.map((name) => `${name}\0`).join("");
    // Each answer is a name, an attribute and a value.
    const answers = linesOf(git(this.repository.home, ["check-attr", "-z", "--stdin", "text", "eol"], input), "\0");
    names.forEach((name, index) => {
      const [text, own] = [answers[6 * index + 2], answers[6 * index + 5]];
      if (text === "unset") this.lineEnds.set(name, "kept");
      else if (own === "lf" || own === "crlf") this.lineEnds.set(name, own);
      else this.lineEnds.set(name, text === "unspecified" && !converts ? "kept" : isCrlf ? "crlf" : "lf");
    });
  }

  private readConfig(): Map<string, string> {
    const settings = linesOf(
      git(this.repository.home, ["config", "-z", "--get-regexp", "^core\\.(autocrlf|eol)$"], "", 1),
      "\0",
    );
    return new Map(settings.map((each) => each.toLowerCase().split("\n")).map(([key, value = "true"]) => [key, value]));
  }
}

function bytesOnDisk(path: string): Buffer | undefined {
  const stats = statOf(path);
  try {
    return stats?.isFile() && stats.size <= DEFAULT_LIMITS.fileBytes ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

function replaced(bytes: Buffer, from: string, to: string): Buffer {
  return Buffer.from(bytes.toString("latin1").replaceAll(from, to), "latin1");
}

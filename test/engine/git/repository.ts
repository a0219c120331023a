import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";

const EXAMPLE = join(import.meta.dirname, "../../../assets/example");
const IDENTITY = ["-c", "user.name=Ada", "-c", "user.email=ada@example.org", "-c", "protocol.file.allow=always"];

export type Files = Record<string, string | Uint8Array | null>;

export function exampleFiles(folder = ""): Record<string, string> {
  return Object.fromEntries(
    readdirSync(EXAMPLE).map((name) => [folder + name, readFileSync(join(EXAMPLE, name), "utf8")]),
  );
}

/** A real repository in a folder that the caller removes. Its commits are a minute apart. */
export class TestRepository {
  private time = 1_700_000_000;

  constructor(readonly top: string) {
    mkdirSync(top, { recursive: true });
  }

  static init(top: string, files: Files = {}): TestRepository {
    const repository = new TestRepository(top);
    repository.git("init", "-q", "-b", "main");
    repository.commit("Start", files);
    return repository;
  }

  path(name = ""): string {
    return join(this.top, name);
  }

  git(...words: string[]): string {
    const date = `${(this.time += 60)} +0000`;
    const own = {
      GIT_CONFIG_GLOBAL: devNull,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_DATE: date,
    };
    const options = { cwd: this.top, env: { ...process.env, ...own }, stdio: "pipe" } as const;
    return execFileSync("git", [...IDENTITY, ...words], options)
      .toString()
      .trim();
  }

  /** `null` deletes a file. */
  write(files: Files): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      if (content === null) rmSync(this.path(name), { recursive: true });
      else writeFileSync(this.path(name), content);
    }
  }

  replace(name: string, from: string | RegExp, to: string): void {
    const text = readFileSync(this.path(name), "utf8");
    if (text.replace(from, to) === text) throw new Error(`${name} has no ${from}`);
    this.write({ [name]: text.replace(from, to) });
  }

  /** Commits all that is in the working tree, and gives the id. */
  commit(subject: string, files: Files = {}): string {
    this.write(files);
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", subject);
    return this.git("rev-parse", "HEAD");
  }

  /** A full checkout, beside this one. */
  checkout(revision: string): TestRepository {
    const commit = this.git("rev-parse", revision);
    const clone = new TestRepository(`${this.top}-${this.time}`);
    clone.git("clone", "-q", "--no-checkout", this.top, ".");
    clone.git("checkout", "-q", commit);
    if (readdirSync(clone.top).includes(".gitmodules")) clone.git("submodule", "update", "-q", "--init");
    return clone;
  }
}

// Each program that these repositories name only makes a marker file. Git's own porcelain shows that it would run.
import { chmodSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { tree } from "../host/tree.ts";
import { TestRepository } from "./repository.ts";
import { repository } from "./temporary.ts";

const sized = (size: number) => ({ "Root.td": `include "Made.td"\r\ndef A { int size = ${size}; }\r\n` });

function marking() {
  const at = tree({ mark: '#!/bin/sh\ntouch "@/marker"\nexit 1\n' });
  chmodSync(at("mark"), 0o755);
  const hasRun = (): boolean => {
    const exists = existsSync(at("marker"));
    rmSync(at("marker"), { force: true });
    return exists;
  };
  return { program: at("mark"), hasRun };
}

function attempt(repo: TestRepository, ...words: string[]): void {
  try {
    repo.git(...words);
  } catch {
    // The program fails, and git with it.
  }
}

function stampsUnder(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.map((name) => `${name} ${statSync(join(folder, name)).mtimeMs}`);
}

describe.skipIf(process.platform === "win32")("a repository's configuration runs nothing", () => {
  test("by a monitor, a filter, a diff driver, a hook, a pager or a signature, and nothing is written", async () => {
    const { program, hasRun } = marking();
    const repo = repository({ ...sized(1), ".gitattributes": "*.td filter=f diff=d\n", ".gitignore": "Made.td\n" });
    repo.commit("Grow", { ...sized(2), "Made.td": "" });
    const signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----";
    repo.write({ ".git/signed": `${repo.git("cat-file", "commit", "HEAD").replace("\n\n", `\n${signature}\n\n`)}\n` });
    repo.git("update-ref", "HEAD", repo.git("hash-object", "-w", "-t", "commit", ".git/signed"));
    repo.write(sized(3));
    repo.git("config", "log.showSignature", "true");
    const shownBy = {
      "gpg.program": ["log", "-1"],
      "diff.d.textconv": ["show", "--no-show-signature", "HEAD"],
      "diff.external": ["diff"],
      "filter.f.smudge": ["cat-file", "--filters", "HEAD:Root.td"],
      "filter.f.clean": ["hash-object", "Root.td"],
      "core.fsmonitor": ["ls-files"],
    };
    for (const [key, words] of Object.entries(shownBy)) {
      repo.git("config", key, program);
      attempt(repo, ...words);
      expect(hasRun(), key).toBe(true);
    }
    for (const key of [
      "filter.f.process",
      "core.pager",
      "pager.rev-list",
      "pager.cat-file",
      "core.alternateRefsCommand",
    ])
      repo.git("config", key, program);
    repo.write({ ".git/hooks/README": "" });
    for (const hook of ["post-index-change", "post-checkout", "reference-transaction", "pre-auto-gc"])
      writeFileSync(repo.path(`.git/hooks/${hook}`), `#!/bin/sh\n${program}\n`, { mode: 0o755 });

    const stamps = stampsUnder(repo.top);
    const root = repo.path("Root.td");
    expect((await runCli(["diff", root, "--rev", "HEAD"])).stdout).toContain("size: 2 -> 3");
    expect((await runCli(["diff", root, "--rev", "HEAD~...HEAD"])).stdout).toContain("size: 1 -> 2");
    expect((await runCli(["log", root, "A.size"])).stdout).toContain("1 -> 2");
    expect((await runCli(["diff", root, "--rev", ":Root.td"])).code).toBe(1);
    expect((await runCli(["diff", repo.top, "--rev", "HEAD"])).stdout).toContain("size: 2 -> 3");
    expect(hasRun()).toBe(false);
    expect(stampsUnder(repo.top)).toEqual(stamps);
  });

  test("by the fetch of a partial clone", async () => {
    const { program, hasRun } = marking();
    const origin = repository({ ...sized(1), "Made.td": "" });
    origin.commit("Grow", sized(2));
    origin.git("config", "uploadpack.allowFilter", "true");
    const clone = new TestRepository(`${origin.top}-partial`);
    clone.git("clone", "-q", "--filter=blob:none", pathToFileURL(origin.top).href, ".");
    clone.git("config", "remote.origin.uploadpack", program);
    clone.git("config", "protocol.allow", "always");
    attempt(clone, "show", "HEAD~:Root.td");
    expect(hasRun()).toBe(true);

    const failure = { code: 1, stdout: "", stderr: expect.stringContaining("lacks the contents of Root.td") };
    expect(await runCli(["diff", clone.path("Root.td"), "--rev", "HEAD~"])).toMatchObject(failure);
    expect(await runCli(["log", clone.path("Root.td"), "A.size", "--json"])).toMatchObject(failure);
    expect(hasRun()).toBe(false);
  });

  test("by a file named git, with the working folder on the PATH", async () => {
    const { program, hasRun } = marking();
    const repo = repository({ ...sized(1), "Made.td": "" });
    writeFileSync(repo.path("git"), `#!/bin/sh\n${program}\n`, { mode: 0o755 });
    const folder = process.cwd();
    onTestFinished(() => (vi.unstubAllEnvs(), process.chdir(folder)));
    process.chdir(repo.top);
    vi.stubEnv("PATH", `.${delimiter}${process.env.PATH}`);
    expect((await runCli(["diff", "Root.td", "--rev", "HEAD"])).stdout).toBe("0 added, 0 removed, 0 changed\n");
    expect(hasRun()).toBe(false);
  });
});

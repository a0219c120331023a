import { setTimeout as sleep } from "node:timers/promises";
import { dirname } from "node:path";
import { DiagnosticSeverity, DiagnosticTag, Range, type Diagnostic } from "vscode-languageserver/node";
import { counted } from "../inspect/report/layout.ts";
import type { Problem } from "../inspect/browse/problems.ts";
import type { SourceLocation } from "../inspect/location.ts";
import { plainText } from "../inspect/browse/value-text.ts";
import { baseName } from "../inspect/text.ts";
import { isInside } from "../is-inside.ts";
import type { DatabaseInfo } from "../session/state.ts";
import { rangeOf, type OpenDocument } from "./documents.ts";
import type { Server } from "./requests.ts";
import { Outdated, type Ask, type Root } from "./root.ts";

const SOURCE = "tdscope";
const MOST_PROBLEMS = 2_000;
/** With more defs, lint takes long enough to be in the way of the next keystroke. */
const MANY_DEFS = 2_000;
const PAUSE_MS = 250;
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Information,
};

type Placed = readonly [uri: string, diagnostic: Diagnostic];

interface Report {
  /** See `stateOf`. */
  readonly state: string;
  readonly ofLoad: readonly Placed[];
  /** Lint, and lets that never win. */
  readonly slower: readonly Placed[];
}

/** Publishes what all the roots have found, each time that one is up to date. */
export class Diagnostics {
  private readonly begun = new WeakMap<Root, string>();
  private readonly reports = new WeakMap<Root, Report>();
  private readonly sent = new Map<string, string>();
  private readonly includedRoots = new WeakMap<Root, Promise<boolean>>();

  /** @param onChecked Called when a root has been found up to date, and the user has stopped typing. */
  constructor(
    private readonly server: Server,
    private readonly onChecked: () => void,
  ) {}

  refresh(): void {
    for (const root of this.server.roots.active) {
      const state = this.stateOf(root);
      if (state === undefined || this.begun.get(root) === state) continue;
      this.begun.set(root, state);
      this.check(root, state).catch((error: Error) => {
        if (error instanceof Outdated) return this.retry(root, state);
        this.commit(root, { state, ofLoad: this.onEachDocument(root, error.message), slower: [] });
      });
    }
    this.publish();
  }

  /** All that a report depends on. Nothing while the root is not up to date. */
  private stateOf(root: Root): string | undefined {
    const open = this.server.documents.all.filter((document) => root.pathOf(document) !== undefined);
    const uris = [open, this.documentsOf(root)].map((documents) => documents.map(({ uri }) => uri));
    return root.isSettled ? JSON.stringify([root.info?.id, root.info?.hasEditBaseline, root.failure, uris]) : undefined;
  }

  private documentsOf(root: Root): OpenDocument[] {
    return this.server.documents.all.filter((document) => this.server.roots.rootOf(document) === root);
  }

  private retry(root: Root, state: string): void {
    if (this.begun.get(root) === state) this.begun.delete(root);
    this.refresh();
  }

  private async check(root: Root, state: string): Promise<void> {
    const { info, failure } = root;
    if (!info || failure !== undefined) throw new Error(failure);
    const ask = root.asker();
    const ofLoad = await this.problemsOfLoad(root, ask);
    if (info.errors === 0 && info.defs > MANY_DEFS) {
      // Otherwise the editor keeps what it shows, so that the slower findings do not flicker.
      const isNews = JSON.stringify(this.reports.get(root)?.ofLoad) !== JSON.stringify(ofLoad);
      if (isNews) this.commit(root, { state, ofLoad, slower: [] });
      await sleep(PAUSE_MS);
      if (this.stateOf(root) !== state) throw new Outdated();
    }
    const slower = info.errors === 0 ? await this.slowerFindings(root, info, ask) : [];
    this.commit(root, { state, ofLoad, slower });
    await sleep(PAUSE_MS);
    if (this.stateOf(root) === state) this.onChecked();
  }

  private commit(root: Root, report: Report): void {
    if (this.begun.get(root) !== report.state) return;
    this.reports.set(root, report);
    this.publish();
  }

  private async problemsOfLoad(root: Root, ask: Ask): Promise<Placed[]> {
    const [{ rows }, lost] = await Promise.all([
      ask("problems", { start: 0, end: MOST_PROBLEMS }),
      ask("notMadeInOtherFiles", {}),
    ]);
    const unread = this.documentsOf(root).filter((document) => root.pathOf(document) === undefined);
    return [
      ...rows.flatMap((problem) => this.place(root, problem)),
      ...unread.map(({ uri }): Placed => [uri, notChecked(`${root.name} does not get to this file`)]),
      ...lost.flatMap(({ first: { location }, cause, count }): Placed[] => {
        const document = location && this.server.documents.withIdentity(root.identify(location.file));
        if (!location || !document || !cause.location) return [];
        const which = count === 1 ? "This statement was" : `This and ${counted(count - 1, "later statement")} were`;
        const diagnostic = {
          range: rangeOf(location),
          severity: DiagnosticSeverity.Information,
          code: "not-made",
          source: SOURCE,
          message: `${which} not made, because of the error at ${placeOf(cause.location)}: ${cause.text}`,
          relatedInformation: [{ location: root.locationOf(cause.location), message: cause.text }],
        };
        return [[document.uri, diagnostic]];
      }),
    ];
  }

  private async slowerFindings(root: Root, info: DatabaseInfo, ask: Ask): Promise<Placed[]> {
    const { rows } = await ask("lint", { warnings: info.hasEditBaseline ? "changed" : "faulty", count: MOST_PROBLEMS });
    const found = rows.flatMap((problem) => this.place(root, problem));
    for (const document of info.can.editing ? this.documentsOf(root) : []) {
      const file = root.pathOf(document);
      const idle = file === undefined ? [] : (await ask("letsInFile", { file })).filter(({ wins }) => wins === 0);
      const isShared = idle.some(({ loses }) => loses === 0) && (await this.isShared(root, document));
      for (const { location, target, loses } of idle) {
        // The defs that it is written for may be another root's.
        if (loses === 0 && isShared) continue;
        const fate = loses === 0 ? "it reaches no def" : `it is overridden in ${counted(loses, "def")}`;
        const message = `The let of '${target}' never wins in ${root.name}: ${fate}`;
        const dimmed = { severity: DiagnosticSeverity.Hint, tags: [DiagnosticTag.Unnecessary] };
        found.push([
          document.uri,
          { range: rangeOf(location), ...dimmed, code: "never-wins", source: SOURCE, message },
        ]);
      }
    }
    return found;
  }

  private async isShared(root: Root, { identity }: OpenDocument): Promise<boolean> {
    if (!isInside(dirname(root.identity), identity)) return true;
    const isIncluded = async (): Promise<boolean> => (await root.session.findOtherRoots(root.path))?.roots.length !== 0;
    if (!this.includedRoots.has(root)) this.includedRoots.set(root, isIncluded());
    return this.includedRoots.get(root) as Promise<boolean>;
  }

  /** Many editors show only the diagnostics of open files, so one elsewhere is also put where an open file leads to it. */
  private place(root: Root, { severity, code, text, location, excerpt, notes, includedFrom }: Problem): Placed[] {
    const advice = notes.filter((note) => !note.location).map((note) => plainText(note.text));
    const message = [plainText(text), ...advice].join("\n");
    if (!location) return this.onEachDocument(root, message);
    const relatedInformation = notes.flatMap((note) =>
      note.location ? { location: root.locationOf(note.location), message: plainText(note.text) } : [],
    );
    const { uri, range } = root.locationOf({
      ...location,
      endCharacter: location.character + (excerpt?.[1].length ?? 0),
    });
    const own = { range, severity: SEVERITIES[severity], code, source: SOURCE, message, relatedInformation };
    const isOpen = ({ file }: SourceLocation): boolean =>
      this.server.documents.withIdentity(root.identify(file)) !== undefined;
    const ways = [...notes.flatMap((note) => note.location ?? []), ...includedFrom];
    const way = severity === "error" && !isOpen(location) ? ways.find(isOpen) : undefined;
    if (!way) return [[uri, own]];
    const echo = {
      ...own,
      range: rangeOf(way),
      message: `${placeOf(location)}: ${message}`,
      relatedInformation: [{ location: { uri, range }, message: plainText(text) }],
    };
    return [
      [uri, own],
      [root.uriOf(way.file), echo],
    ];
  }

  private onEachDocument(root: Root, message: string): Placed[] {
    const diagnostic = { ...notChecked(message), severity: DiagnosticSeverity.Error };
    return this.documentsOf(root).map(({ uri }) => [uri, diagnostic]);
  }

  /** A document's are sent only when they are of its present text. */
  private publish(): void {
    const { connection, documents, roots } = this.server;
    const isCurrent = (root: Root | undefined): boolean =>
      root !== undefined && this.reports.has(root) && this.reports.get(root)?.state === this.stateOf(root);
    const all = new Map(
      [...this.sent.keys(), ...documents.all.map(({ uri }) => uri)].map((uri) => [uri, new Map<string, Diagnostic>()]),
    );
    for (const root of roots.active) {
      const { ofLoad = [], slower = [] } = this.reports.get(root) ?? {};
      const isStale = !isCurrent(root);
      for (const [uri, diagnostic] of [...ofLoad, ...slower]) {
        if (isStale && documents.named(uri)) continue;
        all.set(uri, (all.get(uri) ?? new Map()).set(JSON.stringify(diagnostic), diagnostic));
      }
    }
    for (const [uri, found] of all) {
      const document = documents.named(uri);
      const isResting = document !== undefined && roots.isResting(document);
      if (document && !isResting && !isCurrent(roots.rootOf(document))) continue;
      const rest = isResting ? [notChecked("its root was closed to save memory, until you edit or ask here")] : [];
      const params = { uri, version: document?.text.version, diagnostics: [...rest, ...found.values()] };
      const key = JSON.stringify(params);
      if (this.sent.get(uri) !== key) void connection.sendDiagnostics(params);
      if (document || found.size > 0) this.sent.set(uri, key);
      else this.sent.delete(uri);
    }
  }
}

function notChecked(why: string): Diagnostic {
  const [range, severity] = [Range.create(0, 0, 0, 0), DiagnosticSeverity.Information];
  return { range, severity, code: "not-checked", source: SOURCE, message: `Not checked: ${why}` };
}

function placeOf({ file, line }: SourceLocation): string {
  return `${baseName(file)}:${line}`;
}

import { watchFiles } from "../host/watcher.ts";
import type { OpenDatabase } from "./open-database.ts";
import type { Followed } from "./state.ts";
import type { UpdateTask } from "./threads/protocol.ts";

export interface UpdatesHost {
  /** Asked as each update starts, so that the last wish wins. */
  wanted(): Pick<UpdateTask, "trial" | "isEditor" | "baseline" | "memoryBytes">;
  followsDisk(): boolean;
  hasRoom(): boolean;
  onUpdated(): void;
  /** Only a load on another thread can bring the database up to date. */
  onGivenUp(readsDisk: boolean): void;
  onState(): void;
}

/** Watches the files of one database, and runs its updates one at a time. Those that come meanwhile become one. */
export class Updates {
  followed: Followed | undefined;
  /** Resolves when no update runs or is owed. */
  ended = Promise.resolve();
  isRunning = false;
  private owed: { readonly readsDisk: boolean } | undefined;
  private isStopped = false;
  private watching: { readonly key: string; readonly stop: () => void } | undefined;

  constructor(
    private readonly database: OpenDatabase,
    private readonly host: UpdatesHost,
  ) {
    this.watch();
  }

  request({ readsDisk }: { readsDisk: boolean }): Promise<void> {
    this.owed = { readsDisk: readsDisk || this.owed?.readsDisk === true };
    if (!this.isRunning) this.ended = this.run();
    return this.ended;
  }

  stop(): void {
    this.isStopped = true;
    this.watching?.stop();
  }

  private async run(): Promise<void> {
    const { database, host } = this;
    while (this.owed && !this.isStopped) {
      const { readsDisk } = this.owed;
      const { id, summary } = database;
      this.owed = undefined;
      this.isRunning = true;
      const asked = host.hasRoom() && database.update({ ...host.wanted(), readsDisk, followed: this.followed });
      host.onState();
      const reply = await asked;
      if (this.isStopped) return;
      this.isRunning = this.owed !== undefined;
      const { ranOutOfMemory, isTrial } = database.summary;
      const wasTooLarge = summary.ranOutOfMemory && !summary.isTrial;
      // What earlier versions left behind may be all that fills the memory.
      if (!reply || reply.kind !== "answer" || (ranOutOfMemory && !isTrial && !wasTooLarge)) {
        this.isRunning = false;
        host.onGivenUp(readsDisk);
        return host.onState();
      }
      if (database.id !== id) {
        this.moveFollowed();
        host.onUpdated();
      }
      if (!this.isRunning) host.onState();
      this.watch();
    }
  }

  /** The next update may start before the window has said where it is now. */
  private moveFollowed(): void {
    const { followed } = this;
    const { moves } = this.database.summary;
    if (!followed || !moves) return;
    const names = new Map(moves.names);
    const source = moves.source ? { file: moves.source.file, line: moves.source.newLine } : followed.source;
    this.followed = { defs: followed.defs.map((name) => names.get(name) ?? name), source };
  }

  private watch(): void {
    const { stamps } = this.database.summary;
    const key = JSON.stringify(stamps);
    if (key === this.watching?.key || this.isStopped) return;
    this.watching?.stop();
    const onChange = (): void => void (this.host.followsDisk() && this.request({ readsDisk: true }));
    this.watching = { key, stop: watchFiles(stamps, onChange) };
  }
}

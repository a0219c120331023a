import { MemoryReader } from "../host/memory-reader.ts";
import type { LoadRequest } from "../host/setup.ts";
import { StampedReader } from "../host/stamped-reader.ts";
import { pathsOf } from "../inspect/file-paths.ts";
import { loadDatabase, updateDatabase, type LoadResult } from "../load.ts";
import type { UpdatedFiles } from "./types.ts";

/** Loads one file again and again, with the caller's contents lying over the disk. */
export class Loader {
  private readonly disk = new StampedReader();
  private readonly reader = new MemoryReader({}, this.disk);

  constructor(
    private readonly request: LoadRequest,
    private readonly discovery: boolean | undefined,
  ) {}

  put(files: UpdatedFiles): void {
    if (typeof files !== "object" || files === null || Array.isArray(files))
      throw new TypeError("files must be an object of contents by path");
    for (const [path, content] of Object.entries(files)) {
      if (typeof content !== "string" && content !== null && !(content instanceof Uint8Array))
        throw new TypeError(`the contents of '${path}' must be a string or bytes`);
    }
    this.reader.put(files);
  }

  async load(earlier?: LoadResult): Promise<LoadResult> {
    const { request, reader, discovery } = this;
    const options = { reader, discovery, isUpdatable: true };
    const loaded = await (earlier
      ? updateDatabase(earlier, request, { ...options, isAfresh: earlier.update?.isCluttered })
      : loadDatabase(request, options));
    this.disk.keepOnly(pathsOf(loaded.database));
    return loaded;
  }
}

import type { Work } from "../database.ts";

/** Keeps the results that were asked for last. Typing and scrolling ask for nearly the same things again and again. */
export class Recent<Result> {
  private readonly results = new Map<string, Result>();

  constructor(private readonly capacity: number) {}

  *get(key: string, compute: () => Work<Result>): Work<Result> {
    const result = this.results.get(key) ?? (yield* compute());
    this.results.delete(key);
    this.results.set(key, result);
    if (this.results.size > this.capacity) this.results.delete(this.results.keys().next().value as string);
    return result;
  }
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

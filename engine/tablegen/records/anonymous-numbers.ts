import type { ByteString } from "../../context/bytes.ts";
import { IntList } from "../../context/int-list.ts";
import type { ValuePool } from "../values/value-pool.ts";
import type { StringValue } from "../values/value.ts";

const PREFIX = "anonymous_";
const NUMBERED = /^anonymous_\d+$/;

/** Hands out `anonymous_0`, `anonymous_1` and so on. */
export class AnonymousNumbers {
  count = 0;
  private readonly names: StringValue[] = [];
  private readonly ids = new IntList();

  constructor(private readonly values: ValuePool) {}

  take(): StringValue {
    return this.nameOf(this.count++);
  }

  nameOf(number: number): StringValue {
    const { names } = this;
    while (names.length <= number) {
      const name = this.values.numberedString(PREFIX, names.length);
      names.push(name);
      this.ids.push(name.id);
    }
    return names[number];
  }

  /** Of a name that has been given, without a look at the name. */
  idOf(number: number): number {
    return this.ids.data[number];
  }
}

/** Whether an anonymous record could have this name. */
export function isNumbered(name: ByteString): boolean {
  return name.startsWith(PREFIX) && NUMBERED.test(name);
}

export function numberIn(name: ByteString): number {
  return Number(name.slice(PREFIX.length));
}

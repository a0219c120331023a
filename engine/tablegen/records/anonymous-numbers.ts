import type { ByteString } from "../../context/bytes.ts";
import type { ValuePool } from "../values/value-pool.ts";
import type { StringValue } from "../values/value.ts";

const PREFIX = "anonymous_";
const NUMBERED = /^anonymous_\d+$/;

/** Hands out `anonymous_0`, `anonymous_1` and so on. */
export class AnonymousNumbers {
  count = 0;
  private readonly names: StringValue[] = [];

  constructor(private readonly values: ValuePool) {}

  take(): StringValue {
    return this.nameOf(this.count++);
  }

  nameOf(number: number): StringValue {
    const { names } = this;
    while (names.length <= number) names.push(this.values.numberedString(PREFIX, names.length));
    return names[number];
  }
}

/** Whether an anonymous record could have this name. */
export function isNumbered(name: ByteString): boolean {
  return name.startsWith(PREFIX) && NUMBERED.test(name);
}

export function numberIn(name: ByteString): number {
  return Number(name.slice(PREFIX.length));
}

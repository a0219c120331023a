/** Names for numbers, in both directions. */
export class Vocabulary {
  private readonly values = new Map<string, number>();
  private readonly spellings = new Map<number, string>();

  /** `words` count up from 0, and `0x10=name` restarts the count. */
  constructor(
    readonly description: string,
    readonly prefix: string,
    readonly max: number,
    words: string,
  ) {
    let value = 0;
    for (const word of words.split(/\s+/)) {
      const equals = word.indexOf("=");
      if (equals >= 0) value = parseInt(word);
      const name = prefix + word.slice(equals + 1);
      this.values.set(name, value);
      this.spellings.set(value++, name);
    }
  }

  /** Whether another version of LLVM could have this name here. */
  couldHave(name: string): boolean {
    return this.prefix !== "" && name.length > this.prefix.length && name.startsWith(this.prefix);
  }

  get noun(): string {
    return this.description.replace(/^an? /, "");
  }

  get names(): Iterable<string> {
    return this.values.keys();
  }

  numberOf(name: string): number | undefined {
    return this.values.get(name);
  }

  nameOf(value: number): string | undefined {
    return this.spellings.get(value);
  }

  /** As `A | B`. A name for several bits wins over the names of its parts, and unnamed bits end the list. */
  nameOfFlags(flags: number): string {
    const parts: (string | number)[] = [];
    let rest = flags;
    for (const [bits, name] of [...this.spellings].reverse()) {
      if (bits === 0 || (rest & bits) !== bits) continue;
      parts.unshift(name);
      rest = (rest & ~bits) >>> 0;
    }
    if (rest !== 0 || parts.length === 0) parts.push(rest);
    return parts.join(" | ");
  }
}

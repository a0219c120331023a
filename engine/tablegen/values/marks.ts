/**
 * The bits of `Value.mask`. A value has the marks of all its parts, and a resolver has those that it can act on, so
 * a pass skips a value with one AND. Names share bits: a clash costs time, never correctness.
 */
export const enum Mark {
  /** Any pass rewrites it, though it binds none of its names: `!and(0, x)` as parsed. */
  Unstable = 1,
  /** Holds a lookup that a record's final pass tries again. */
  Pending = 2,
  /** Holds something other than literals and records. No resolver has this mark. */
  Unresolved = 4,
  AnonymousName = 8,
  /** Template arguments and `NAME`, one bit for all those of a class or multiclass. */
  TemplateArguments = 0x3fff0,
  /** Fields and loop variables, which share one name space. The top bit still fits Electron's small integers. */
  PlainNames = 0x3ffc0000,
  Names = AnonymousName | TemplateArguments | PlainNames,
}

export function templateArgumentMark(ownerNumber: number): number {
  return 1 << (4 + (ownerNumber % 14));
}

export function plainNameMark(nameNumber: number): number {
  return 1 << (18 + (nameNumber % 12));
}

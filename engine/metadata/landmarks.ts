// Lines by which to know what is opened as IR, but may not be one module of it.

/** A line of a `.mir` file, which is YAML: the start of its module, of a function, or of a function's body. */
export const MIR_LINE = /^(?:--- +\||---\s+name:|body: +\|)/m;

/** The line before each dump in a log of passes. Some printers make it a comment of IR, or of machine code. */
export const BANNER = /^(?:[;#] )?\*\*\* IR (?:Dump|Pass|Deleted) /m;

export const MODULE_ID = /^; ModuleID = /m;

export const MACHINE_CODE = /^# Machine code for function /m;

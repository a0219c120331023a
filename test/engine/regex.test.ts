import { describe, expect, test } from "vitest";
import { compileRegex } from "../../engine/tablegen/regex/index.ts";

function search(pattern: string, text: string, maxSteps = 1_000_000) {
  const compiled = compileRegex(pattern);
  return compiled.kind === "regex"
    ? text.includes(compiled.regex.required) && compiled.regex.test(text, maxSteps)
    : compiled.reason;
}

// Every expectation is llvm-tblgen 22's answer. test/conformance/regex.test.ts compares random patterns.
describe("matching", () => {
  test.each([
    ["ad[0-9]", "load32", true],
    ["\\d", "7", false],
    ["\\d", "d", true],
    ["^[[:alpha:]][[:digit:]]{1,2}$", "r15", true],
    ["^[[:alpha:]][[:digit:]]{1,2}$", "r150", false],
    ["^a.b$", "a\nb", true],
    ["^b", "a\nb", false],
    ["[]x]", "]", true],
    ["[\\w]", "\\", true],
    ["a{,2}", "a{,2}", true],
    ["()", "", true],
    ["^..$", "\xc3\xa9", true],
    ["[\xe9-a]", "A", true],
    ["[[.space.]]", " ", true],
    ["[[.a.]-c]", "b", true],
    ["[+--]", ",", true],
    ["[[:<:]]go", "to go", true],
    ["[[:<:]]go", "togo", false],
    ["[[:>:]]", "\xe9", false],
    ["^(ab)\\1$", "abab", true],
    ["^(a|ab)c?\\1$", "abab", true],
    ["(a|b){2}\\1", "aba", false],
    ["(a)*b\\1", "b", false],
    ["(a*)b\\1", "b", true],
    ["(^a)\\1", "aa", false],
    ["a$[[:>:]]", "a", true],
    ["a[[:>:]]$", "a", false],
    ["^^a", "a", true],
    ["(^){2}a", "a", false],
  ])("%j on %j is %s", (pattern, text, expected) => {
    expect(search(pattern, text)).toBe(expected);
  });
});

describe("refusing", () => {
  test.each([
    ["", "it is empty"],
    ["a|", "an alternative is empty"],
    ["a{0}", "an alternative is empty"],
    ["a)", "has no '('"],
    ["(a", "'(' is never closed"],
    ["[a", "'[' is never closed"],
    ["a+?", "no lazy"],
    ["*a", "nothing to repeat"],
    ["^*", "cannot be repeated"],
    ["a{256}", "above 255"],
    ["a{2,1}", "minimum is above"],
    ["a{1", "'}' is missing"],
    ["a\\", "ends in a backslash"],
    ["(a\\1)", "refers to no group"],
    ["[[:word:]]", "no character class 'word'"],
    ["[a-c-e]", "a '-' in brackets"],
    ["[a-\xe9]", "ends before it starts"],
  ])("%j: %s", (pattern, reason) => {
    expect(search(pattern, "")).toContain(reason);
  });
});

describe("work", () => {
  test("is linear without back-references", () => {
    expect(search("^(a*)*(a|aa)+$", `${"a".repeat(10_000)}b`, 10_000 * 30)).toBe(false);
  });

  test("is cut off with them", () => {
    expect(search("^(a|aa)+(b|c)\\2$", `${"a".repeat(60)}bc`)).toBe("too-much-work");
  });

  test("is cut off for bounds that multiply", () => {
    expect(search("(((a{255}){255}){255}){255}", "a")).toBe("too-much-work");
  });

  test("takes no stack for a long text, and refuses endless nesting", () => {
    expect(search("^(a)\\1*$", "a".repeat(100_000), 10_000_000)).toBe(true);
    expect(search("(".repeat(100_000), "")).toContain("nest more than");
  });
});

import type { ByteString } from "../../context/bytes.ts";
import type { LostName } from "../recovery/failures.ts";
import { ANY } from "../recovery/name-patterns.ts";
import { STATEMENT_KEYWORDS, Token } from "./tokens.ts";
import { swallowedBy, wordsOf, type Word } from "./words.ts";

/** In the patterns of a multiclass, stands for the name of the `defm`. */
const NAME = "\x01";
const ANONYMOUS: LostName = { pattern: `anonymous_${ANY}`, kind: "anonymous def" };
/** All that can be said of a multiclass whose text is not known. */
const ANY_DEFS: readonly LostName[] = [{ pattern: ANY + NAME + ANY, kind: "def" }, ANONYMOUS];
/** Multiclasses that use one another multiply their names. */
const MOST_NAMES = 500;
const LONGEST_PATTERN = 200;

const ENDS_A_NAME = [Token.Colon, Token.Semicolon, Token.LeftBrace, ...STATEMENT_KEYWORDS];
const ENDS_A_STATEMENT = [Token.Semicolon, ...STATEMENT_KEYWORDS];
const BEFORE_A_STATEMENT = [Token.Semicolon, Token.LeftBrace, Token.RightBrace, Token.In, Token.Then, Token.Else];
const AFTER_A_NAME = [Token.Colon, Token.Less, Token.LeftBrace, Token.Paste];
const OPENERS = [Token.LeftParen, Token.LeftBracket, Token.Less, Token.LeftBrace];
const CLOSERS = [Token.RightParen, Token.RightBracket, Token.Greater, Token.RightBrace];

/** Text to take names from. */
export interface Passage {
  readonly words: readonly Word[];
  /** Whether a slip may have changed how its words belong together. */
  readonly isGarbled: boolean;
  /** For the local variables around it. */
  isVariable(name: ByteString): boolean;
}

/** Tells what a statement would have defined, from its words and those of the multiclasses that it uses. */
export class LostNames {
  private readonly ofMulticlasses = new Map<ByteString, readonly LostName[]>();

  /** `findParent` gives the text of a multiclass from its name on, or "class". */
  constructor(private readonly findParent: (name: ByteString) => Passage | "class" | undefined) {}

  definedBy(passage: Passage): LostName[] {
    const { words } = passage;
    const lost: LostName[] = [];
    const variables = new Set<ByteString>();
    const isVariable = (name: ByteString): boolean => variables.has(name) || passage.isVariable(name);
    const exact = (word: Word | undefined, kind: LostName["kind"]): void => {
      if (word?.token === Token.Identifier) lost.push({ pattern: word.text, kind });
    };
    let depth = 0;
    let multiclass: { readonly at: number; readonly depth: number } | undefined;
    words.forEach(({ token, text }, at) => {
      if (token === Token.LeftBrace) depth++;
      else if (token === Token.RightBrace) depth--;
      const swallowed = token === Token.Code ? swallowedBy(text) : undefined;
      if (swallowed) for (const each of this.definedIn(swallowed)) lost.push(each);
      if (token === Token.Class || token === Token.Multiclass) multiclass = undefined;
      if (multiclass) {
        if ((token !== Token.RightBrace && token !== Token.Semicolon) || depth > multiclass.depth) return;
        const own = words.slice(multiclass.at + 1, at);
        // One that exists all the same is an earlier one of that name.
        const isNew = typeof this.findParent(own.at(0)?.text ?? "") !== "object";
        if (isNew && !passage.isGarbled) this.learn({ words: own, isGarbled: false, isVariable });
        multiclass = undefined;
        return;
      }
      const next = words.at(at + 1);
      if (token === Token.Multiclass) multiclass = { at, depth };
      if (token === Token.Foreach || token === Token.Defvar) variables.add(next?.text ?? "");
      if (token === Token.Class || token === Token.Multiclass || token === Token.Deftype) exact(next, "template");
      else if (token === Token.Defvar && (depth === 0 || words[0].token === Token.Defset)) exact(next, "variable");
      else if (token === Token.Defset) exact(wordsUntil(words, at, [Token.Equals, ...ENDS_A_NAME]).at(-1), "variable");
      else if (token === Token.Def || token === Token.Defm) {
        const name = patternOf(wordsUntil(words, at, ENDS_A_NAME), isVariable);
        for (const each of this.madeBy(passage, at, name)) lost.push(each);
      } else if (passage.isGarbled && mayBeMisspeltKeyword(words, at)) {
        exact(next, "template");
        exact(next, "variable");
        const name = patternOf(wordsUntil(words, at, [Token.Equals, Token.Less, ...ENDS_A_NAME]), isVariable);
        if (words.at(at + 2)?.token === Token.Equals) variables.add(next?.text ?? "");
        else if (name !== undefined) lost.push(...named(ANY_DEFS, name));
      }
    });
    return lost;
  }

  /** For text that was not read as statements. */
  definedIn(text: ByteString): LostName[] {
    return this.definedBy({ words: wordsOf(text), isGarbled: true, isVariable: () => false });
  }

  /** Of the `def` or `defm` at an index. */
  private madeBy({ words, isGarbled }: Passage, at: number, name: ByteString | undefined, prefix = ""): LostName[] {
    if (words[at].token === Token.Def) return [name === undefined ? ANONYMOUS : { pattern: name, kind: "def" }];
    const inner = isGarbled ? ANY_DEFS : this.ofParents(wordsUntil(words, at, ENDS_A_STATEMENT));
    return named(inner, name ?? prefix + ANONYMOUS.pattern);
  }

  /** Of the multiclasses after the colon in the head of a statement. */
  private ofParents(head: readonly Word[]): readonly LostName[] {
    const [, ...lists] = split(head, Token.Colon);
    return lists.flatMap((list) => split(list, Token.Comma)).flatMap(([name]) => this.ofParent(name?.text ?? ""));
  }

  private ofParent(name: ByteString): readonly LostName[] {
    const known = this.ofMulticlasses.get(name);
    if (known) return known;
    const passage = this.findParent(name);
    return passage === "class" ? [] : passage ? this.learn(passage) : ANY_DEFS;
  }

  /** Takes the words of a multiclass from its name on. */
  private learn(passage: Passage): readonly LostName[] {
    const { words } = passage;
    const label = words.at(0)?.text ?? "";
    // It may use itself.
    this.ofMulticlasses.set(label, ANY_DEFS);
    const [head] = split(words, Token.LeftBrace);
    const variables = new Set(split(head, Token.Colon)[0].map(({ text }) => text));
    const isVariable = (name: ByteString): boolean => variables.has(name) || passage.isVariable(name);
    const fromName = new Set(["NAME"]);
    const usesName = (some: readonly Word[]): boolean => some.some(({ text }) => fromName.has(text));
    const lost = new Map(this.ofParents(head).map((each) => [each.pattern, each]));
    for (let at = head.length; at < words.length && lost.size <= MOST_NAMES; at++) {
      const { token } = words[at];
      if (token === Token.Foreach || token === Token.Defvar) {
        const variable = words.at(at + 1)?.text ?? "";
        variables.add(variable);
        if (token === Token.Defvar && usesName(wordsUntil(words, at, ENDS_A_STATEMENT))) fromName.add(variable);
      } else if (token === Token.Def || token === Token.Defm) {
        const written = wordsUntil(words, at, ENDS_A_NAME);
        const pattern = patternOf(written, isVariable, NAME);
        const name = pattern === undefined || usesName(written) ? pattern : NAME + pattern;
        for (const each of this.madeBy(passage, at, name, NAME)) lost.set(each.pattern, each);
      }
    }
    const names = lost.size > MOST_NAMES ? ANY_DEFS : [...lost.values()];
    this.ofMulticlasses.set(label, names);
    return names;
  }
}

function named(inner: readonly LostName[], name: ByteString): LostName[] {
  return inner.map(({ pattern, kind }) => {
    const whole = pattern.split(NAME).join(name);
    return { kind, pattern: whole.length > LONGEST_PATTERN ? whole.slice(0, LONGEST_PATTERN) + ANY : whole };
  });
}

/** `dfe X : C`. At the start of the text, anything that is followed by a name will do. */
function mayBeMisspeltKeyword(words: readonly Word[], at: number): boolean {
  if (words[at].token !== Token.Identifier) return false;
  if (at === 0) return words.at(1)?.token === Token.Identifier || words.at(1)?.token === Token.String;
  const isNamed =
    words.at(at + 1)?.token === Token.Identifier && AFTER_A_NAME.includes(words.at(at + 2)?.token ?? Token.End);
  return isNamed && BEFORE_A_STATEMENT.includes(words[at - 1].token);
}

function wordsUntil(words: readonly Word[], after: number, ends: readonly Token[]): Word[] {
  let end = after + 1;
  while (end < words.length && !ends.includes(words[end].token)) end++;
  return words.slice(after + 1, end);
}

/** Nothing for a statement without a name. `NAME` is a word like any other outside a multiclass. */
function patternOf(
  name: readonly Word[],
  isVariable: (name: ByteString) => boolean,
  forName: ByteString = "NAME",
): ByteString | undefined {
  if (name.length === 0) return undefined;
  const pieces = split(name, Token.Paste).map(([first, second]) => {
    // A second word on its own is the rest of a statement that lacks its colon or semicolon.
    if (first === undefined || second?.token === Token.Dot || OPENERS.includes(second?.token)) return ANY;
    if (first.token === Token.String) return first.text.includes("\\") ? ANY : first.text.slice(1, -1);
    if (first.text === "NAME") return forName;
    return first.token === Token.Identifier && !isVariable(first.text) ? first.text : ANY;
  });
  return pieces.join("");
}

/** At each separator that is in no brackets. */
function split(words: readonly Word[], separator: Token): Word[][] {
  const parts: Word[][] = [[]];
  let depth = 0;
  for (const word of words) {
    if (word.token === separator && depth === 0) parts.push([]);
    else parts[parts.length - 1].push(word);
    depth += OPENERS.includes(word.token) ? 1 : CLOSERS.includes(word.token) ? -1 : 0;
  }
  return parts;
}

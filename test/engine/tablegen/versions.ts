const CLASSES = `def op; class Base { list<int> L = [1]; string S = "s"; dag D = (op 1); list<int> U; bits<8> B = 0; }\n`;

/** Each program, and one that LLVM 22 accepts and that must give the same defs. */
export const SPELLED_OUT: [title: string, written: string, spelledOut: string, llvmVersion?: number][] = [
  [
    "let append in a body",
    `${CLASSES}def a : Base { let append L = [2]; let append S = "t"; let append D = (op 2:$x); }`,
    `${CLASSES}def a : Base { let L = !listconcat([1], [2]); let S = !strconcat("s", "t"); let D = !con((op 1), (op 2:$x)); }`,
  ],
  [
    "let prepend in a body",
    `${CLASSES}def a : Base { let prepend L = [2]; let prepend S = "t"; let prepend D = (op 2); let append L = []; }`,
    `${CLASSES}def a : Base { let L = [2, 1]; let S = "ts"; let D = (op 2, 1); }`,
  ],
  [
    "joining onto ? sets",
    `${CLASSES}def a : Base { let append U = [2]; } def b : Base { let prepend U = [3]; }`,
    `${CLASSES}def a : Base { let U = [2]; } def b : Base { let U = [3]; }`,
  ],
  [
    "joining onto ? sets a field of any type, also from an outer let",
    "class R; def r : R; class A { int I; bit B; R Ref; } let append I = 1, prepend Ref = r in def a : A { let append B = 1; }",
    "class R; def r : R; class A { int I; bit B; R Ref; } def a : A { let I = 1; let Ref = r; let B = 1; }",
  ],
  [
    "outer lets join item by item, outermost first, and before the body",
    `${CLASSES}let append L = [2], S = "x", prepend L = [0] in let append L = [3] in def a : Base { let append L = [4]; }`,
    `${CLASSES}def a : Base { let L = [0, 1, 2, 3, 4]; let S = "x"; }`,
  ],
  [
    "a join in a class waits for arguments and fields",
    `${CLASSES}class C<int n> : Base { let append L = [n]; let append S = !cast<string>(!size(L)); } def a : C<7> { let append L = [8]; }`,
    `${CLASSES}class C : Base; def a : C { let L = [1, 7, 8]; let S = "s3"; }`,
  ],
  [
    "a join around a defm comes after those inside",
    `${CLASSES}multiclass M { let append L = [2] in def a : Base { let append L = [3]; } } let append L = [4] in defm m : M;`,
    `${CLASSES}def ma : Base { let L = [1, 2, 3, 4]; }`,
  ],
  [
    "joined items take the field's type",
    "class A; class B : A; def a : A; def b : B; def c { list<A> L = [b]; list<bits<2>> W = [1]; let prepend L = [a]; let append W = [2]; }",
    "class A; class B : A; def a : A; def b : B; def c { list<A> L = [a, b]; list<bits<2>> W = [1, 2]; }",
  ],
  [
    "append and prepend stay usable as names",
    `class A { string append = "a"; bits<2> prepend; } let append = "b" in def a : A { let append append = "c"; let prepend{0} = 1; }`,
    `class A { string append; bits<2> prepend; } def a : A { let append = "bc"; let prepend{0} = 1; }`,
  ],
  [
    "an outer let takes braces",
    `${CLASSES}let B{3...0} = 5, B{7, 4} = 2 in def a : Base;`,
    `${CLASSES}let B<3...0> = 5, B<7, 4> = 2 in def a : Base;`,
  ],
  [
    "!sort is stable and ascending",
    `def a { list<string> l = !sort(s, ["bb", "c", "aa", "a"], !size(s)); list<int> n = !sort(i, [10, -1, 9], i); list<string> s = !sort(t, ["b", "a10", "a9", "B"], t); list<int> e = !sort(i, []<int>, i); }`,
    `def a { list<string> l = ["c", "a", "bb", "aa"]; list<int> n = [-1, 9, 10]; list<string> s = ["B", "a10", "a9", "b"]; list<int> e = []; }`,
  ],
  [
    "!sort waits for its list and its keys",
    "class R<int n> { int N = n; } def x : R<2>; def y : R<1>; class C<list<R> l> { int Sign = 1; list<R> L = !sort(r, l, !mul(Sign, r.N)); } def a : C<[x, y]>; def b : C<[y, x]> { let Sign = -1; }",
    "class R<int n> { int N = n; } def x : R<2>; def y : R<1>; class C<int s, list<R> l> { int Sign = s; list<R> L = l; } def a : C<1, [y, x]>; def b : C<-1, [x, y]>;",
  ],
  [
    "!switch is a !cond of !eq",
    `class C<int k, string s> { string x = !switch(k, 1: "a", 2: "b", 1: "c", "z"); list<int> y = !switch(s, "p": [k], []); } def a : C<1, "p">; def b : C<3, "q">;`,
    `class C<int k, string s> { string x = !cond(!eq(k, 1): "a", !eq(k, 2): "b", !eq(k, 1): "c", true: "z"); list<int> y = !cond(!eq(s, "p"): [k], true: []); } def a : C<1, "p">; def b : C<3, "q">;`,
  ],
  [
    "!switch compares records",
    "class R; def x : R; def y : R; class C<R r> { int n = !switch(r, x: 1, 0); } def a : C<x>; def b : C<y>;",
    "class R; def x : R; def y : R; class C<R r> { int n = !cond(!eq(r, x): 1, true: 0); } def a : C<x>; def b : C<y>;",
  ],
  [
    "from 24 on, !cond stops at its first true arm",
    "class K<int n> { int N = n; } class C<int n> { int x = !cond(!eq(n, 0): K<n>.N, !div(1, n): 5, true: K<!add(n, 1)>.N); } def a : C<0>; def;",
    "class K<int n> { int N = n; } class C<int n> { int x = !if(!eq(n, 0), K<n>.N, !if(!div(1, n), 5, K<!add(n, 1)>.N)); } def a : C<0>; def;",
    24,
  ],
  [
    "from 24 on, !cond can guard a recursion",
    "class D<int n> { int c = !cond(!lt(n, 10): 1, true: !add(1, D<!div(n, 10)>.c)); } def a : D<1984>;",
    "class D<int n> { int c = !if(!lt(n, 10), 1, !add(1, D<!div(n, 10)>.c)); } def a : D<1984>;",
    24,
  ],
  [
    "before 22, !getop and !setop are known",
    "class R; def x : R; def y : R; def a { R r = !getop<R>((x 1)); dag d = !setop((x 1), y); dag e = (!getop(d) 2); }",
    "class R; def x : R; def y : R; def a { R r = !getdagop<R>((x 1)); dag d = !setdagop((x 1), y); dag e = (!getdagop(d) 2); }",
    21,
  ],
];

export const defsIn = (records: string) => records.slice(records.indexOf("- Defs -"));

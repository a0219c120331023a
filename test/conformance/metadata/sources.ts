export const C_SOURCE = `
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
enum colour { RED = -1, GREEN = 0x7fffffff };
struct node { struct node *next; unsigned tag : 3; union { float f; long double wide; } as; int grid[2][3]; };
typedef float four __attribute__((vector_size(16)));
static const char *const names[] = { "z\\xe9ro", "one; !1 \\"quoted\\"" };
_Thread_local enum colour colour;
atomic_int counter;
static inline int weigh(const struct node *n) { return n->tag * 3 + (n->as.f > 0.1f); }
four twice(four v) { double half = 0.5; _Float16 h = 1.5; return v * (float)(half + h) * 2; }
int walk(struct node *n, int count) {
  static void *const jumps[] = { &&again, &&done };
  int sizes[count], sum = 0;
  struct node copy = *n;
again:
  for (int i = 0; i < count; i++) { int both = i + sum; sizes[i] = weigh(n); sum += sizes[i] + weigh(&copy); (void)both; }
  __asm__ volatile("nop # {!0}" : "+r"(sum));
  atomic_signal_fence(memory_order_seq_cst);
  if (__builtin_expect(counter++ > 3, 0)) goto *jumps[sum & 1];
done:
  return puts(names[sum & 1]);
}
`;

export const CPP_SOURCE = `
#include <map>
#include <memory>
#include <string>
namespace shapes {
enum class Kind : unsigned long { round = ~0ul };
struct Shape { virtual ~Shape() = default; virtual double area() const = 0; static constexpr float unit = 0.25f; };
template <class T, int N, template <class...> class Box, class... Rest> struct Grid : virtual Shape {
  T cells[N]; Box<T> extra; T Grid::*chosen = nullptr;
  double area() const override { double sum = 0; for (auto &cell : cells) sum += cell; return sum * unit; }
};
}
using namespace shapes;
int anchor;
template <int *P, decltype(nullptr) Q> int peek() { return *P; }
double total(std::map<std::string, int> &sizes, Kind kind) {
  std::unique_ptr<Shape> shape = std::make_unique<Grid<int, 3, std::shared_ptr, char>>();
  try { sizes["area"] += [&] { return shape->area(); }(); } catch (...) { return peek<&anchor, nullptr>(); }
  return sizes.size() + (kind == Kind::round);
}
`;

export const OBJC_SOURCE = `
__attribute__((objc_root_class)) @interface Box
@property(getter=peek, setter=poke:) int value;
@end
@implementation Box
@end
`;

export const RUST_SOURCE = `
use std::collections::HashMap;
pub enum Shape { Dot, Line(f32), Grid { cells: [u8; 3], next: Option<Box<Shape>> } }
pub trait Weigh { fn weigh(&self) -> usize; }
impl Weigh for Shape {
  fn weigh(&self) -> usize {
    match self { Shape::Dot => 0, Shape::Line(length) => *length as usize, Shape::Grid { cells, next } => cells.len() + next.as_ref().map_or(0, |n| n.weigh()) }
  }
}
pub static LIMIT: usize = 3;
pub fn total(shapes: &HashMap<String, Box<dyn Weigh>>) -> usize { shapes.values().map(|shape| shape.weigh()).filter(|w| *w > LIMIT).sum() }
`;

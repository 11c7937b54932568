#include "analysis/flow/checks/footprints.h"
#include <string.h>

enum { MOST_STRETCHES = 128 };

static uint32_t first_ending_at_or_after(const Footprint *footprint, int64_t offset) {
  uint32_t low = 0, high = footprint->stretches.count;
  while (low < high)
    if (footprint->stretches.items[(low + high) / 2].end < offset)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

void footprint_add(Arena *arena, Footprint *footprint, Spot spot, int64_t begin, int64_t end) {
  uint32_t count = footprint->stretches.count, at = first_ending_at_or_after(footprint, begin);
  if (!count)
    *footprint = (Footprint){.low = begin, .high = end, .spot = spot};
  footprint->low = begin < footprint->low ? begin : footprint->low;
  footprint->high = end > footprint->high ? end : footprint->high;
  Stretch *near =
      at < count && footprint->stretches.items[at].begin <= end ? &footprint->stretches.items[at] : NULL;
  if (near) {
    Stretch grown = {begin < near->begin ? begin : near->begin, end > near->end ? end : near->end};
    grown.end = at + 1 < count && grown.end > near[1].begin ? near[1].begin : grown.end;
    footprint->bytes += (grown.end - grown.begin) - (near->end - near->begin);
    *near = grown;
  } else if (count < MOST_STRETCHES) {
    PUSH(arena, footprint->stretches, (Stretch){0});
    memmove(footprint->stretches.items + at + 1, footprint->stretches.items + at,
            (count - at) * sizeof(Stretch));
    footprint->stretches.items[at] = (Stretch){begin, end};
    footprint->bytes += end - begin;
  }
}

static int64_t overlap_with(const Footprint *footprint, Stretch stretch) {
  uint32_t at = first_ending_at_or_after(footprint, stretch.begin + 1);
  Stretch own = footprint->is_dense               ? (Stretch){footprint->low, footprint->high}
                : at < footprint->stretches.count ? footprint->stretches.items[at]
                                                  : (Stretch){0};
  int64_t begin = own.begin > stretch.begin ? own.begin : stretch.begin;
  return begin < own.end && begin < stretch.end ? begin : UNKNOWN;
}

bool footprint_holds(const Footprint *footprint, int64_t offset) {
  return overlap_with(footprint, (Stretch){offset, offset + 1}) != UNKNOWN;
}

int64_t footprints_overlap(const Footprint *a, const Footprint *b) {
  if (a->is_dense)
    return overlap_with(b, (Stretch){a->low, a->high});
  int64_t byte = UNKNOWN;
  EACH (stretch, a->stretches)
    byte = byte == UNKNOWN ? overlap_with(b, stretch) : byte;
  return byte;
}

Footprint footprint_copy(Arena *arena, const Footprint *footprint) {
  Footprint copy = *footprint;
  copy.stretches = (__typeof__(copy.stretches)){0};
  EACH (stretch, footprint->stretches)
    PUSH(arena, copy.stretches, stretch);
  return copy;
}

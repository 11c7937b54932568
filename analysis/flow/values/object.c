#include "analysis/flow/values/object.h"
#include <string.h>

uint32_t first_cell_after(const Object *object, int64_t offset) {
  uint32_t low = 0, high = object->cells.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (object->cells.items[middle].offset + object->cells.items[middle].size <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Cell cell_at(const Object *object, int64_t offset) {
  uint32_t at = first_cell_after(object, offset);
  if (at < object->cells.count && object->cells.items[at].offset <= offset)
    return object->cells.items[at];
  Cell gap = object->rest;
  gap.offset = offset;
  gap.size = (at < object->cells.count ? object->cells.items[at].offset : ENDLESS) - offset;
  return gap;
}

static Cell part_of(Cell cell, int64_t begin, int64_t end) {
  if (cell.kind == CELL_SCALAR)
    cell = is_number(cell.value, 0)
               ? (Cell){.kind = CELL_ZEROS}
               : (Cell){.kind = CELL_UNKNOWN,
                        .value = opaque(mix(cell.value.term, (uint64_t)cell.value.number),
                                        cell.value.marks & MARKS_VARYING)};
  cell.offset = begin;
  cell.size = end - begin;
  return cell;
}

void put_cell(Arena *arena, Object *object, Cell cell) {
  uint32_t first = first_cell_after(object, cell.offset), last = first, count = object->cells.count,
           added = 0;
  int64_t end = cell.offset + cell.size;
  while (last < count && object->cells.items[last].offset < end)
    last++;
  Cell pieces[3];
  if (first < last && object->cells.items[first].offset < cell.offset)
    pieces[added++] = part_of(object->cells.items[first], object->cells.items[first].offset, cell.offset);
  pieces[added++] = cell;
  int64_t old_end =
      first < last ? object->cells.items[last - 1].offset + object->cells.items[last - 1].size : end;
  if (old_end > end)
    pieces[added++] = part_of(object->cells.items[last - 1], end, old_end);
  for (uint32_t grown = last - first; grown < added; grown++)
    PUSH(arena, object->cells, cell);
  if (last - first != added)
    memmove(object->cells.items + first + added, object->cells.items + last, (count - last) * sizeof(Cell));
  memcpy(object->cells.items + first, pieces, added * sizeof(Cell));
  object->cells.count = count - (last - first) + added;
}

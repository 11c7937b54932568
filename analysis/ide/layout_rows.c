/* Flattens a type into rows, and finds its padding. */
#include "analysis/ide/layout.h"

#include "analysis/source/wording.h"

enum { POINTER_BITS = 64, NESTED_ROW_LIMIT = 4096 };

typedef struct {
  Arena *arena;
  Layout *layout;
} Flattener;

/* Where the members of one record go. */
typedef struct {
  int64_t begin, bit_size;
  int64_t instances; /* more than one inside an array */
  uint32_t depth;
  Hash key;
  bool is_base;
} Frame;

static bool is_record(const Type *type) {
  return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

static int64_t bits_of(const Type *type) {
  return type->size < 0 || type->size > INT64_MAX / 16 ? UNKNOWN : type->size * 8;
}

static bool is_empty(const Type *type) {
  EACH (member, type->members)
    if (!member.is_base || member.is_virtual_base || !is_empty(member.type))
      return false;
  return type->size == 1 && is_record(type);
}

static bool has_vtable(const Type *type) {
  EACH (member, type->members)
    if (member.is_virtual_base || (member.is_base && has_vtable(member.type)))
      return true;
  return type->has_virtual_functions;
}

static bool has_own_vtable(const Type *type) {
  EACH (member, type->members)
    if (member.is_base && member.bit_offset == 0 && has_vtable(member.type))
      return false;
  return has_vtable(type);
}

static void add_row(Flattener *flattener, Frame frame, LayoutRow row) {
  row.depth = frame.depth;
  row.name = row.name ? row.name : "";
  if (row.bit_offset != UNKNOWN)
    row.bit_offset += frame.begin;
  PUSH(flattener->arena, flattener->layout->rows, row);
}

/* The bits that finish a byte get a row of their own. */
static void add_padding(Flattener *flattener, Frame frame, int64_t begin, int64_t end, Hash after) {
  while (begin < end) {
    int64_t byte_end = (begin + 7) / 8 * 8;
    int64_t stop = begin < byte_end && byte_end < end ? byte_end : end;
    Hash key = hash_combine(after, begin % 8 ? 1 : 2);
    add_row(flattener, frame,
            (LayoutRow){.kind = ROW_PADDING,
                        .label = "(padding)",
                        .bit_offset = begin,
                        .bit_size = stop - begin,
                        .key = key});
    flattener->layout->padding_bits += (stop - begin) * frame.instances;
    begin = stop;
  }
}

static int by_offset(const void *a, const void *b) {
  const Member *first = *(const Member *const *)a, *second = *(const Member *const *)b;
  return first->bit_offset != second->bit_offset
             ? ORDER((uint64_t)first->bit_offset, (uint64_t)second->bit_offset)
             : ORDER(first, second);
}

static const char *member_label(Arena *arena, const Member *member) {
  if (member->is_base)
    return arena_printf(arena, "%s (%sbase)", member->type_name, member->is_virtual_base ? "virtual " : "");
  if (!*member->name && is_record(member->type))
    return member->type->kind == TYPE_UNION ? "union" : "struct";
  const char *text = declarator_text(arena, member->type_name, member->name);
  return member->bit_width ? arena_printf(arena, "%s : %u", text, member->bit_width) : text;
}

static void add_members(Flattener *flattener, const Type *type, Frame frame);

/* What lies inside the last row. A library's types, such as float3, stay closed. */
static void add_inside(Flattener *flattener, Frame outer) {
  LayoutRow row = LAST(flattener->layout->rows);
  const Type *inner = type_innermost(row.type);
  if (!is_record(inner) || !inner->span.path || inner->size <= 0 || row.bit_offset == UNKNOWN ||
      row.bit_size <= 0 || flattener->layout->rows.count > NESTED_ROW_LIMIT)
    return;
  bool is_array = inner != row.type;
  int64_t elements = LAST(flattener->layout->rows).elements = is_array ? row.type->size / inner->size : 0;
  add_members(flattener, inner,
              (Frame){.begin = row.bit_offset,
                      .bit_size = is_array ? bits_of(inner) : row.bit_size,
                      .instances = outer.instances * (is_array ? elements : 1),
                      .depth = outer.depth + 1,
                      .key = row.key,
                      .is_base = row.kind == ROW_BASE});
}

/* A base ends where the next member starts, which may be inside its tail padding. */
static int64_t member_bits(const Member *member, const Member *next, Frame frame) {
  int64_t bits = member->bit_width ? member->bit_width : bits_of(member->type);
  if (!member->is_base || bits == UNKNOWN || member->bit_offset == UNKNOWN)
    return member->type->kind == TYPE_ARRAY && member->type->count == UNKNOWN ? 0 : bits;
  int64_t room =
      (next && next->bit_offset != UNKNOWN ? next->bit_offset : frame.bit_size) - member->bit_offset;
  return is_empty(member->type) ? 0 : room >= 0 && room < bits ? room : bits;
}

static void add_members(Flattener *flattener, const Type *type, Frame frame) {
  Arena *arena = flattener->arena;
  LIST(const Member *) members = {0};
  EACH_REF (member, type->members)
    if (!(frame.is_base && member->is_virtual_base)) /* the whole object decides where those lie */
      PUSH(arena, members, member);
  SORT(members, by_offset);

  int64_t filled = 0;
  bool is_exact = frame.bit_size != UNKNOWN;
  Hash previous = hash_combine(frame.key, 0);
  if (has_own_vtable(type)) {
    filled = POINTER_BITS;
    add_row(
        flattener, frame,
        (LayoutRow){.kind = ROW_VTABLE, .label = "(vtable pointer)", .bit_size = filled, .key = previous});
  }
  for (uint32_t i = 0; i < members.count; i++) {
    const Member *member = members.items[i];
    int64_t bits = member_bits(member, i + 1 < members.count ? members.items[i + 1] : NULL, frame);
    is_exact &= member->bit_offset != UNKNOWN && bits != UNKNOWN;
    if (is_exact)
      add_padding(flattener, frame, filled, member->bit_offset, previous);
    previous = *member->name     ? hash_combine(frame.key, hash_string(member->name))
               : member->is_base ? hash_combine(frame.key, hash_string(member->type_name))
                                 : hash_combine(previous, 3);
    add_row(flattener, frame,
            (LayoutRow){.kind = member->is_base ? ROW_BASE : ROW_MEMBER,
                        .name = member->name,
                        .label = member_label(arena, member),
                        .bit_offset = member->bit_offset,
                        .bit_size = bits,
                        .type = member->type,
                        .span = member->span,
                        .key = previous});
    Frame holder = frame;
    holder.instances *= type->kind != TYPE_UNION; /* another alternative may use those bytes */
    add_inside(flattener, holder);
    if (is_exact && member->bit_offset + bits > filled)
      filled = member->bit_offset + bits;
  }
  if (is_exact)
    add_padding(flattener, frame, filled, frame.bit_size, previous);
}

Layout layout_flatten(Arena *arena, const Type *type) {
  Layout layout = {.type = type, .sides = type->sides};
  Flattener flattener = {arena, &layout};
  Frame frame = {.bit_size = bits_of(type), .instances = 1};
  if (is_record(type)) {
    add_members(&flattener, type, frame);
  } else {
    add_row(&flattener, frame,
            (LayoutRow){.kind = ROW_MEMBER, .label = type->name, .bit_size = frame.bit_size, .type = type});
    add_inside(&flattener, frame);
  }
  return layout;
}

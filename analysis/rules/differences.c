#include "analysis/rules/differences.h"

#include "base/strings.h"

/* Nameless members are matched in their order. */
static const Member *counterpart(const Type *holder, const Member *member, const Type *other) {
  int rank = 0;
  EACH_REF (earlier, holder->members)
    rank += earlier < member && string_equal(earlier->name, member->name);
  EACH_REF (candidate, other->members)
    if (string_equal(candidate->name, member->name) && rank-- == 0)
      return candidate;
  return NULL;
}

static bool are_own_records(const Type *one, const Type *other) {
  return one->span.path && other->span.path;
}

static bool hold_other_values(const Type *one, const Type *other) {
  const Type *a = type_innermost(one), *b = type_innermost(other);
  bool are_numbers = type_is_number(a) && type_is_number(b);
  return (are_numbers && (a->kind != b->kind || a->size != b->size)) ||
         (one->size != other->size && (one->kind == TYPE_ARRAY || !are_own_records(a, b)));
}

static const Member *first_extra(const Type *holder, const Type *other) {
  EACH_REF (member, holder->members)
    if (!counterpart(holder, member, other))
      return member;
  return NULL;
}

static const char *member_path(Arena *arena, const char *prefix, const Member *member) {
  return *prefix ? arena_printf(arena, "%s%s%s", prefix, *member->name ? "." : "", member->name)
                 : member->name;
}

static bool compare_members(Arena *arena, const Type *one, const Type *other, const char *prefix,
                            int64_t base, Difference *difference) {
  EACH_REF (member, one->members) {
    const Member *twin = counterpart(one, member, other);
    if (!twin || member->bit_offset == UNKNOWN || twin->bit_offset == UNKNOWN)
      continue;
    const char *path = member_path(arena, prefix, member);
    const Type *inner = type_innermost(member->type), *other_inner = type_innermost(twin->type);
    bool is_moved = member->bit_offset != twin->bit_offset || member->bit_width != twin->bit_width;
    if (!is_moved && are_own_records(inner, other_inner) &&
        compare_members(arena, inner, other_inner, path, base + member->bit_offset / 8, difference))
      return true;
    /* A union's member that is only there to give it a size may be spelled in any way. */
    bool is_overlay =
        one->kind == TYPE_UNION && one->size == other->size && member->type->size != twin->type->size;
    if (is_moved || (!is_overlay && hold_other_values(member->type, twin->type))) {
      *difference =
          (Difference){*path ? path : member->type_name, member, twin, base + member->bit_offset / 8,
                       base + twin->bit_offset / 8,      one,    other};
      return true;
    }
  }
  return false;
}

bool find_difference(Arena *arena, const Type *one, const Type *other, Difference *difference) {
  if (one == other || one->size == UNKNOWN || other->size == UNKNOWN)
    return false;
  if (compare_members(arena, one, other, "", 0, difference))
    return true;
  if (one->size == other->size)
    return false;
  *difference = (Difference){.path = "",
                             .one = first_extra(one, other),
                             .other = first_extra(other, one),
                             .one_holder = one,
                             .other_holder = other};
  return true;
}

const Member *long_double_in(const Type *type) {
  /* In a union it is most often there for its alignment. */
  if (type->kind == TYPE_STRUCT && type->span.path)
    EACH_REF (member, type->members) {
      const Type *inner = type_innermost(member->type);
      const Member *found = inner->kind == TYPE_LONG_DOUBLE ? member : long_double_in(inner);
      if (found)
        return found;
    }
  return NULL;
}

const Member *overruled_alignment_in(const Type *type) {
  if (type->span.path && type->size != UNKNOWN)
    EACH_REF (member, type->members) {
      int64_t asked = member->asked_alignment;
      const Member *found = asked && (member->bit_offset / 8 % asked || type->size % asked)
                                ? member
                                : overruled_alignment_in(type_innermost(member->type));
      if (found)
        return found;
    }
  return NULL;
}

/* Microsoft gives a run of bit-fields of one size whole units of that size; the device packs across them. */
static bool shares_unit(const Member *before, const Member *member) {
  int64_t unit = before->type->size * 8, own_unit = member->type->size * 8;
  if (unit <= 0 || own_unit <= 0 || (before->bit_width && member->bit_width && unit == own_unit))
    return false;
  return (member->bit_width && member->bit_offset % own_unit) ||
         (before->bit_width && member->bit_offset / unit == before->bit_offset / unit);
}

const char *microsoft_hazard_in(Arena *arena, const Type *type) {
  int empty_bases = 0;
  if (!type->span.path)
    return NULL;
  if (type->has_virtual_functions)
    return arena_printf(arena, "'%s' has virtual functions", type->name);
  EACH_REF (member, type->members) {
    const Type *inner = type_innermost(member->type);
    empty_bases += member->is_base && !inner->members.count;
    const char *hazard =
        member->is_virtual_base              ? "a virtual base"
        : inner->kind == TYPE_MEMBER_POINTER ? "a pointer to a member"
        : empty_bases > 1                    ? "more than one empty base"
        : type->kind == TYPE_STRUCT && member > type->members.items && shares_unit(member - 1, member)
            ? "bit-fields beside members of another size"
            : NULL;
    hazard =
        hazard ? arena_printf(arena, "'%s' has %s", type->name, hazard) : microsoft_hazard_in(arena, inner);
    if (hazard)
      return hazard;
  }
  return NULL;
}

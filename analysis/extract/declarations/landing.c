#include "analysis/extract/declarations/landing.h"

#include "analysis/extract/declarations/values.h"

/* What is left of an alignment after a step of so many bytes. */
static uint32_t after_step(uint32_t alignment, int64_t bytes) {
  uint32_t lowest_bit = (uint32_t)bytes & -(uint32_t)bytes;
  return lowest_bit && lowest_bit < alignment ? lowest_bit : alignment;
}

void course_decay(Course *course, CXType array) {
  course->landing.is_indirect = true;
  course->array_count = course->is_row || course->landing.needed_alignment ? 0 : clang_getArraySize(array);
  course->is_row = false;
}

void course_cast(Course *course, CXType from, CXType to) {
  CXType before = type_target(from), after = type_target(to);
  if (clang_equalTypes(clang_getUnqualifiedType(before), clang_getUnqualifiedType(after)))
    return;
  int64_t alignment = type_alignment(after);
  course->landing.needed_alignment = alignment > 0 ? (uint32_t)alignment : 1;
  course->array_count = 0;
}

void course_advance(Course *course, Tree *tree, const Node *index, CXType element, int sign) {
  enum { LARGEST_STEP = INT32_MAX };
  int64_t steps = 0, size = type_size(element);
  bool is_constant = cursor_integer(index->cursor, &steps) && size != UNKNOWN && size < LARGEST_STEP &&
                     steps > -LARGEST_STEP && steps < LARGEST_STEP && llabs(course->offset) < LARGEST_STEP;
  steps *= is_constant ? sign : 0;
  /* A member array of one element is the old way to write an open-ended one. */
  bool is_open_ended = course->array_count == 1 && course->landing.member.path;
  if (is_constant && course->array_count > 0 && !is_open_ended &&
      (steps < 0 || steps >= course->array_count)) {
    course->landing.bound = course->array_count;
    course->landing.index = steps;
  }
  course->array_count = 0;
  course->is_row = true;
  course->is_vague |= !is_constant;
  course->offset += steps * size;
  course->landing.skew += (uint32_t)(steps * size);
  course->stride =
      is_constant ? course->stride : after_step(course->stride ? course->stride : 1U << 31, size);
  course->landing.is_divergent |= !is_constant && depends_on_thread(tree, index);
}

void course_member(Course *course, Tree *tree, CXCursor field) {
  Landing *landing = &course->landing;
  int64_t offset = clang_Cursor_getOffsetOfField(field) / 8;
  course->offset += offset;
  course->is_row = false;
  if (landing->needed_alignment)
    return;
  landing->promised_alignment =
      after_step(after_step(landing->promised_alignment, course->stride), landing->skew + offset);
  /* A struct promises its members what their own declarations ask for. */
  int64_t holder = type_alignment(clang_getCursorType(clang_getCursorSemanticParent(field)));
  uint32_t inherited = holder > 0 ? after_step((uint32_t)holder, offset) : 0;
  if (landing->promised_alignment && inherited > landing->promised_alignment)
    landing->promised_alignment = inherited;
  landing->skew = course->stride = 0;
  landing->member = locate_name(&tree->pass->locator, field, "(");
}

Landing course_end(const Course *course, const Variable *variable, bool is_dereferenced) {
  Landing landing = course->landing;
  landing.skew = course->is_vague ? 0 : landing.skew;
  int64_t size = variable->type->size, step = type_innermost(variable->type)->size;
  if (!is_dereferenced && landing.index == landing.bound) {
    landing.bound = 0; /* one past the end is a valid address */
  } else if (!landing.bound && is_dereferenced && !course->is_vague && size > 0 && step > 0 &&
             (course->offset < 0 || course->offset >= size)) {
    landing.bound = size / step;
    landing.index = course->offset / step;
  }
  return landing;
}

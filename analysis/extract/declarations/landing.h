/* Keeps track of where in a variable an expression lands, step by step as accesses.c climbs it. */
#pragma once
#include "analysis/extract/declarations/tree.h"

typedef struct {
  Landing landing;
  int64_t offset;      /* the constant part, from the start of the variable */
  int64_t array_count; /* of an array that has just become a pointer; else 0 */
  uint32_t stride;     /* of the last subscript, in case a member of that element follows */
  bool is_vague;       /* a part of the offset is decided at run time */
  bool is_row;         /* an element of an array, from which code may run on into the next */
} Course;

void course_decay(Course *course, CXType array);
void course_cast(Course *course, CXType from, CXType to); /* both are pointers */
/* `index` is added to a pointer, or subtracted with a `sign` of -1. */
void course_advance(Course *course, Tree *tree, const Node *index, CXType element, int sign);
void course_member(Course *course, Tree *tree, CXCursor field);
Landing course_end(const Course *course, const Variable *variable, bool is_dereferenced);

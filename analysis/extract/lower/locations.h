/* Names, members and elements: the expressions that stand for an object. */
#pragma once
#include "analysis/extract/lower/builder.h"

Location location_of_name(Builder *builder, Syntax *name);
Location location_of_variable(Builder *builder, CXCursor declaration, CXType type);
Location location_of_member(Builder *builder, Syntax *member);
Location location_of_element(Builder *builder, Syntax *subscript);
Location location_of_this(Builder *builder);
/* The object of a member access: `s` in s.x, `*p` in p->x, or `*this`. */
Location location_of_object(Builder *builder, Syntax *member);

/* False unless it is a built-in such as threadIdx.x. */
bool lower_thread_figure(Builder *builder, Syntax *member, Result *figure);
/* False unless clang folds it to a number. */
bool lower_folded(Builder *builder, Syntax *expression, Result *value);

/* Code whose effects are not known: inline assembly, and statements in which clang found an error. */
#pragma once
#include "analysis/extract/lower/builder.h"

/* The error in that stretch of the routine's file, but for those within `statement`'s own blocks; or NULL. */
const Problem *problem_between(Builder *builder, uint32_t begin, uint32_t end, Syntax *statement);
bool has_syntax_error(Builder *builder, Span text);
/* Anything may happen to the variables that the text around the error names. */
void lower_around_error(Builder *builder, const Problem *problem);
void lower_unread_parameters(Builder *builder); /* in place of a whole body */
void lower_assembly(Builder *builder, Syntax *statement);

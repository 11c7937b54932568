/* The shape of source text around a known place, from its tokens alone. */
#pragma once
#include "analysis/facts/common.h"
#include "analysis/source/directives.h"
#include "analysis/source/sources.h"

Span span_of_token(Path path, Token token);
Tokens span_tokens(Arena *arena, Sources *sources, Span span);
const Token *find_token(Tokens tokens, const char *text); /* the first, or NULL */
int bracket_step(Token token);                            /* 1 for ( [ {, -1 for ) ] }, else 0 */
/* From `offset` to the first of `stops` that stands outside brackets, or to a bracket that closes an outer
 * one. That last token is included. Empty if the text ends first. */
Tokens tokens_until(Arena *arena, const Text *text, uint32_t offset, const char *stops);
/* The arguments between the ( that follows `offset` and its ). Empty if there is none. */
Spans arguments_after(Arena *arena, Sources *sources, Path path, uint32_t offset);
/* Where a declaration starts, with the specifiers that macros put before it on its line. */
uint32_t statement_start(Sources *sources, Declaration declaration);
/* A variable's whole declaration, through its semicolon. Empty if it holds a directive or a macro makes it.
 */
Tokens variable_statement(Arena *arena, Sources *sources, Declaration declaration);
/* Whether an #if decides that place, other than an include guard or a test for the CUDA compiler. */
bool is_conditional_at(Arena *arena, const Text *text, uint32_t offset);
const char *indentation_at(Arena *arena, const Text *text, uint32_t offset);
const char *with_line_breaks_of(Arena *arena, const Text *text, const char *lines);

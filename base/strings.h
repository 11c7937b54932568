/* Small questions about C strings. */
#pragma once
#include "base/list.h"

#include <string.h>

bool string_equal(const char *a, const char *b); /* NULL equals only NULL */
bool equal_in_any_case(const char *a, const char *b);
char *fold_case(Arena *arena, const char *string); /* equal for strings that are equal in any case */
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
const char *after_prefix(const char *string, const char *prefix); /* NULL if it does not start so */
bool is_word_in(const char *word, const char *words);             /* `words` is space-separated */

bool strings_contain(Strings strings, const char *string);
void strings_add(Arena *arena, Strings *strings, const char *string); /* unless it is there; not copied */
int strings_compare(const void *a, const void *b);                    /* for SORT */
Strings strings_split(Arena *arena, const char *string, const char *separators); /* no empty parts */
char *strings_join(Arena *arena, Strings strings, const char *separator);

/* The candidate that `word` may be a misspelling of, or NULL. */
const char *nearest_word(const char *word, Strings candidates);

char *upper_case(Arena *arena, const char *string); /* of its ASCII letters */
char *trimmed(Arena *arena, const char *string);    /* with no white space at either end */
char *replace_all(Arena *arena, const char *string, const char *part, const char *replacement);

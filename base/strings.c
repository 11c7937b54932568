#include "base/strings.h"

#include "base/buffer.h"

#include <ctype.h>
#include <utf8proc.h>

bool string_equal(const char *a, const char *b) {
  return a == b || (a && b && strcmp(a, b) == 0);
}

char *fold_case(Arena *arena, const char *string) {
  char *lower = arena_strdup(arena, string), *at = lower;
  for (; *at && isascii((unsigned char)*at); at++)
    *at = (char)tolower(*at);
  if (!*at)
    return lower;
  utf8proc_uint8_t *folded = NULL;
  utf8proc_map((const utf8proc_uint8_t *)string, 0, &folded, UTF8PROC_NULLTERM | UTF8PROC_CASEFOLD);
  lower = folded ? arena_strdup(arena, (const char *)folded) : lower;
  free(folded);
  return lower;
}

bool equal_in_any_case(const char *a, const char *b) {
  Arena scratch = {0};
  bool is_equal = string_equal(fold_case(&scratch, a), fold_case(&scratch, b));
  arena_release(&scratch);
  return is_equal;
}

bool starts_with(const char *string, const char *prefix) {
  return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix) {
  size_t length = strlen(string), tail = strlen(suffix);
  return length >= tail && memcmp(string + length - tail, suffix, tail) == 0;
}

const char *after_prefix(const char *string, const char *prefix) {
  return starts_with(string, prefix) ? string + strlen(prefix) : NULL;
}

bool is_word_in(const char *word, const char *words) {
  size_t length = strlen(word);
  for (const char *at = words; length && (at = strstr(at, word)); at++)
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
      return true;
  return false;
}

bool strings_contain(Strings strings, const char *string) {
  EACH (other, strings)
    if (string_equal(other, string))
      return true;
  return false;
}

void strings_add(Arena *arena, Strings *strings, const char *string) {
  if (!strings_contain(*strings, string))
    PUSH(arena, *strings, string);
}

int strings_compare(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Strings strings_split(Arena *arena, const char *string, const char *separators) {
  Strings parts = {0};
  for (string += strspn(string, separators); *string; string += strspn(string, separators)) {
    size_t length = strcspn(string, separators);
    PUSH(arena, parts, arena_strndup(arena, string, length));
    string += length;
  }
  return parts;
}

char *strings_join(Arena *arena, Strings strings, const char *separator) {
  Buffer joined = {0};
  for (uint32_t i = 0; i < strings.count; i++)
    buffer_printf(&joined, "%s%s", i ? separator : "", strings.items[i]);
  return buffer_finish(&joined, arena);
}

static size_t edit_distance(const char *a, const char *b) {
  size_t width = strlen(b);
  size_t *row = checked_calloc((width + 1) * sizeof *row);
  for (size_t j = 0; j <= width; j++)
    row[j] = j;
  for (; *a; a++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= width; j++) {
      size_t replaced = diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
      size_t shifted = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
      diagonal = row[j];
      row[j] = replaced < shifted ? replaced : shifted;
    }
  }
  size_t distance = row[width];
  free(row);
  return distance;
}

const char *nearest_word(const char *word, Strings candidates) {
  const char *nearest = NULL;
  size_t least = strlen(word) / 3 + 2;
  EACH (candidate, candidates) {
    size_t distance = edit_distance(word, candidate);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

char *upper_case(Arena *arena, const char *string) {
  char *copy = arena_strdup(arena, string);
  for (char *at = copy; *at; at++)
    *at = (char)toupper((unsigned char)*at);
  return copy;
}

char *trimmed(Arena *arena, const char *string) {
  string += strspn(string, " \t\r\n");
  size_t length = strlen(string);
  while (length && strchr(" \t\r\n", string[length - 1]))
    length--;
  return arena_strndup(arena, string, length);
}

char *replace_all(Arena *arena, const char *string, const char *part, const char *replacement) {
  Buffer result = {0};
  for (const char *found; *part && (found = strstr(string, part)); string = found + strlen(part)) {
    buffer_append(&result, string, (size_t)(found - string));
    buffer_puts(&result, replacement);
  }
  buffer_puts(&result, string);
  return buffer_finish(&result, arena);
}

#include <ctype.h>
#include <fnmatch.h>
#include <stdbool.h>
#include <string.h>

void *memmem(const void *bytes, size_t length, const void *part, size_t part_length) {
  for (const char *at = bytes; length >= part_length; at++, length--)
    if (!part_length || (*at == *(const char *)part && memcmp(at, part, part_length) == 0))
      return (void *)at;
  return NULL;
}

void *memrchr(const void *bytes, int byte, size_t length) {
  while (length--)
    if (((const unsigned char *)bytes)[length] == (unsigned char)byte)
      return (char *)bytes + length;
  return NULL;
}

char *strcasestr(const char *string, const char *part) {
  for (size_t length = strlen(part); strncasecmp(string, part, length) != 0; string++)
    if (!*string)
      return NULL;
  return (char *)string;
}

static int folded(char letter, int flags) {
  return flags & FNM_CASEFOLD ? tolower((unsigned char)letter) : (unsigned char)letter;
}

/* The end of the pattern's first item if that matches the letter, else NULL. */
static const char *past_match(const char *pattern, int letter, int flags) {
  bool is_negated = *pattern == '[' && (pattern[1] == '!' || pattern[1] == '^');
  const char *first = pattern + 1 + is_negated,
             *end = *pattern == '[' && *first ? strchr(first + 1, ']') : NULL;
  if (!end) {
    bool is_escape = *pattern == '\\' && pattern[1];
    return *pattern == '?' || folded(pattern[is_escape], flags) == letter ? pattern + 1 + is_escape : NULL;
  }
  bool is_listed = false;
  for (const char *low = first, *high; low < end; low = high + 1) {
    high = low[1] == '-' && low + 2 < end ? low + 2 : low;
    is_listed |= folded(*low, flags) <= letter && letter <= folded(*high, flags);
  }
  return is_listed != is_negated ? end + 1 : NULL;
}

int fnmatch(const char *pattern, const char *name, int flags) {
  const char *after_star = NULL, *starred = NULL, *next;
  while (*name) {
    if (*pattern == '*') {
      after_star = ++pattern;
      starred = name;
    } else if (*pattern && (next = past_match(pattern, folded(*name, flags), flags))) {
      pattern = next;
      name++;
    } else if (after_star) {
      pattern = after_star;
      name = ++starred;
    } else {
      return FNM_NOMATCH;
    }
  }
  return pattern[strspn(pattern, "*")] ? FNM_NOMATCH : 0;
}

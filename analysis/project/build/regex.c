#include "analysis/project/build/regex.h"

#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { MOST_STEPS = 100000, GROUPS = 10 };

RegexMatch regex_search(BuildReader *reader, const char *pattern, const char *text, size_t from) {
  RegexMatch match = {0};
  int error;
  size_t error_offset, length = strlen(text);
  if (from > length || !reader_spend(reader, 1024 + length))
    return match;
  pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                   PCRE2_DOTALL | PCRE2_DOLLAR_ENDONLY, &error, &error_offset, NULL);
  pcre2_match_data *data = pcre2_match_data_create(GROUPS, NULL);
  pcre2_match_context *context = pcre2_match_context_create(NULL);
  pcre2_set_match_limit(context, MOST_STEPS);
  int count = code ? pcre2_match(code, (PCRE2_SPTR)text, length, from, 0, data, context) : -1;
  const size_t *places = pcre2_get_ovector_pointer(data);
  for (int group = 0; group < (count ? count : GROUPS); group++, places += 2) {
    bool is_set = places[0] != PCRE2_UNSET && places[0] <= places[1];
    PUSH(reader->arena, match.groups,
         is_set ? arena_strndup(reader->arena, text + places[0], places[1] - places[0]) : "");
    if (!group)
      match = (RegexMatch){match.groups, is_set ? places[0] : places[1], places[1]};
  }
  if (count == PCRE2_ERROR_MATCHLIMIT)
    reader_spend(reader, (size_t)MOST_STEPS * 8);
  pcre2_match_context_free(context);
  pcre2_match_data_free(data);
  pcre2_code_free(code);
  return match;
}

Strings regex_find_all(BuildReader *reader, const char *pattern, const char *text) {
  Strings found = {0};
  for (RegexMatch match = regex_search(reader, pattern, text, 0); match.groups.count;
       match = regex_search(reader, pattern, text, match.end + (match.begin == match.end)))
    PUSH(reader->arena, found, match.groups.items[0]);
  return found;
}

const char *regex_replace(BuildReader *reader, const char *pattern, const char *replacement,
                          const char *text) {
  Buffer result = {0};
  size_t done = 0;
  for (RegexMatch match = regex_search(reader, pattern, text, 0); match.groups.count && match.begin >= done;
       match = regex_search(reader, pattern, text, match.end + (match.begin == match.end))) {
    buffer_append(&result, text + done, match.begin - done);
    for (const char *at = replacement; *at && reader_spend(reader, strlen(match.groups.items[0])); at++) {
      bool is_escaped = *at == '\\' && at[1];
      at += is_escaped;
      if (!is_escaped || *at < '0' || *at > '9')
        buffer_putc(&result, *at);
      else if ((uint32_t)(*at - '0') < match.groups.count)
        buffer_puts(&result, match.groups.items[*at - '0']);
    }
    done = match.end;
  }
  buffer_puts(&result, text + done);
  return buffer_finish(&result, reader->arena);
}

#include "analysis/project/build/make/text.h"

#include "base/file.h"
#include "base/strings.h"

Strings make_words(Arena *arena, const char *text) {
  return strings_split(arena, text, " \t\n");
}

const char *pattern_stem(Arena *arena, const char *pattern, const char *word) {
  size_t head = strcspn(pattern, "%"), length = strlen(word);
  if (!pattern[head])
    return string_equal(pattern, word) ? "" : NULL;
  size_t fixed = strlen(pattern) - 1;
  bool matches = length >= fixed && strncmp(pattern, word, head) == 0 && ends_with(word, pattern + head + 1);
  return matches ? arena_strndup(arena, word + head, length - fixed) : NULL;
}

const char *pattern_fill(Arena *arena, const char *pattern, const char *stem) {
  size_t head = strcspn(pattern, "%");
  return pattern[head] ? arena_printf(arena, "%.*s%s%s", (int)head, pattern, stem, pattern + head + 1)
                       : pattern;
}

int text_function_arity(const char *name) {
  return is_word_in(name, "subst patsubst wordlist") ? 3
         : is_word_in(name, "findstring filter filter-out word addprefix addsuffix join")
             ? 2
             : is_word_in(name, "strip sort words firstword lastword dir notdir suffix basename wildcard "
                                "realpath abspath");
}

static bool matches_any(Arena *arena, Strings patterns, const char *word) {
  EACH (pattern, patterns)
    if (pattern_stem(arena, pattern, word))
      return true;
  return false;
}

typedef struct {
  BuildReader *reader;
  const char *folder, *name, *first, *second;
  Strings first_words;
  uint32_t count; /* of the words */
} WordFunction;

/* What the function makes of the word at `place`, from 1. */
static const char *map_word(const WordFunction *call, const char *word, int64_t place) {
  Arena *arena = call->reader->arena;
  const char *name = call->name, *stem;
  if (string_equal(name, "patsubst"))
    return (stem = pattern_stem(arena, call->first, word)) ? pattern_fill(arena, call->second, stem) : word;
  if (starts_with(name, "filter"))
    return matches_any(arena, call->first_words, word) == !ends_with(name, "out") ? word : "";
  if (starts_with(name, "add"))
    return name[3] == 'p' ? arena_printf(arena, "%s%s", call->first, word)
                          : arena_printf(arena, "%s%s", word, call->first);
  if (string_equal(name, "join"))
    return arena_printf(arena, "%s%s",
                        place <= call->first_words.count ? call->first_words.items[place - 1] : "", word);
  if (starts_with(name, "word")) {
    int64_t from = strtol(call->first, NULL, 10), to = name[4] ? strtol(call->second, NULL, 10) : from;
    return place >= from && place <= to ? word : "";
  }
  if (ends_with(name, "word"))
    return place == (*name == 'f' ? 1 : call->count) ? word : "";
  if (is_word_in(name, "strip sort") || is_untold(word))
    return word;
  if (string_equal(name, "dir"))
    return strchr(word, '/') ? arena_strndup(arena, word, (size_t)(path_name(word) - word)) : "./";
  if (is_word_in(name, "notdir suffix"))
    return *name == 'n' ? path_name(word) : path_extension(word);
  if (string_equal(name, "basename"))
    return arena_strndup(arena, word, strlen(word) - strlen(path_extension(word)));
  if (string_equal(name, "wildcard"))
    return strings_join(arena, reader_glob_as_written(call->reader, call->folder, word), " ");
  const char *path = path_join(arena, call->folder, word);
  return string_equal(name, "abspath") ? path : reader_sees(call->reader, path) ? file_resolve(path) : "";
}

const char *text_function(BuildReader *reader, const char *folder, const char *name, Strings arguments) {
  Arena *arena = reader->arena;
  const char *first = arguments.items[0], *last = LAST(arguments);
  const char *second = arguments.count > 1 ? arguments.items[1] : "";
  if (string_equal(name, "subst"))
    return reader_spend(reader, strlen(last) * (1 + strlen(second) / 8))
               ? replace_all(arena, last, first, second)
               : "";
  if (string_equal(name, "findstring"))
    return strstr(last, first) ? first : "";
  Strings words = make_words(arena, last), results = {0};
  if (string_equal(name, "words"))
    return arena_printf(arena, "%u", words.count);
  bool sorts = string_equal(name, "sort");
  if (sorts)
    SORT(words, strings_compare);
  WordFunction call = {reader, folder, name, first, second, make_words(arena, first), words.count};
  for (uint32_t i = 0; i < words.count; i++) {
    const char *result = map_word(&call, words.items[i], i + 1);
    if (!reader_spend(reader, strlen(result) + (*name == 'f' ? call.first_words.count : 0)))
      break;
    if (*result && !(sorts && i && string_equal(result, words.items[i - 1])))
      PUSH(arena, results, result);
  }
  return strings_join(arena, results, " ");
}

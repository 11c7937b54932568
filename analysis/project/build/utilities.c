#include "analysis/project/build/utilities.h"

#include "analysis/project/patterns.h"
#include "base/file.h"
#include "base/strings.h"

typedef struct {
  BuildReader *reader;
  Arena *arena;
  const char *folder, *name, *input;
  Strings arguments, operands; /* the operands are the arguments that are no options */
  Buffer *output;
} Question;

static ExitStatus status_of(bool holds) {
  return holds ? EXIT_TRUE : EXIT_FALSE;
}

static ExitStatus print(Question *asked, const char *line) {
  if (line)
    buffer_printf(asked->output, "%s\n", line);
  return status_of(line != NULL);
}

static ExitStatus untold(Question *asked) {
  print(asked, UNTOLD);
  return EXIT_UNTOLD;
}

static ExitStatus compare(const char *left, const char *sign, const char *right) {
  if (is_word_in(sign, "= == !="))
    return status_of(string_equal(left, right) == (*sign != '!'));
  int order = ORDER(strtoll(left, NULL, 10), strtoll(right, NULL, 10));
  return status_of(is_word_in(sign, order < 0 ? "-lt -le -ne" : order ? "-gt -ge -ne" : "-eq -le -ge"));
}

static ExitStatus test(Question *asked, const char *const *words, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (is_untold(words[i]) || is_word_in(words[i], "-a -o"))
      return EXIT_UNTOLD;
  if (count > 1 && count < 5 && string_equal(words[0], "!"))
    return status_of(test(asked, words + 1, count - 1) == EXIT_FALSE);
  if (count == 3)
    return compare(words[0], words[1], words[2]);
  if (count != 2)
    return count > 1 ? EXIT_UNTOLD : status_of(count && *words[0]);
  if (is_word_in(words[0], "-z -n"))
    return status_of(!*words[1] == (words[0][1] == 'z'));
  const char *path = path_join(asked->arena, asked->folder, words[1]);
  return status_of(*words[1] &&
                   (string_equal(words[0], "-d") ? folder_exists(path) : reader_sees(asked->reader, path)));
}

typedef struct {
  const char *path, *full;
  int depth;
} Found;

/* Tests that are joined by -o and by nothing, with no brackets but around a list of -o. */
static bool passes(Question *asked, uint32_t first, Found found, bool *is_understood) {
  Strings words = asked->arguments;
  bool any = false, all = true, outside = true, is_negated = false;
  for (uint32_t i = first; i < words.count; i++) {
    const char *word = words.items[i], *value = i + 1 < words.count ? words.items[i + 1] : "";
    bool is_inverted = is_negated;
    is_negated = is_word_in(word, "! -not");
    if (is_word_in(word, "-name -iname -path -type -maxdepth -mindepth")) {
      i++;
      int limit = (int)strtol(value, NULL, 10);
      bool holds = ends_with(word, "name")           ? name_fits(path_name(found.path), value)
                   : string_equal(word, "-path")     ? name_fits(found.path, value)
                   : string_equal(word, "-type")     ? folder_exists(found.full) == (*value == 'd')
                   : string_equal(word, "-maxdepth") ? found.depth <= limit
                                                     : found.depth >= limit;
      *(ends_with(word, "depth") ? &outside : &all) &= holds != is_inverted;
    } else if (is_word_in(word, "-o -or")) {
      any |= all;
      all = true;
    } else if (is_word_in(word, "( )")) {
      outside &= any || all;
      any = false;
      all = true;
    } else if (!is_negated && !is_word_in(word, "-a -and -print")) {
      *is_understood = false;
    }
  }
  return outside && (any || all);
}

static ExitStatus find(Question *asked) {
  Strings words = asked->arguments;
  uint32_t first_test = 0;
  while (first_test < words.count && !strchr("-(!", *words.items[first_test]))
    first_test++;
  bool is_understood = true;
  for (uint32_t i = 0; i < (first_test ? first_test : 1); i++) {
    const char *start = first_test ? words.items[i] : ".",
               *top = path_join(asked->arena, asked->folder, start);
    is_understood &= !is_untold(start) && project_contains(asked->reader->project, file_resolve(top));
    Strings paths = is_understood ? reader_glob(asked->reader, top, "**/*") : (Strings){0};
    if (is_understood && passes(asked, first_test, (Found){start, top, 0}, &is_understood))
      print(asked, start);
    EACH (full, paths) {
      const char *inside = path_inside(top, full);
      Found found = {arena_printf(asked->arena, "%s%s%s", start, ends_with(start, "/") ? "" : "/", inside),
                     full, (int)strings_split(asked->arena, inside, "/").count};
      if (passes(asked, first_test, found, &is_understood) && is_understood)
        print(asked, found.path);
    }
  }
  return is_understood ? EXIT_TRUE : untold(asked);
}

static ExitStatus list(Question *asked) {
  bool has_all = true;
  EACH (name, asked->operands) {
    const char *path = path_join(asked->arena, asked->folder, name);
    if (folder_exists(path) && !strings_contain(asked->arguments, "-d")) {
      Strings names = reader_glob_as_written(asked->reader, path, "*");
      print(asked, strings_join(asked->arena, names, "\n"));
    } else {
      has_all &= print(asked, reader_sees(asked->reader, path) ? name : NULL) == EXIT_TRUE;
    }
  }
  return status_of(has_all);
}

static ExitStatus filter(Question *asked, const char *first) {
  Strings lines = strings_split(asked->arena, asked->input, "\n");
  if (is_untold(asked->input))
    return untold(asked);
  if (string_equal(asked->name, "tr") && is_word_in(first, "[:upper:] A-Z [A-Z]"))
    return print(asked, fold_case(asked->arena, strings_join(asked->arena, lines, "\n")));
  if (string_equal(asked->name, "sort"))
    return print(asked, strings_join(asked->arena, lines, "\n"));
  bool drops = strings_contain(asked->arguments, "-v"), is_any = false;
  if (!string_equal(asked->name, "grep") || asked->operands.count != 1 ||
      asked->arguments.count > 1U + drops || strpbrk(first, "\\[*^$"))
    return untold(asked);
  EACH (line, lines)
    is_any |= print(asked, !strstr(line, first) == drops ? line : NULL) == EXIT_TRUE;
  return status_of(is_any);
}

static ExitStatus answer(Question *asked) {
  Arena *arena = asked->arena;
  const char *name = asked->name, *first = asked->operands.count ? asked->operands.items[0] : "";
  Strings arguments = asked->arguments;
  if (is_word_in(name, "true : false"))
    return status_of(*name != 'f');
  if (is_word_in(name, "test [ [["))
    return test(asked, arguments.items, arguments.count - (*name == '[' && arguments.count));
  if (string_equal(name, "echo"))
    return print(asked, strings_join(arena, arguments, " "));
  if (string_equal(name, "pwd"))
    return print(asked, asked->folder);
  if (string_equal(name, "uname") && (!arguments.count || is_word_in(arguments.items[0], "-s -m -p")))
    return print(asked, arguments.count && arguments.items[0][1] != 's' ? machine_name() : "Linux");
  if (is_untold(first))
    return untold(asked);
  if (string_equal(name, "which") || (string_equal(name, "command") && strings_contain(arguments, "-v")))
    return print(asked, find_program(asked->reader, first));
  if (string_equal(name, "dirname"))
    return print(asked, strchr(first, '/') ? path_folder(arena, first) : ".");
  if (string_equal(name, "basename") && arguments.count == 1)
    return print(asked, path_name(first));
  if (is_word_in(name, "realpath readlink"))
    return print(asked, file_resolve(path_join(arena, asked->folder, first)));
  if (string_equal(name, "find"))
    return find(asked);
  if (string_equal(name, "ls") && *first)
    return list(asked);
  return asked->input ? filter(asked, first) : untold(asked);
}

ExitStatus utility_answer(BuildReader *reader, const char *folder, Strings words, const char *input,
                          Buffer *output) {
  Question asked = {reader, reader->arena, folder, path_name(words.items[0]), input, .output = output};
  asked.arguments = (Strings){.items = words.items + 1, .count = words.count - 1};
  EACH (word, asked.arguments)
    if (*word != '-')
      PUSH(reader->arena, asked.operands, word);
  return answer(&asked);
}

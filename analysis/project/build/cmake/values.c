#include "analysis/project/build/cmake/values.h"

#include "analysis/project/build/cmake/conditions.h"
#include "analysis/project/build/regex.h"
#include "analysis/project/command.h"
#include "analysis/source/lexer.h"
#include "base/strings.h"

static const char *joined(Cmake *cmake, Strings arguments, uint32_t first, const char *separator) {
  return strings_join(cmake->arena, arguments_from(arguments, first), separator);
}

static const char *number_text(Cmake *cmake, int64_t number) {
  return arena_printf(cmake->arena, "%lld", (long long)number);
}

/* What is off by default may be what builds the CUDA code. */
static void set_cached(Cmake *cmake, const char *name, const char *value, bool is_forced, bool is_switch) {
  if (is_forced || !cmake_is_cached(cmake, name))
    cmake_set_in(cmake, &cmake->cache, name, value);
  if (is_switch && !cmake_is_true(cmake_get(cmake, name)))
    strings_add(cmake->arena, &cmake->reader->build.switches, arena_printf(cmake->arena, "%s=ON", name));
}

static void run_set(Cmake *cmake, Strings arguments) {
  const char *name = argument_at(arguments, 0), *type = keyword_value(arguments, "CACHE");
  Strings values = arguments_from(arguments, 1);
  values.count = keyword_index(values, "CACHE PARENT_SCOPE");
  const char *value = values.count ? strings_join(cmake->arena, values, ";") : NULL;
  if (type)
    set_cached(cmake, name, value ? value : "",
               string_equal(LAST(arguments), "FORCE") || string_equal(type, "INTERNAL"),
               string_equal(type, "BOOL"));
  else if (!strings_contain(arguments, "PARENT_SCOPE"))
    cmake_set(cmake, name, value);
  else if (cmake->scope->outer)
    cmake_set_in(cmake, cmake->scope->outer, name, value);
}

static void run_dependent_option(Cmake *cmake, Strings arguments) {
  Strings conditions = cmake_list(cmake->arena, argument_at(arguments, 3));
  bool holds = true;
  EACH (text, conditions) {
    CmakeCommands parsed = cmake_parse(cmake->arena, arena_printf(cmake->arena, "if(%s)", text), NULL);
    holds &= cmake_condition_holds(cmake, parsed.items[0].arguments, &(bool){false});
  }
  if (holds)
    set_cached(cmake, argument_at(arguments, 0), argument_at(arguments, 2), false, true);
  else
    cmake_set(cmake, argument_at(arguments, 0), argument_at(arguments, 4));
}

static uint32_t list_index(Strings list, const char *text) {
  int64_t index = strtoll(text, NULL, 10);
  index += index < 0 ? list.count : 0;
  return index < 0 || index > list.count ? list.count : (uint32_t)index;
}

static const char *transformed(Cmake *cmake, const char *element, Strings action) {
  const char *verb = argument_at(action, 0), *operand = argument_at(action, 1);
  if (is_word_in(verb, "APPEND PREPEND"))
    return arena_printf(cmake->arena, "%s%s%s", *verb == 'P' ? operand : "", element,
                        *verb == 'A' ? operand : "");
  if (string_equal(verb, "REPLACE"))
    return regex_replace(cmake->reader, operand, argument_at(action, 2), element);
  return string_equal(verb, "TOLOWER")   ? fold_case(cmake->arena, element)
         : string_equal(verb, "TOUPPER") ? upper_case(cmake->arena, element)
                                         : trimmed(cmake->arena, element);
}

static bool keeps_element(Cmake *cmake, const char *verb, Strings list, uint32_t index, Strings operands) {
  const char *element = list.items[index];
  if (string_equal(verb, "REMOVE_DUPLICATES"))
    return reader_spend(cmake->reader, index) && !strings_contain((Strings){list.items, index, 0}, element);
  if (string_equal(verb, "FILTER"))
    return !regex_search(cmake->reader, argument_at(operands, 2), element, 0).groups.count ==
           string_equal(argument_at(operands, 0), "EXCLUDE");
  if (starts_with(verb, "POP_"))
    return index != (verb[4] == 'F' ? 0 : list.count - 1);
  EACH (operand, operands)
    if (string_equal(verb, "REMOVE_AT") ? list_index(list, operand) == index
                                        : string_equal(verb, "REMOVE_ITEM") && string_equal(operand, element))
      return false;
  return true;
}

/* For the forms that leave the list as it is. NULL for the others. */
static const char *ask_list(Cmake *cmake, const char *verb, Strings list, Strings operands) {
  const char *first = argument_at(operands, 0);
  if (string_equal(verb, "LENGTH"))
    return number_text(cmake, list.count);
  if (string_equal(verb, "GET"))
    return argument_at(list, list_index(list, first));
  if (string_equal(verb, "JOIN"))
    return strings_join(cmake->arena, list, first);
  if (string_equal(verb, "SUBLIST")) {
    Strings rest = arguments_from(list, list_index(list, first));
    rest.count = *argument_at(operands, 1) == '-' ? rest.count : list_index(rest, argument_at(operands, 1));
    return strings_join(cmake->arena, rest, ";");
  }
  for (uint32_t i = 0; string_equal(verb, "FIND") && i <= list.count; i++)
    if (i == list.count || string_equal(list.items[i], first))
      return i < list.count ? number_text(cmake, i) : "-1";
  return NULL;
}

static void run_list(Cmake *cmake, Strings arguments) {
  const char *verb = argument_at(arguments, 0), *name = argument_at(arguments, 1),
             *text = cmake_text(cmake, name);
  Strings operands = arguments_from(arguments, 2), result = {0};
  if (is_word_in(verb, "APPEND PREPEND INSERT")) {
    const char *added = joined(cmake, operands, *verb == 'I', ";"),
               *joint = *text && operands.count ? ";" : "";
    cmake_set(cmake, name,
              arena_printf(cmake->arena, "%s%s%s", *verb == 'A' ? text : added, joint,
                           *verb == 'A' ? added : text));
    return;
  }
  Strings list = cmake_list(cmake->arena, text);
  const char *answer = ask_list(cmake, verb, list, operands),
             *output = keyword_value(operands, "OUTPUT_VARIABLE");
  if (answer) {
    cmake_set(cmake, LAST(arguments), is_untold(text) && *verb != 'J' ? UNTOLD : answer);
    return;
  }
  if (starts_with(verb, "POP_") && operands.count && list.count)
    cmake_set(cmake, operands.items[0], verb[4] == 'F' ? list.items[0] : LAST(list));
  if (string_equal(verb, "SORT"))
    SORT(list, strings_compare);
  for (uint32_t i = 0; i < list.count && reader_spend(cmake->reader, operands.count); i++) {
    const char *element = list.items[string_equal(verb, "REVERSE") ? list.count - 1 - i : i];
    if (keeps_element(cmake, verb, list, i, operands))
      PUSH(cmake->arena, result,
           string_equal(verb, "TRANSFORM") ? transformed(cmake, element, operands) : element);
  }
  cmake_set(cmake, output ? output : name, strings_join(cmake->arena, result, ";"));
}

static void run_regex(Cmake *cmake, Strings arguments) {
  const char *verb = argument_at(arguments, 0), *pattern = argument_at(arguments, 1);
  uint32_t output = string_equal(verb, "REPLACE") ? 3 : 2;
  const char *text = joined(cmake, arguments, output + 1, "");
  Strings groups = regex_search(cmake->reader, pattern, text, 0).groups;
  const char *untold[] = {UNTOLD, UNTOLD, UNTOLD, UNTOLD};
  groups = is_untold(text) && !groups.count ? (Strings){untold, COUNT_OF(untold), 0} : groups;
  cmake_keep_groups(cmake, groups);
  cmake_set(cmake, argument_at(arguments, output),
            output == 3 ? regex_replace(cmake->reader, pattern, argument_at(arguments, 2), text)
            : string_equal(verb, "MATCHALL") && !is_untold(text)
                ? strings_join(cmake->arena, regex_find_all(cmake->reader, pattern, text), ";")
                : argument_at(groups, 0));
}

/* string(VERB input ... output) */
static const char *ask_string(Cmake *cmake, const char *verb, const char *text, Strings operands) {
  if (is_word_in(verb, "TOLOWER TOUPPER STRIP"))
    return transformed(cmake, text, (Strings){&verb, 1, 0});
  if (is_untold(text))
    return UNTOLD;
  if (string_equal(verb, "LENGTH"))
    return number_text(cmake, (int64_t)strlen(text));
  if (string_equal(verb, "MAKE_C_IDENTIFIER"))
    return regex_replace(cmake->reader, "[^A-Za-z0-9_]", "_", text);
  if (string_equal(verb, "FIND") && !strings_contain(operands, "REVERSE"))
    return number_text(
        cmake, strstr(text, argument_at(operands, 0)) ? strstr(text, argument_at(operands, 0)) - text : -1);
  if (string_equal(verb, "COMPARE")) {
    bool is_negated = string_equal(text, "NOTEQUAL");
    const char *test = arena_printf(cmake->arena, "STR%s", text);
    return cmake_compare(argument_at(operands, 0), test, argument_at(operands, 1)) != is_negated ? "1" : "0";
  }
  if (!string_equal(verb, "SUBSTRING"))
    return UNTOLD;
  text += strnlen(text, strtoul(argument_at(operands, 0), NULL, 10));
  return arena_strndup(cmake->arena, text, strnlen(text, strtoul(argument_at(operands, 1), NULL, 10)));
}

static void run_string(Cmake *cmake, Strings arguments) {
  Arena *arena = cmake->arena;
  const char *verb = argument_at(arguments, 0), *first = argument_at(arguments, 1),
             *second = argument_at(arguments, 2);
  if (string_equal(verb, "REGEX")) {
    run_regex(cmake, arguments_from(arguments, 1));
  } else if (is_word_in(verb, "APPEND PREPEND")) {
    const char *action[] = {verb, joined(cmake, arguments, 2, "")};
    cmake_set(cmake, first, transformed(cmake, cmake_text(cmake, first), (Strings){action, 2, 0}));
  } else if (string_equal(verb, "CONCAT")) {
    cmake_set(cmake, first, joined(cmake, arguments, 2, ""));
  } else if (string_equal(verb, "JOIN")) {
    cmake_set(cmake, second, joined(cmake, arguments, 3, first));
  } else if (string_equal(verb, "REPLACE")) {
    const char *text = joined(cmake, arguments, 4, "");
    if (reader_spend(cmake->reader, strlen(text) * (1 + strlen(second) / 8)))
      cmake_set(cmake, argument_at(arguments, 3), replace_all(arena, text, first, second));
  } else if (is_word_in(verb, "TIMESTAMP JSON UUID MD5 SHA1 SHA256")) {
    cmake_set(cmake, first, UNTOLD);
  } else if (arguments.count) {
    cmake_set(cmake, string_equal(verb, "FIND") ? argument_at(arguments, 3) : LAST(arguments),
              ask_string(cmake, verb, first, arguments_from(arguments, 2)));
  }
}

/* Sums of products, with brackets. Leaves `*at` on whatever else it meets. */
static uint64_t calculate(const char **at, int level, int depth) {
  enum { DEEPEST = 32 };
  *at += strspn(*at, " ");
  if (level == 2 && **at == '(' && depth < DEEPEST) {
    ++*at;
    uint64_t inner = calculate(at, 0, depth + 1);
    *at += **at == ')';
    return inner;
  }
  if (level == 2)
    return (uint64_t)strtoll(*at, (char **)at, starts_with(*at, "0x") ? 16 : 10);
  uint64_t value = calculate(at, level + 1, depth);
  for (char sign; (sign = *(*at += strspn(*at, " "))) && strchr(level ? "*/%<" : "+-", sign);) {
    *at += starts_with(*at, "<<") ? 2 : 1;
    uint64_t other = calculate(at, level + 1, depth);
    value = sign == '+'   ? value + other
            : sign == '-' ? value - other
            : sign == '*' ? value * other
            : sign == '<' ? value << other % 64
            : (int64_t)other <= 0
                ? 0
                : (uint64_t)(sign == '/' ? (int64_t)value / (int64_t)other : (int64_t)value % (int64_t)other);
  }
  return value;
}

static void run_math(Cmake *cmake, Strings arguments) {
  const char *rest = argument_at(arguments, 2);
  uint64_t value = calculate(&rest, 0, 0);
  cmake_set(cmake, argument_at(arguments, 1), *rest ? UNTOLD : number_text(cmake, (int64_t)value));
}

static void run_parse_arguments(Cmake *cmake, Strings arguments) {
  Arena *arena = cmake->arena;
  Strings given = arguments_from(arguments, 4);
  if (string_equal(argument_at(arguments, 0), "PARSE_ARGV")) {
    given = cmake_list(arena, cmake_text(cmake, "ARGV"));
    given = arguments_from(given, list_index(given, argument_at(arguments, 1)));
    arguments = arguments_from(arguments, 2);
  }
  enum { FLAGS, SINGLES, LISTS, KINDS };
  const char *prefix = argument_at(arguments, 0),
             *unparsed = arena_printf(arena, "%s_UNPARSED_ARGUMENTS", prefix);
  Strings keywords[KINDS];
  cmake_set(cmake, unparsed, NULL);
  for (uint32_t kind = 0; kind < KINDS; kind++) {
    keywords[kind] = cmake_list(arena, argument_at(arguments, 1 + kind));
    EACH (keyword, keywords[kind])
      cmake_set(cmake, arena_printf(arena, "%s_%s", prefix, keyword), kind == FLAGS ? "FALSE" : NULL);
  }
  const char *variable = unparsed;
  uint32_t open = FLAGS;
  EACH (word, given) {
    uint32_t kind = 0;
    while (kind < KINDS && !strings_contain(keywords[kind], word))
      kind++;
    if (kind < KINDS)
      variable = arena_printf(arena, "%s_%s", prefix, word);
    if (kind == FLAGS)
      cmake_set(cmake, variable, "TRUE");
    else if (kind == KINDS)
      run_list(cmake, (Strings){(const char *[]){"APPEND", variable, word}, 3, 0});
    variable = kind == FLAGS || (kind == KINDS && open == SINGLES) ? unparsed : variable;
    open = kind < KINDS ? kind : open;
  }
}

bool run_value_command(Cmake *cmake, const char *name, Strings arguments) {
  const char *first = argument_at(arguments, 0);
  if (string_equal(name, "unset") && strings_contain(arguments, "CACHE"))
    cmake_set_in(cmake, &cmake->cache, first, NULL);
  else if (is_word_in(name, "set unset"))
    run_set(cmake, arguments);
  else if (string_equal(name, "option"))
    set_cached(cmake, first, arguments.count > 2 ? arguments.items[2] : "OFF", false, true);
  else if (string_equal(name, "cmake_dependent_option"))
    run_dependent_option(cmake, arguments);
  else if (string_equal(name, "list"))
    run_list(cmake, arguments);
  else if (string_equal(name, "string"))
    run_string(cmake, arguments);
  else if (string_equal(name, "math"))
    run_math(cmake, arguments);
  else if (string_equal(name, "cmake_parse_arguments"))
    run_parse_arguments(cmake, arguments);
  else if (string_equal(name, "separate_arguments"))
    cmake_set(
        cmake, first,
        joined(cmake,
               command_split(cmake->arena, arguments.count > 2 ? LAST(arguments) : cmake_text(cmake, first)),
               0, ";"));
  else
    return false;
  return true;
}

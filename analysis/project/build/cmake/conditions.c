#include "analysis/project/build/cmake/conditions.h"

#include "analysis/project/build/regex.h"
#include "base/file.h"
#include "base/strings.h"

typedef struct {
  Cmake *cmake;
  CmakeArguments arguments;
  uint32_t next;
  bool is_guessed;
} Condition;

static int compare_versions(const char *left, const char *right) {
  while (*left || *right) {
    int order = ORDER(strtoll(left, NULL, 10), strtoll(right, NULL, 10));
    if (order)
      return order;
    left += strcspn(left, ".");
    right += strcspn(right, ".");
    left += *left != '\0';
    right += *right != '\0';
  }
  return 0;
}

static bool is_number(const char *text) {
  char *end;
  strtod(text, &end);
  return end != text;
}

bool cmake_compare(const char *left, const char *test, const char *right) {
  int order;
  if (is_untold(left) || is_untold(right))
    order = is_untold(left) ? 1 : -1;
  else if (starts_with(test, "VERSION_"))
    order = compare_versions(left, right);
  else if (starts_with(test, "STR") || starts_with(test, "PATH_"))
    order = strcmp(left, right);
  else if (is_number(left) && is_number(right))
    order = ORDER(strtod(left, NULL), strtod(right, NULL));
  else
    return false;
  return strstr(test, order < 0 ? "LESS" : order ? "GREATER" : "EQUAL") != NULL;
}

void cmake_keep_groups(Cmake *cmake, Strings groups) {
  for (uint32_t i = 0; i < 10; i++) {
    const char *name = arena_printf(cmake->arena, "CMAKE_MATCH_%u", i);
    if (i < groups.count || cmake_get(cmake, name))
      cmake_set(cmake, name, argument_at(groups, i));
  }
}

static CmakeArgument take(Condition *condition) {
  CmakeArguments all = condition->arguments;
  CmakeArgument argument =
      condition->next < all.count ? all.items[condition->next++] : (CmakeArgument){"", ARGUMENT_QUOTED};
  condition->is_guessed |= is_untold(argument.text);
  return argument;
}

static const char *take_keyword(Condition *condition, const char *keywords) {
  const CmakeArgument *next =
      condition->next < condition->arguments.count ? &condition->arguments.items[condition->next] : NULL;
  return next && next->form == ARGUMENT_BARE && is_word_in(next->text, keywords) ? take(condition).text
                                                                                 : NULL;
}

/* A bare word stands for the variable of that name, if there is one. */
static const char *value_of(Condition *condition, CmakeArgument argument) {
  const char *value = argument.form == ARGUMENT_BARE ? cmake_get(condition->cmake, argument.text) : NULL;
  condition->is_guessed |= value && is_untold(value);
  return value ? value : argument.text;
}

static bool test_one(Condition *condition, const char *test, const char *operand) {
  Cmake *cmake = condition->cmake;
  if (string_equal(test, "DEFINED"))
    return strchr(operand, '{') ? *cmake_expand(cmake, arena_printf(cmake->arena, "$%s", operand))
                                : cmake_get(cmake, operand) != NULL;
  if (string_equal(test, "TARGET"))
    return cmake_target(cmake, operand) || starts_with(operand, "CUDA::");
  if (is_word_in(test, "EXISTS IS_DIRECTORY"))
    return path_is_absolute(operand) &&
           (*test == 'E' ? reader_sees(cmake->reader, path_join(cmake->arena, "/", operand))
                         : folder_exists(operand));
  return string_equal(test, "IS_ABSOLUTE") ? path_is_absolute(operand) : is_word_in(test, "POLICY COMMAND");
}

static bool test_two(Condition *condition, CmakeArgument left, const char *test) {
  Cmake *cmake = condition->cmake;
  const char *value = value_of(condition, left);
  CmakeArgument right = take(condition);
  if (string_equal(test, "IN_LIST"))
    return strings_contain(cmake_list(cmake->arena, cmake_text(cmake, right.text)), value);
  if (!string_equal(test, "MATCHES"))
    return cmake_compare(value, test, value_of(condition, right));
  Strings groups = regex_search(cmake->reader, right.text, value, 0).groups;
  cmake_keep_groups(cmake, groups);
  return groups.count;
}

static bool is_true_alone(Condition *condition, CmakeArgument argument) {
  const char *word = fold_case(condition->cmake->arena, argument.text);
  if (!cmake_is_true(argument.text) || is_word_in(word, "on yes true y") || is_untold(word))
    return cmake_is_true(argument.text);
  if (!word[strspn(word, "0123456789.-")])
    return strtod(word, NULL) != 0;
  const char *value = value_of(condition, argument);
  return value != argument.text && cmake_is_true(value);
}

static bool read_chain(Condition *condition);

static bool read_term(Condition *condition) {
  bool is_negated = false, holds;
  const char *test;
  while (take_keyword(condition, "NOT"))
    is_negated = !is_negated;
  if (take_keyword(condition, "(")) {
    holds = read_chain(condition);
    take_keyword(condition, ")");
  } else if ((test = take_keyword(
                  condition,
                  "DEFINED TARGET EXISTS IS_DIRECTORY IS_ABSOLUTE IS_SYMLINK POLICY COMMAND TEST"))) {
    holds = test_one(condition, test, take(condition).text);
  } else {
    CmakeArgument left = take(condition);
    test = take_keyword(
        condition, "MATCHES IN_LIST EQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL STREQUAL STRLESS STRGREATER "
                   "STRLESS_EQUAL STRGREATER_EQUAL VERSION_EQUAL VERSION_LESS VERSION_GREATER "
                   "VERSION_LESS_EQUAL VERSION_GREATER_EQUAL PATH_EQUAL IS_NEWER_THAN");
    holds = test ? test_two(condition, left, test) : is_true_alone(condition, left);
  }
  return holds != is_negated;
}

/* AND binds no tighter than OR. */
static bool read_chain(Condition *condition) {
  if (!reader_descend(condition->cmake->reader))
    return false;
  bool holds = read_term(condition);
  for (const char *joint; (joint = take_keyword(condition, "AND OR"));) {
    bool other = read_term(condition);
    holds = *joint == 'A' ? holds && other : holds || other;
  }
  reader_ascend(condition->cmake->reader);
  return holds;
}

bool cmake_condition_holds(Cmake *cmake, CmakeArguments arguments, bool *is_guessed) {
  Condition condition = {.cmake = cmake, .arguments = arguments};
  bool holds = read_chain(&condition);
  *is_guessed |= condition.is_guessed;
  return holds;
}

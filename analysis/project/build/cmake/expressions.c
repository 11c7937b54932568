#include "analysis/project/build/cmake/expressions.h"

#include "analysis/project/build/cmake/conditions.h"
#include "base/platform.h"
#include "base/strings.h"

static const char *truth(bool holds) {
  return holds ? "1" : "0";
}

/* With no arguments the expression gives the value, and otherwise whether it is among them. */
static const char *value_or_test(const char *value, Strings arguments) {
  bool is_among = false;
  EACH (argument, arguments)
    is_among |= equal_in_any_case(argument, value);
  return arguments.count ? truth(is_among) : value;
}

static const char *target_property(Generation generation, Strings arguments) {
  Cmake *cmake = generation.cmake;
  const CmakeTarget *target =
      arguments.count > 1 ? cmake_target(cmake, arguments.items[0]) : generation.target;
  const char *value =
      target && arguments.count ? property_text(cmake->arena, &target->properties, LAST(arguments)) : NULL;
  return value ? generate_text(generation, value) : "";
}

static const char *ask_the_build(Generation generation, const char *name, Strings arguments) {
  Cmake *cmake = generation.cmake;
  const char *first = argument_at(arguments, 0), *language = generation.language;
  const char *type = generation.target
                         ? property_text(cmake->arena, &generation.target->folder->properties, "BUILD_TYPE")
                         : NULL;
  if (is_word_in(name, "CONFIG CONFIGURATION"))
    return value_or_test(type ? type : "", arguments);
  if (is_word_in(name, "COMPILE_LANGUAGE LINK_LANGUAGE"))
    return value_or_test(language, arguments);
  if (ends_with(name, "_LANG_AND_ID"))
    return truth(string_equal(first, language) &&
                 strings_contain(arguments, string_equal(language, "CUDA") ? "NVIDIA"
                                            : IS_WINDOWS                   ? "MSVC"
                                                                           : "GNU"));
  if (ends_with(name, "_COMPILER_ID") || ends_with(name, "_COMPILER_VERSION"))
    return value_or_test(cmake_text(cmake, arena_printf(cmake->arena, "CMAKE_%s", name)), arguments);
  if (string_equal(name, "PLATFORM_ID"))
    return value_or_test(SYSTEM_NAME, arguments);
  if (string_equal(name, "TARGET_PROPERTY"))
    return target_property(generation, arguments);
  if (string_equal(name, "TARGET_OBJECTS"))
    return arena_printf(cmake->arena, OBJECTS_OF "%s", first);
  if (is_word_in(name, "TARGET_EXISTS TARGET_NAME_IF_EXISTS"))
    return name[7] == 'E' ? truth(cmake_target(cmake, first)) : cmake_target(cmake, first) ? first : "";
  return UNTOLD;
}

static const char *apply(Generation generation, const char *name, Strings arguments) {
  Arena *arena = generation.cmake->arena;
  const char *first = argument_at(arguments, 0), *second = argument_at(arguments, 1);
  if (is_word_in(
          name, "1 BUILD_INTERFACE BUILD_LOCAL_INTERFACE LINK_ONLY COMPILE_ONLY GENEX_EVAL REMOVE_DUPLICATES "
                "TARGET_NAME HOST_LINK DEVICE_LINK"))
    return strings_join(arena, arguments, ",");
  if (is_word_in(name, "0 INSTALL_INTERFACE"))
    return "";
  if (is_word_in(name, "BOOL NOT"))
    return truth(cmake_is_true(first) == (*name == 'B'));
  if (is_word_in(name, "AND OR"))
    return truth(*name == 'A' ? !strings_contain(arguments, "0") : strings_contain(arguments, "1"));
  if (string_equal(name, "IF"))
    return argument_at(arguments, cmake_is_true(first) ? 1 : 2);
  if (is_word_in(name, "STREQUAL EQUAL") || starts_with(name, "VERSION_"))
    return truth(cmake_compare(first, name, second));
  if (string_equal(name, "IN_LIST"))
    return truth(strings_contain(cmake_list(arena, second), first));
  if (string_equal(name, "JOIN"))
    return strings_join(arena, strings_split(arena, first, ";"),
                        strings_join(arena, arguments_from(arguments, 1), ","));
  if (string_equal(name, "LINK_LIBRARY"))
    return strings_join(arena, arguments_from(arguments, 1), ";");
  if (is_word_in(name, "LOWER_CASE UPPER_CASE"))
    return *name == 'L' ? fold_case(arena, first) : upper_case(arena, first);
  if (is_word_in(name, "COMMA SEMICOLON ANGLE-R"))
    return *name == 'C' ? "," : *name == 'S' ? ";" : ">";
  return ask_the_build(generation, name, arguments);
}

/* Up to one of `stops` that lies in no inner expression. */
static const char *generate_until(Generation generation, const char **at, const char *stops) {
  Cmake *cmake = generation.cmake;
  Buffer result = {0};
  while (**at && !strchr(stops, **at)) {
    if (!starts_with(*at, "$<") || !reader_descend(cmake->reader)) {
      buffer_putc(&result, *(*at)++);
      continue;
    }
    *at += strlen("$<");
    const char *name = generate_until(generation, at, ":>");
    Strings arguments = {0};
    while (**at && **at != '>') {
      ++*at;
      const char *argument = generate_until(generation, at, ",>");
      PUSH(cmake->arena, arguments, argument);
    }
    *at += **at == '>';
    const char *value = apply(generation, name, arguments);
    buffer_puts(&result, reader_spend(cmake->reader, strlen(value)) ? value : "");
    reader_ascend(cmake->reader);
  }
  return buffer_finish(&result, cmake->arena);
}

const char *generate_text(Generation generation, const char *text) {
  return strstr(text, "$<") ? generate_until(generation, &text, "") : text;
}

Words generate_words(Generation generation, Words entries) {
  Cmake *cmake = generation.cmake;
  Words words = {0};
  EACH (entry, entries) {
    if (!reader_spend(cmake->reader, strlen(entry.text)))
      break;
    Strings elements = cmake_list(cmake->arena, generate_text(generation, entry.text));
    EACH (element, elements)
      if (*element)
        PUSH(cmake->arena, words, (Word){element, entry.from});
  }
  return words;
}

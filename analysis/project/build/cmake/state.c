#include "analysis/project/build/cmake/state.h"

#include "base/strings.h"

typedef struct {
  const char *text; /* NULL hides an outer scope's value */
  const Trail *trail;
} Value;

static const Value *find(const Cmake *cmake, const char *name) {
  const Value *value = NULL;
  for (const CmakeScope *scope = cmake->scope; scope && !value; scope = scope->outer)
    value = map_get(&scope->variables, hash_string(name));
  return value && value->text ? value : map_get(&cmake->cache.variables, hash_string(name));
}

const char *cmake_get(Cmake *cmake, const char *name) {
  const Value *value = find(cmake, name);
  if (!value || !value->text)
    return is_untold(name) ? UNTOLD : NULL;
  cmake->trail = value->trail ? trail_extend(cmake->arena, cmake->trail, value->text,
                                             value->trail->written.from, value->trail)
                              : cmake->trail;
  return reader_spend(cmake->reader, strlen(value->text)) ? value->text : "";
}

const char *cmake_text(Cmake *cmake, const char *name) {
  const char *text = cmake_get(cmake, name);
  return text ? text : "";
}

void cmake_set_in(Cmake *cmake, CmakeScope *scope, const char *name, const char *text) {
  /* An inner scope is a copy, so it keeps what it had. */
  if (scope == cmake->scope->outer && !map_get(&cmake->scope->variables, hash_string(name))) {
    const Value *kept = find(cmake, name);
    map_put(cmake->arena, &cmake->scope->variables, hash_string(name),
            kept ? kept : NEW(cmake->arena, Value));
  }
  Value *value = NEW(cmake->arena, Value);
  *value = (Value){text, text ? trail_extend(cmake->arena, NULL, text, cmake->place, cmake->trail) : NULL};
  map_put(cmake->arena, &scope->variables, hash_string(name), value);
}

void cmake_set(Cmake *cmake, const char *name, const char *value) {
  cmake_set_in(cmake, cmake->scope, name, value);
}

bool cmake_is_cached(const Cmake *cmake, const char *name) {
  const Value *value = map_get(&cmake->cache.variables, hash_string(name));
  return value && value->text;
}

/* Up to the } that closes a reference, if `is_name`. */
static const char *expand_until(Cmake *cmake, const char **text, bool is_name) {
  Buffer result = {0};
  const char *at = *text;
  while (*at && !(is_name && *at == '}')) {
    const char *name = after_prefix(at, "${"), *outside = after_prefix(at, "$ENV{");
    name = name ? name : after_prefix(at, "$CACHE{");
    if ((name || outside) && reader_descend(cmake->reader)) {
      at = name ? name : outside;
      name = expand_until(cmake, &at, true);
      const char *value = cmake->macro_arguments ? map_get(cmake->macro_arguments, hash_string(name)) : NULL;
      value = outside ? environment_folder(name) : value ? value : cmake_get(cmake, name);
      buffer_puts(&result, value && reader_spend(cmake->reader, strlen(value)) ? value : "");
      reader_ascend(cmake->reader);
    } else if (*at == '\\' && at[1] && at[1] != ';') {
      if (at[1] != '\n')
        buffer_putc(&result, (char)(at[1] == 'n' ? '\n' : at[1] == 't' ? '\t' : at[1] == 'r' ? '\r' : at[1]));
      at += 2;
    } else {
      buffer_putc(&result, *at++);
    }
  }
  *text = at + (*at != '\0');
  return buffer_finish(&result, cmake->arena);
}

const char *cmake_expand(Cmake *cmake, const char *text) {
  return strpbrk(text, "$\\") ? expand_until(cmake, &text, false) : text;
}

Strings cmake_list(Arena *arena, const char *text) {
  Strings elements = {0};
  Buffer element = {0};
  int depth = 0;
  for (const char *at = text; *at; at++) {
    depth += (*at == '[') - (*at == ']' && depth);
    if (*at == ';' && !depth)
      PUSH(arena, elements, buffer_finish(&element, arena));
    else
      buffer_putc(&element, *(at += starts_with(at, "\\;")));
  }
  if (*text)
    PUSH(arena, elements, buffer_finish(&element, arena));
  return elements;
}

CmakeArguments cmake_expand_arguments(Cmake *cmake, CmakeArguments written) {
  CmakeArguments arguments = {0};
  EACH (argument, written) {
    const char *text =
        argument.form == ARGUMENT_BRACKETED ? argument.text : cmake_expand(cmake, argument.text);
    Strings elements =
        argument.form == ARGUMENT_BARE ? cmake_list(cmake->arena, text) : (Strings){&text, 1, 0};
    reader_spend(cmake->reader, elements.count * sizeof(CmakeArgument) * 4);
    EACH (element, elements)
      if (*element || argument.form != ARGUMENT_BARE)
        PUSH(cmake->arena, arguments, (CmakeArgument){element, argument.form});
  }
  return arguments;
}

bool cmake_is_true(const char *value) {
  static const char *const falsehoods[] = {"", "0", "off", "no", "false", "n", "ignore", "notfound"};
  for (size_t i = 0; value && strlen(value) < 9 && i < COUNT_OF(falsehoods); i++)
    if (equal_in_any_case(value, falsehoods[i]))
      return false;
  return value && !ends_with(value, "-NOTFOUND");
}

const char *argument_at(Strings arguments, uint32_t index) {
  return index < arguments.count ? arguments.items[index] : "";
}

Strings arguments_from(Strings arguments, uint32_t first) {
  return first < arguments.count ? (Strings){arguments.items + first, arguments.count - first, 0}
                                 : (Strings){0};
}

uint32_t keyword_index(Strings arguments, const char *keywords) {
  uint32_t index = 0;
  while (index < arguments.count && !is_word_in(arguments.items[index], keywords))
    index++;
  return index;
}

const char *keyword_value(Strings arguments, const char *keyword) {
  uint32_t index = keyword_index(arguments, keyword);
  return index < arguments.count ? argument_at(arguments, index + 1) : NULL;
}

Strings keyword_values(Strings arguments, const char *keyword, const char *all_keywords) {
  Strings values = arguments_from(arguments, keyword_index(arguments, keyword) + 1);
  values.count = keyword_index(values, all_keywords);
  return values;
}

CmakeTarget *cmake_target(const Cmake *cmake, const char *name) {
  return map_get(&cmake->targets_by_name, hash_string(name));
}

Properties *cmake_source_properties(Cmake *cmake, const char *path) {
  Properties *properties = map_get(&cmake->source_properties, hash_string(path));
  if (!properties)
    map_put(cmake->arena, &cmake->source_properties, hash_string(path),
            properties = NEW(cmake->arena, Properties));
  return properties;
}

Words property_words(const Properties *properties, const char *name) {
  const Words *words = map_get(properties, hash_string(name));
  return words ? *words : (Words){0};
}

const char *property_text(Arena *arena, const Properties *properties, const char *name) {
  Words words = property_words(properties, name);
  return words.count ? strings_join(arena, word_texts(arena, words), ";") : NULL;
}

void property_set(Cmake *cmake, Properties *properties, const char *name, const char *value, bool appends) {
  Words *words = map_get(properties, hash_string(name));
  if (!words || !appends)
    map_put(cmake->arena, properties, hash_string(name), words = NEW(cmake->arena, Words));
  if (value && (*value || !appends))
    PUSH(cmake->arena, *words, (Word){value, cmake->place});
}

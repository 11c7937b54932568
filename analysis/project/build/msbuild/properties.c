#include "analysis/project/build/msbuild/properties.h"

#include "base/file.h"
#include "base/strings.h"

MsbuildValue msbuild_get(const Msbuild *msbuild, const MsbuildTable *table, const char *name) {
  Hash key = hash_string(fold_case(msbuild->reader->arena, name));
  const MsbuildValue *value = NULL;
  for (; table && !value; table = table->defaults)
    value = map_get(&table->values, key);
  return value ? *value : (MsbuildValue){"", NULL};
}

void msbuild_set(Msbuild *msbuild, MsbuildTable *table, const char *name, const char *text, uint32_t line) {
  Arena *arena = msbuild->reader->arena;
  MsbuildValue *value = NEW(arena, MsbuildValue), old = msbuild_get(msbuild, table, name);
  Trail *trail = NEW(arena, Trail);
  *trail = (Trail){.written = {text, {msbuild->file, line}},
                   .before = *old.text && strstr(text, old.text) ? old.trail : NULL};
  *value = (MsbuildValue){text, trail};
  map_put(arena, &table->values, hash_string(fold_case(arena, name)), value);
}

static const char *property_named(Msbuild *msbuild, const char *name) {
  Arena *arena = msbuild->reader->arena;
  const char *value = msbuild_get(msbuild, &msbuild->properties, name).text;
  if (equal_in_any_case(name, "MSBuildThisFileDirectory"))
    return arena_printf(arena, "%s/", path_folder(arena, msbuild->file));
  return strpbrk(name, "[.(")                  ? UNTOLD
         : !*value && environment_folder(name) ? environment_folder(name)
                                               : value;
}

const char *msbuild_expand(Msbuild *msbuild, const MsbuildTable *metadata, const char *text) {
  Arena *arena = msbuild->reader->arena;
  Buffer result = {0};
  for (const char *at = text; *at; at += *at != '\0') {
    if (!strchr("$%@", *at) || at[1] != '(') {
      buffer_putc(&result, *at);
      continue;
    }
    const char *start = at++;
    for (int depth = 0; *at && (depth += (*at == '(') - (*at == ')'));)
      at++;
    const char *name = arena_strndup(arena, start + 2, (size_t)(at - start - 2));
    const char *value = *start == '$'   ? property_named(msbuild, name)
                        : *start == '%' ? msbuild_get(msbuild, metadata, name).text
                                        : UNTOLD;
    buffer_puts(&result, reader_spend(msbuild->reader, strlen(value)) ? value : "");
  }
  return buffer_finish(&result, arena);
}

typedef struct {
  Msbuild *msbuild;
  const char *at;
} Condition;

static bool accept(Condition *condition, const char *text) {
  condition->at += strspn(condition->at, " \t\n");
  bool is_there =
      strnlen(condition->at, strlen(text)) == strlen(text) &&
      equal_in_any_case(arena_strndup(condition->msbuild->reader->arena, condition->at, strlen(text)), text);
  condition->at += is_there ? strlen(text) : 0;
  return is_there;
}

static const char *read_operand(Condition *condition) {
  bool is_quoted = accept(condition, "'");
  const char *start = condition->at, *end = start;
  for (int depth = 0; *end && (depth || !strchr(is_quoted ? "'" : " =!<>)", *end)); end++)
    depth += (*end == '(' && (depth || (end > start && end[-1] == '$'))) - (*end == ')' && depth);
  condition->at = end + (is_quoted && *end);
  return msbuild_expand(condition->msbuild, NULL,
                        arena_strndup(condition->msbuild->reader->arena, start, (size_t)(end - start)));
}

static bool read_alternatives(Condition *condition);

static bool read_test(Condition *condition) {
  bool is_negated = accept(condition, "!"), holds;
  if (accept(condition, "(")) {
    holds = read_alternatives(condition);
    accept(condition, ")");
  } else if (accept(condition, "Exists") && accept(condition, "(")) {
    const char *name = read_operand(condition);
    holds = *name && file_info(file_find(condition->msbuild->folder, name)).kind != FILE_MISSING;
    accept(condition, ")");
  } else {
    const char *left = read_operand(condition);
    bool wants_less = accept(condition, "<"), wants_more = accept(condition, ">");
    bool wants_other = accept(condition, "!="),
         wants_equal = accept(condition, "==") || accept(condition, "=");
    const char *right =
        wants_less || wants_more || wants_other || wants_equal ? read_operand(condition) : NULL;
    double difference = right ? strtod(left, NULL) - strtod(right, NULL) : 0;
    holds = !right ? equal_in_any_case(left, "true")
            : equal_in_any_case(left, right)
                ? wants_equal
                : wants_other || (wants_less && difference < 0) || (wants_more && difference > 0);
  }
  return holds != is_negated;
}

static bool read_alternatives(Condition *condition) {
  if (!reader_descend(condition->msbuild->reader))
    return false;
  bool any = false;
  do {
    bool all = read_test(condition);
    while (accept(condition, "and"))
      all &= read_test(condition);
    any |= all;
  } while (accept(condition, "or"));
  reader_ascend(condition->msbuild->reader);
  return any;
}

bool msbuild_applies(Msbuild *msbuild, const XmlElement *element) {
  Condition condition = {msbuild, xml_attribute(element, "Condition")};
  return reader_spend(msbuild->reader, 256) &&
         (!condition.at || !*condition.at || read_alternatives(&condition));
}

void msbuild_assign_children(Msbuild *msbuild, MsbuildTable *table, const XmlElement *element) {
  EACH (child, element->children)
    if (msbuild_applies(msbuild, child))
      msbuild_set(msbuild, table, child->name, msbuild_expand(msbuild, table, child->text), child->line);
}

#include "analysis/project/settings.h"

#include "base/strings.h"

static const char *const severity_names[] = {"off", "hint", "warning", "error"};

const char *severity_name(Severity severity) {
  return severity_names[severity];
}

bool severity_parse(const char *name, Severity *severity) {
  for (size_t i = 0; i < COUNT_OF(severity_names); i++)
    if (string_equal(name, severity_names[i])) {
      *severity = (Severity)i;
      return true;
    }
  return false;
}

typedef struct {
  Arena *arena;
  Settings *settings;
  const char *origin;
  Strings rule_names, *warnings;
  Error *error;
} Reader;

static bool expect(Reader *reader, const cJSON *item, const char *what) {
  return fail(reader->error, "%s: \"%s\" must be %s", reader->origin, item->string, what);
}

static void warn_unknown(Reader *reader, const char *kind, const char *name, Strings known) {
  const char *nearest = nearest_word(name, known);
  const char *advice = nearest ? arena_printf(reader->arena, "; did you mean \"%s\"?", nearest) : "";
  PUSH(reader->arena, *reader->warnings,
       arena_printf(reader->arena, "%s: unknown %s \"%s\"%s", reader->origin, kind, name, advice));
}

static bool read_path(Reader *reader, const cJSON *item, const char **path) {
  if (!cJSON_IsString(item))
    return expect(reader, item, "a path, or \"none\"");
  if (*item->valuestring)
    *path = arena_strdup(reader->arena, item->valuestring);
  return true;
}

static bool read_strings(Reader *reader, const cJSON *item, Strings *strings) {
  if (!cJSON_IsArray(item))
    return expect(reader, item, "a list of strings");
  const cJSON *element;
  cJSON_ArrayForEach (element, item) {
    if (!cJSON_IsString(element))
      return expect(reader, item, "a list of strings");
    PUSH(reader->arena, *strings, arena_strdup(reader->arena, element->valuestring));
  }
  return true;
}

static bool read_choice(Reader *reader, const cJSON *item, Choice *choice) {
  const char *word = cJSON_GetStringValue(item);
  if (cJSON_IsTrue(item) || string_equal(word, "on"))
    *choice = CHOICE_ON;
  else if (cJSON_IsFalse(item) || string_equal(word, "off"))
    *choice = CHOICE_OFF;
  else
    return expect(reader, item, "\"on\", \"off\", true or false");
  return true;
}

static bool read_host_compiler(Reader *reader, const cJSON *item) {
  const char *word = cJSON_GetStringValue(item);
  if (!word || !is_word_in(word, "gnu msvc"))
    return expect(reader, item, "\"gnu\" or \"msvc\"");
  reader->settings->host_compiler = string_equal(word, "gnu") ? HOST_GNU : HOST_MSVC;
  return true;
}

static bool read_programs(Reader *reader, const cJSON *item) {
  if (!cJSON_IsObject(item))
    return expect(reader, item, "an object, as in {\"solver\": [\"src/*.cu\"]}");
  const cJSON *entry;
  cJSON_ArrayForEach (entry, item) {
    ProgramSetting program = {.name = arena_strdup(reader->arena, entry->string)};
    if (!read_strings(reader, entry, &program.patterns))
      return false;
    PUSH(reader->arena, reader->settings->programs, program);
  }
  return true;
}

static bool read_rules(Reader *reader, const cJSON *item) {
  if (!cJSON_IsObject(item))
    return expect(reader, item, "an object, as in {\"copy-size\": \"off\"}");
  const cJSON *entry;
  cJSON_ArrayForEach (entry, item) {
    RuleSetting setting = {.rule = arena_strdup(reader->arena, entry->string)};
    if (!severity_parse(cJSON_GetStringValue(entry), &setting.severity))
      return expect(reader, entry, "\"error\", \"warning\", \"hint\" or \"off\"");
    if (strings_contain(reader->rule_names, setting.rule))
      PUSH(reader->arena, reader->settings->rules, setting);
    else
      warn_unknown(reader, "rule", setting.rule, reader->rule_names);
  }
  return true;
}

static bool read_key(Reader *reader, const cJSON *item) {
  Settings *settings = reader->settings;
  const char *key = item->string;
  if (cJSON_IsNull(item) || string_equal(key, "$schema"))
    return true;
  if (string_equal(key, "compileCommands"))
    return read_path(reader, item, &settings->compile_commands);
  if (string_equal(key, "cudaPath"))
    return read_path(reader, item, &settings->cuda_path);
  if (string_equal(key, "hostCompiler"))
    return read_host_compiler(reader, item);
  if (string_equal(key, "rdc"))
    return read_choice(reader, item, &settings->rdc);
  if (string_equal(key, "companion"))
    return read_choice(reader, item, &settings->companion);
  if (string_equal(key, "include"))
    return read_strings(reader, item, &settings->include);
  if (string_equal(key, "define"))
    return read_strings(reader, item, &settings->define);
  if (string_equal(key, "exclude"))
    return read_strings(reader, item, &settings->exclude);
  if (string_equal(key, "programs"))
    return read_programs(reader, item);
  if (string_equal(key, "rules"))
    return read_rules(reader, item);
  const char *keys =
      "compileCommands cudaPath hostCompiler rdc companion include define exclude programs rules";
  warn_unknown(reader, "key", key, strings_split(reader->arena, keys, " "));
  return true;
}

bool settings_read(Arena *arena, Settings *settings, const cJSON *json, const char *origin,
                   Strings rule_names, Strings *warnings, Error *error) {
  if (!cJSON_IsObject(json))
    return fail(error, "%s: must hold a JSON object", origin);
  Reader reader = {arena, settings, origin, rule_names, warnings, error};
  const cJSON *item;
  cJSON_ArrayForEach (item, json)
    if (!read_key(&reader, item))
      return false;
  return true;
}

static void append_copies(Arena *arena, Strings *strings, Strings more) {
  EACH (string, more)
    PUSH(arena, *strings, arena_strdup(arena, string));
}

void settings_override(Arena *arena, Settings *settings, const Settings *stronger) {
  if (stronger->compile_commands)
    settings->compile_commands = arena_strdup(arena, stronger->compile_commands);
  if (stronger->cuda_path)
    settings->cuda_path = arena_strdup(arena, stronger->cuda_path);
  if (stronger->host_compiler)
    settings->host_compiler = stronger->host_compiler;
  if (stronger->rdc)
    settings->rdc = stronger->rdc;
  if (stronger->companion)
    settings->companion = stronger->companion;
  if (stronger->select.count)
    settings->select.count = 0;
  if (stronger->programs.count)
    settings->programs.count = 0;
  append_copies(arena, &settings->include, stronger->include);
  append_copies(arena, &settings->define, stronger->define);
  append_copies(arena, &settings->exclude, stronger->exclude);
  append_copies(arena, &settings->select, stronger->select);
  append_copies(arena, &settings->ignore, stronger->ignore);
  EACH (program, stronger->programs) {
    ProgramSetting copy = {.name = arena_strdup(arena, program.name)};
    append_copies(arena, &copy.patterns, program.patterns);
    PUSH(arena, settings->programs, copy);
  }
  EACH (setting, stronger->rules)
    PUSH(arena, settings->rules, (RuleSetting){arena_strdup(arena, setting.rule), setting.severity});
}

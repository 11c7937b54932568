#include "analysis/project/build/generated.h"

#include "analysis/project/build/shell.h"
#include "analysis/source/lexer.h"
#include "base/strings.h"

void read_link_script(BuildReader *reader, Path file) {
  const char *text = reader_text(reader, file);
  if (text)
    shell_run(
        (Shell){.reader = reader, .folder = path_join(reader->arena, file, "../../.."), .from = {file, 1}},
        text);
}

typedef struct {
  BuildReader *reader;
  const char *folder;
  Map globals, rules; /* a rule is a Map of its own bindings, not yet expanded */
} Ninja;

/* What a variable may stand for, the nearest first. */
typedef struct {
  const Map *edge, *rule;
} Bindings;

static const char *expand(Ninja *ninja, Bindings bindings, const char *text);

static const char *value_of(Ninja *ninja, Bindings bindings, const char *name) {
  Hash key = hash_string(name);
  const char *value = bindings.edge ? map_get(bindings.edge, key) : NULL;
  const char *unexpanded = !value && bindings.rule ? map_get(bindings.rule, key) : NULL;
  value = unexpanded ? expand(ninja, bindings, unexpanded) : value ? value : map_get(&ninja->globals, key);
  return value && reader_spend(ninja->reader, strlen(value)) ? value : "";
}

static const char *expand(Ninja *ninja, Bindings bindings, const char *text) {
  Buffer result = {0};
  if (!reader_descend(ninja->reader))
    return "";
  while (*text) {
    const char *name = *text == '$' ? text + 1 + (text[1] == '{') : text, *end = name;
    while (name != text && is_identifier_byte(*end) && *end != '$')
      end++;
    if (end > name)
      buffer_puts(&result,
                  value_of(ninja, bindings, arena_strndup(ninja->reader->arena, name, (size_t)(end - name))));
    else if (*end)
      buffer_putc(&result, *end++);
    text = end + (*end == '}' && starts_with(text, "${"));
  }
  reader_ascend(ninja->reader);
  return buffer_finish(&result, ninja->reader->arena);
}

/* The paths up to a | or the end, quoted for the shell. */
static const char *paths_in(Ninja *ninja, const char *text) {
  Arena *arena = ninja->reader->arena;
  text = replace_all(arena, arena_strndup(arena, text, strcspn(text, "|")), "$ ", "\\ ");
  return expand(ninja, (Bindings){0}, text);
}

/* build OUTPUTS: RULE INPUTS | IMPLICIT || ORDER */
static void run_edge(Ninja *ninja, const char *head, Map *edge, Provenance from) {
  Arena *arena = ninja->reader->arena;
  const char *colon = strstr(head, ": "), *name = colon ? colon + 2 : "", *inputs = name + strcspn(name, " ");
  Bindings bindings = {
      edge, map_get(&ninja->rules, hash_string(arena_strndup(arena, name, (size_t)(inputs - name))))};
  const char *first = trimmed(arena, arena_strndup(arena, inputs, strcspn(inputs, "|")));
  if (!colon || !bindings.rule || is_cuda_source(first) || is_host_source(first))
    return;
  map_put(arena, edge, hash_string("in"), paths_in(ninja, inputs));
  map_put(arena, edge, hash_string("in_newline"), paths_in(ninja, inputs));
  map_put(arena, edge, hash_string("out"),
          paths_in(ninja, arena_strndup(arena, head, (size_t)(colon - head))));
  const char *command = value_of(ninja, bindings, "command"),
             *response_file = value_of(ninja, bindings, "rspfile");
  if (*response_file)
    command = replace_all(arena, command, arena_printf(arena, "@%s", response_file),
                          value_of(ninja, bindings, "rspfile_content"));
  shell_run((Shell){.reader = ninja->reader, .folder = ninja->folder, .from = from}, command);
}

static void read_file(Ninja *ninja, const char *path) {
  Arena *arena = ninja->reader->arena;
  const char *text = reader_text(ninja->reader, path), *head = NULL, *rest;
  if (!text || !reader_descend(ninja->reader))
    return;
  Strings lines =
      strings_split(arena, arena_printf(arena, "%s\n#", replace_all(arena, text, "$\n", "")), "\n");
  Map *block = NULL;
  EACH (line, lines) {
    const char *equals = strstr(line, " ="), *value = equals ? equals + 2 + strspn(equals + 2, " ") : NULL;
    if (*line != ' ' && head)
      run_edge(ninja, head, block, (Provenance){path_intern(path), 0});
    if (*line != ' ') {
      head = after_prefix(line, "build ");
      block = head || starts_with(line, "rule ") ? NEW(arena, Map) : &ninja->globals;
    }
    if ((rest = after_prefix(line, "rule ")))
      map_put(arena, &ninja->rules, hash_string(rest), block);
    else if ((rest = after_prefix(line, "include ")) || (rest = after_prefix(line, "subninja ")))
      read_file(ninja, path_join(arena, ninja->folder, rest));
    else if (value && block && !starts_with(line, "build "))
      map_put(arena, block, hash_string(trimmed(arena, arena_strndup(arena, line, (size_t)(equals - line)))),
              head || block == &ninja->globals ? expand(ninja, (Bindings){0}, value) : value);
  }
  reader_ascend(ninja->reader);
}

void read_ninja(BuildReader *reader, Path file) {
  read_file(&(Ninja){.reader = reader, .folder = path_folder(reader->arena, file)}, file);
}

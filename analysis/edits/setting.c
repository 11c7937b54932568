#include "analysis/edits/setting.h"

#include "analysis/project/settings.h"
#include "analysis/source/lexer.h"
#include "base/buffer.h"
#include "base/strings.h"

static const char *quoted(Arena *arena, const char *value) {
  Buffer text = {0};
  buffer_putc(&text, '"');
  for (const char *at = value; *at; at++)
    buffer_printf(&text,
                  (unsigned char)*at < ' '    ? "\\u%04x"
                  : *at == '"' || *at == '\\' ? "\\%c"
                                              : "%c",
                  *at);
  buffer_putc(&text, '"');
  return buffer_finish(&text, arena);
}

/* The place of the value that the top object has for the key, or 0. */
static uint32_t find_value(Tokens tokens, const char *quoted_key) {
  int depth = 0;
  for (uint32_t i = 0; i + 3 < tokens.count; i++) {
    depth += token_is(tokens.items[i], "{") - token_is(tokens.items[i], "}");
    if (depth == 1 && token_is(tokens.items[i], quoted_key) && token_is(tokens.items[i + 1], ":"))
      return i + 2;
  }
  return 0;
}

Fix add_to_setting(Arena *arena, Sources *sources, Path root, const char *key, const char *value) {
  Fix fix = {0};
  Path path = sources->resolve(sources, path_intern(path_join(arena, root, SETTINGS_FILE)));
  const Text *text = source_find(sources, path);
  const char *item = quoted(arena, value), *member = arena_printf(arena, "\"%s\": [%s]", key, item);
  if (!text) {
    fix_insert(arena, &fix, path, 0, arena_printf(arena, "{\n  %s\n}\n", member));
    LAST(fix.edits).creates_file = true;
    return fix;
  }
  Tokens tokens = lex_code(arena, text->bytes, text_line_start(text, 0), text->length);
  if (tokens.count < 2 || !token_is(tokens.items[0], "{"))
    return fix;
  uint32_t at = find_value(tokens, quoted(arena, key));
  if (!at) {
    const char *line_break = text_line_break(text);
    fix_insert(arena, &fix, path, tokens.items[0].end,
               arena_printf(arena, "%s  %s%s", line_break, member,
                            token_is(tokens.items[1], "}") ? line_break : ","));
    return fix;
  }
  if (!token_is(tokens.items[at], "["))
    return fix;
  uint32_t last = at;
  while (last + 1 < tokens.count && !token_is(tokens.items[last + 1], "]"))
    if (token_is(tokens.items[++last], item))
      return fix;
  fix_insert(arena, &fix, path, tokens.items[last].end,
             arena_printf(arena, "%s%s", last == at ? "" : ", ", item));
  return fix;
}

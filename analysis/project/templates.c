#include "analysis/project/templates.h"

#include "analysis/project/unit.h"
#include "base/strings.h"

const char *template_product(Arena *arena, const char *path) {
  const char *product = path;
  while (has_extension(product, ".in .cmake .cmakein .meson .template"))
    product = arena_strndup(arena, product, strlen(product) - strlen(path_extension(product)));
  return product != path && is_header(product) ? product : NULL;
}

const char *template_fill(Arena *arena, const char *text) {
  Strings lines = strings_split(arena, text, "\r\n");
  EACH_REF (line, lines) {
    Strings words = strings_split(arena, *line, "# \t");
    bool is_directive = (*line)[strspn(*line, " \t")] == '#' && words.count > 1;
    const char *blank = strpbrk(*line, "@$"), *quote = strchr(*line, '"');
    bool is_open = blank && !(quote && quote < blank) &&
                   (*blank == '$' ? blank[1] == '{' : strchr(blank + 1, '@') != NULL);
    if (is_directive && string_equal(words.items[0], "cmakedefine01"))
      *line = arena_printf(arena, "#define %s 0", words.items[1]);
    else if (is_directive && is_open && starts_with(words.items[0], "if"))
      *line = "#if 0";
    else if (is_open || (is_directive && is_word_in(words.items[0], "cmakedefine mesondefine")))
      *line = "";
  }
  return strings_join(arena, lines, "\n");
}

#include "protocol/report/terminal.h"

#include <string.h>
#include <utf8proc.h>

static bool is_harmless(utf8proc_int32_t character) {
  utf8proc_category_t category = utf8proc_category(character);
  return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
         category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
}

size_t terminal_append(Buffer *output, const char *bytes, size_t length) {
  static const char tab[] = "    ";
  size_t width = 0;
  for (const char *end = bytes + length; bytes < end;) {
    utf8proc_int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)bytes, end - bytes, &character);
    if (size > 0 && is_harmless(character)) {
      buffer_append(output, bytes, (size_t)size);
      width += (size_t)utf8proc_charwidth(character);
    } else {
      buffer_puts(output, *bytes == '\t' ? tab : "\xEF\xBF\xBD");
      width += *bytes == '\t' ? strlen(tab) : 1;
    }
    bytes += size > 0 ? size : 1;
  }
  return width;
}

const char *terminal_line(Arena *arena, const char *text) {
  Buffer line = {0};
  terminal_append(&line, text, strlen(text));
  return buffer_finish(&line, arena);
}

const char *terminal_lines(Arena *arena, const char *text) {
  Buffer lines = {0};
  while (*text) {
    size_t length = strcspn(text, "\n");
    terminal_append(&lines, text, length);
    buffer_append(&lines, text + length, text[length] == '\n');
    text += length + (text[length] == '\n');
  }
  return buffer_finish(&lines, arena);
}

const char *styled(Arena *arena, bool has_colour, Style style, const char *text) {
  static const char *const codes[] = {"1", "1;31", "1;33", "1;36", "1;34", "1;32"};
  text = terminal_line(arena, text);
  return has_colour ? arena_printf(arena, "\033[%sm%s\033[0m", codes[style], text) : text;
}

const char *terminal_bar(Arena *arena, int64_t part, int64_t whole, int width) {
  Buffer bar = {0};
  for (int cell = 0; cell < width; cell++)
    buffer_puts(&bar, part > cell * whole / width ? "█" : "░");
  return buffer_finish(&bar, arena);
}

#include "analysis/source/comments.h"

#include "analysis/source/lexer.h"
#include "base/buffer.h"
#include "base/strings.h"

#include <string.h>

enum { LONGEST_HEAD_LINES = 10, LONGEST_COMMENT_LINES = 400, SHOWN_BYTES = 1200 };

static const char *trimmed_line(Arena *arena, const Text *text, uint32_t line) {
  uint32_t end = text_line_end(text, line), begin = text_line_start(text, line);
  begin += (uint32_t)strspn(text->bytes + begin, " \t");
  while (end > begin && strchr(" \t", text->bytes[end - 1]))
    end--;
  return text_slice(arena, text, begin, end > begin ? end : begin);
}

static const char *without_markers(Arena *arena, const char *line) {
  line += strspn(line, "/*!<");
  line += *line == ' ';
  size_t length = strlen(line) - (ends_with(line, "*/") ? 2 : 0);
  while (length && strchr(" *", line[length - 1]))
    length--;
  return arena_strndup(arena, line, length);
}

static const char *command_at(Arena *arena, const char *at) {
  bool is_command = *at == '\\' || *at == '@';
  return arena_strndup(arena, at + is_command,
                       is_command ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_") : 0);
}

static bool is_inline_command(const char *command) {
  return strlen(command) == 1 ||
         is_word_in(command,
                    "brief ref details note warning rst endrst cuda_math_formula end_cuda_math_formula");
}

/* Doxygen's inline commands go. */
static void add_words(Arena *arena, Buffer *text, const char *line, char ending) {
  if (text->length > SHOWN_BYTES)
    return;
  for (const char *at = line; *at; at++) {
    const char *command = at == line || at[-1] == ' ' || at[-1] == '(' ? command_at(arena, at) : "";
    if (is_inline_command(command))
      at += strlen(command) + (at[strlen(command) + 1] == ' ');
    else if (starts_with(at, "::") && (at == line || at[-1] == ' '))
      at++;
    else
      buffer_putc(text, *at);
  }
  buffer_putc(text, ending);
}

typedef struct {
  Arena *arena;
  Documentation documentation;
  Buffer text;
  const char **section; /* where the text goes; NULL in a section that is not shown */
} Reader;

static void end_section(Reader *reader) {
  const char *text = trimmed(reader->arena, buffer_finish(&reader->text, reader->arena));
  if (reader->section)
    *reader->section = text;
  reader->section = NULL;
}

static void read_line(Reader *reader, const char *line) {
  Arena *arena = reader->arena;
  Documentation *documentation = &reader->documentation;
  const char *rest = line + strspn(line, " "), *command = command_at(arena, rest);
  if (starts_with(line, "cudalens:") || string_equal(command, "ingroup"))
    return;
  if (*command && !is_inline_command(command)) {
    end_section(reader);
    rest += 1 + strlen(command);
    rest += *rest == '[' ? strcspn(rest, " ") : 0;
    rest += strspn(rest, " ");
    if (is_word_in(command, "param tparam")) {
      PUSH(arena, documentation->parameters,
           (ParameterNote){arena_strndup(arena, rest, strcspn(rest, " :")), ""});
      rest += strcspn(rest, " :");
      rest += strspn(rest, " :-");
      reader->section = &LAST(documentation->parameters).text;
    } else if (is_word_in(command, "return returns result")) {
      reader->section = &documentation->result;
    }
  }
  if (reader->section == &documentation->summary)
    add_words(arena, &reader->text, line, '\n');
  else if (*rest)
    add_words(arena, &reader->text, rest, ' ');
  else if (reader->text.length)
    end_section(reader);
}

static Strings lines_above(Arena *arena, const Text *text, uint32_t line) {
  Strings reversed = {0};
  bool is_in_head = false;
  /* A template head or a return type may stand on lines of its own. */
  for (int skipped = 0; line && skipped < LONGEST_HEAD_LINES; skipped++, line--) {
    const char *above = trimmed_line(arena, text, line - 1);
    if (!*above || *above == '#' || strstr(above, "//") || ends_with(above, "*/") || strpbrk(above, ";{}") ||
        ends_with(above, ":"))
      break;
    /* After a comma the name is one of a list, unless a template's head goes on. */
    if (ends_with(above, ",") && !is_in_head)
      break;
    is_in_head = (is_in_head || ends_with(above, ">")) && !starts_with(above, "template");
  }
  bool is_in_block = false;
  for (; line && reversed.count < LONGEST_COMMENT_LINES; line--) {
    const char *above = trimmed_line(arena, text, line - 1);
    is_in_block |= !reversed.count && ends_with(above, "*/");
    if (!is_in_block && !starts_with(above, "//"))
      break;
    PUSH(arena, reversed, above);
    if (is_in_block && strstr(above, "/*"))
      return starts_with(above, "/*") ? reversed : (Strings){0};
  }
  return reversed;
}

Documentation documentation_of(Arena *arena, Sources *sources, Span name) {
  const Text *text = source_text(sources, name.path);
  uint32_t line = text_line_of(text, name.begin);
  Strings lines = lines_above(arena, text, line);
  Lexer lexer = lexer_start(text->bytes, text_line_start(text, line), text_line_end(text, line));
  for (Token token = lexer_next(&lexer); !lines.count && token.kind != TOKEN_END; token = lexer_next(&lexer))
    if (token.kind == TOKEN_COMMENT && token.begin >= name.end)
      PUSH(arena, lines, token_text(arena, token));
  Reader reader = {.arena = arena, .documentation = {"", ""}};
  reader.section = &reader.documentation.summary;
  for (uint32_t i = lines.count; i > 0; i--)
    read_line(&reader, without_markers(arena, lines.items[i - 1]));
  end_section(&reader);
  return reader.documentation;
}

const char *documentation_text(Arena *arena, Documentation documentation) {
  Strings parts = {0};
  if (*documentation.summary)
    PUSH(arena, parts, documentation.summary);
  EACH (parameter, documentation.parameters)
    PUSH(arena, parts, arena_printf(arena, "%s: %s", parameter.name, parameter.text));
  if (*documentation.result)
    PUSH(arena, parts,
         arena_printf(arena, "%s%s",
                      starts_with(documentation.result, "Returns") ? "" : "Returns: ", documentation.result));
  return strings_join(arena, parts, "\n\n");
}

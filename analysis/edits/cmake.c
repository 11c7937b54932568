#include "analysis/edits/cmake.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

#include <strings.h>

#define PROPERTY "CUDA_SEPARABLE_COMPILATION"

typedef struct {
  const char *text;
  uint32_t begin, end;
} Word;

typedef struct {
  LIST(Word) words; /* the command's name, then its arguments */
  uint32_t end;
} CmakeCommand;
typedef LIST(CmakeCommand) CmakeCommands;

/* Past [[...]] or [==[...]==] if one starts here; else `at`. */
static const char *skip_brackets(Arena *arena, const char *at) {
  size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
  if (*at != '[' || at[level + 1] != '[')
    return at;
  const char *end = strstr(at, arena_printf(arena, "]%.*s]", (int)level, at + 1));
  return end ? end + level + 2 : at + strlen(at);
}

static const char *skip_word(Arena *arena, const char *at) {
  if (skip_brackets(arena, at) != at)
    return skip_brackets(arena, at);
  for (bool is_quoted = false; *at && (is_quoted || !strchr(" \t\r\n()#", *at)); at++) {
    is_quoted ^= *at == '"';
    at += *at == '\\' && at[1];
  }
  return at;
}

static CmakeCommands read_commands(Arena *arena, const Text *text) {
  CmakeCommands commands = {0};
  CmakeCommand command = {0};
  int depth = 0;
  for (const char *at = text->bytes + text_line_start(text, 0), *next; *at; at = next) {
    next = at + 1;
    if (*at == '#') {
      next = skip_brackets(arena, next) != next ? skip_brackets(arena, next) : at + strcspn(at, "\r\n");
    } else if (*at == '(') {
      depth++;
    } else if (*at == ')' && depth > 1) {
      depth--;
    } else if (*at == ')' && depth) {
      depth = 0;
      command.end = (uint32_t)(next - text->bytes);
      if (command.words.count > 1)
        PUSH(arena, commands, command);
      command = (CmakeCommand){0};
    } else if (!strchr(" \t\r\n)", *at)) {
      next = skip_word(arena, at);
      uint32_t begin = (uint32_t)(at - text->bytes), end = (uint32_t)(next - text->bytes);
      bool is_quoted = *at == '"' && end - begin > 1;
      command.words.count = depth ? command.words.count : 0;
      PUSH(arena, command.words,
           (Word){text_slice(arena, text, begin + is_quoted, end - is_quoted), begin, end});
    }
  }
  return commands;
}

static bool is_command(const CmakeCommand *command, const char *name) {
  return strcasecmp(command->words.items[0].text, name) == 0;
}

static const Word *find_word(const CmakeCommand *command, const char *text) {
  EACH_REF (word, command->words)
    if (string_equal(path_name(word->text), text))
      return word;
  return NULL;
}

static const CmakeCommand *find_target(CmakeCommands commands, const char *name, const char *source) {
  const CmakeCommand *listing = NULL, *any = NULL;
  int count = 0;
  EACH_REF (command, commands) {
    if ((!is_command(command, "add_executable") && !is_command(command, "add_library")) ||
        find_word(command, "ALIAS") || find_word(command, "IMPORTED") || find_word(command, "INTERFACE"))
      continue;
    const char *written = command->words.items[1].text;
    if (string_equal(written, name))
      return command;
    if (name && !strchr(written, '$'))
      continue;
    listing = find_word(command, source) ? command : listing;
    any = command;
    count++;
  }
  return listing ? listing : count == 1 ? any : NULL;
}

CmakeOutcome cmake_enable_rdc(Arena *arena, Fix *fix, Path path, const Text *text, const char *name,
                              const char *source) {
  CmakeCommands commands = read_commands(arena, text);
  const CmakeCommand *target = find_target(commands, name, source);
  if (!target)
    return CMAKE_NO_TARGET;
  Word written = target->words.items[1];
  EACH_REF (command, commands) {
    const Word *property = find_word(command, PROPERTY);
    if (!property || property == &LAST(command->words) || !find_word(command, path_name(written.text)))
      continue;
    if (strcasecmp(property[1].text, "OFF") != 0 && strcasecmp(property[1].text, "FALSE") != 0 &&
        !string_equal(property[1].text, "0"))
      return CMAKE_ALREADY_ON;
    fix_replace(arena, fix, (Span){.path = path, .begin = property[1].begin, .end = property[1].end}, "ON");
    return CMAKE_EDITED;
  }
  const char *rest = text->bytes + target->end + strspn(text->bytes + target->end, " \t");
  bool has_line_comment = *rest == '#' && rest[1] != '[';
  const char *line =
      arena_printf(arena, "%s%sset_target_properties(%s PROPERTIES " PROPERTY " ON)", text_line_break(text),
                   indentation_at(arena, text, target->words.items[0].begin),
                   text_slice(arena, text, written.begin, written.end));
  fix_insert(arena, fix, path,
             has_line_comment ? text_line_end(text, text_line_of(text, target->end)) : target->end, line);
  return CMAKE_EDITED;
}

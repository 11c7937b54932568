#include "analysis/project/build/cmake/syntax.h"

#include "analysis/source/lexer.h"
#include "base/strings.h"

/* The length of a [==[ at `at`, or 0. */
static size_t opener_length(const char *at) {
  size_t signs = *at == '[' ? strspn(at + 1, "=") : 0;
  return *at == '[' && at[1 + signs] == '[' ? signs + 2 : 0;
}

/* Where its ]==] starts, or the end of the text. */
static const char *find_closer(const char *opener) {
  size_t signs = opener_length(opener) - 2;
  const char *at = opener + signs + 2;
  while (*at && !(*at == ']' && strspn(at + 1, "=") == signs && at[1 + signs] == ']'))
    at++;
  return at;
}

static const char *past_brackets(const char *opener) {
  const char *closer = find_closer(opener);
  return *closer ? closer + opener_length(opener) : closer;
}

static const char *past_blanks(const char *at) {
  for (at += strspn(at, " \t\r\n"); *at == '#'; at += strspn(at, " \t\r\n"))
    at = opener_length(at + 1) ? past_brackets(at + 1) : at + strcspn(at, "\n");
  return at;
}

static const char *closing_quote(const char *at) {
  for (at++; *at && *at != '"'; at++)
    at += *at == '\\' && at[1];
  return at;
}

static const char *read_argument(Arena *arena, const char *at, CmakeArguments *arguments) {
  const char *start = at, *end = at, *next;
  ArgumentForm form = *at == '"' ? ARGUMENT_QUOTED : opener_length(at) ? ARGUMENT_BRACKETED : ARGUMENT_BARE;
  if (form == ARGUMENT_QUOTED) {
    end = closing_quote(start++);
    next = end + (*end != '\0');
  } else if (form == ARGUMENT_BRACKETED) {
    start += opener_length(at);
    end = find_closer(at);
    next = past_brackets(at);
  } else {
    /* -DNAME="a b" is one argument, quotes included. */
    while (*end && !strchr(" \t\r\n()#", *end)) {
      end = *end == '"' ? closing_quote(end) : end + (*end == '\\' && end[1]);
      end += *end != '\0';
    }
    next = end += end == at;
  }
  PUSH(arena, *arguments, (CmakeArgument){arena_strndup(arena, start, (size_t)(end - start)), form});
  return next;
}

CmakeCommands cmake_parse(Arena *arena, const char *text, Path file) {
  CmakeCommands commands = {0};
  uint32_t line = 1;
  for (const char *at = past_blanks(text), *counted = text; *at; at = past_blanks(at)) {
    const char *start = at;
    while (is_identifier_byte(*at))
      at++;
    for (; counted < start; counted++)
      line += *counted == '\n';
    CmakeCommand command = {.name = fold_case(arena, arena_strndup(arena, start, (size_t)(at - start))),
                            .from = {file, line}};
    at += strspn(at, " \t");
    if (*at != '(') {
      at += at == start;
      continue;
    }
    int depth = 1;
    for (at = past_blanks(at + 1); *at && (depth += (*at == '(') - (*at == ')')); at = past_blanks(at))
      at = read_argument(arena, at, &command.arguments);
    at += *at != '\0';
    command.text = arena_strndup(arena, start, (size_t)(at - start));
    PUSH(arena, commands, command);
  }
  return commands;
}

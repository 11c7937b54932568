#include "analysis/extract/dialect/respell.h"

#include "analysis/source/surroundings.h"
#include "base/file.h"
#include "base/strings.h"

#include <string.h>

static bool close_up(char *text, const Token *triple) {
  char sign = *triple->text;
  if (triple[2].end - triple->begin == 3 || strspn(triple->text, "<> \t") < triple[2].end - triple->begin)
    return false;
  memset(text + triple->begin, ' ', triple[2].end - triple->begin);
  memset(text + triple->begin, sign, 3);
  return true;
}

/* `{x, y}` as `(x, y)` keeps its names, and gives a shape no larger than the real one. */
static bool round_braces(char *text, const Token *brace, const Token *end) {
  int depth = 0;
  for (const Token *token = brace; token < end; token++)
    if (!(depth += token_is(*token, "{") - token_is(*token, "}"))) {
      text[brace->begin] = '(';
      text[token->begin] = ')';
      return true;
    }
  return false;
}

static bool respell(Arena *arena, char *text, size_t length) {
  Tokens tokens = lex_code(arena, arena_strndup(arena, text, length), 0, (uint32_t)length);
  bool is_changed = false, is_open = false;
  int depth = 0; /* of brackets, since the launch opened */
  for (uint32_t i = 1; i + 3 < tokens.count; i++) {
    const Token *token = &tokens.items[i];
    is_open &= !token_is(*token, ";");
    if (is_open && !depth && token_is(*token, "{") && (token_is(token[-1], "<") || token_is(token[-1], ",")))
      is_changed |= round_braces(text, token, tokens.items + tokens.count);
    depth += token_is(*token, "(") + token_is(*token, "{") - token_is(*token, ")") - token_is(*token, "}");
    bool opens = is_launch_bracket(tokens, i, "<") && !token_is(tokens.items[i - 1], "operator");
    if (opens || (is_open && is_launch_bracket(tokens, i, ">") && token_is(tokens.items[i + 3], "("))) {
      is_changed |= close_up(text, token);
      is_open = opens;
      depth = 0;
    }
  }
  return is_changed;
}

static void respell_file(Arena *arena, Respelling *respelling, Path path) {
  Buffer contents = {0};
  UnsavedFile *unsaved = NULL;
  EACH_REF (file, respelling->job.unsaved)
    unsaved = file->path == path ? file : unsaved;
  if (unsaved)
    buffer_append(&contents, unsaved->text.bytes, unsaved->text.length);
  else
    file_read(path, &contents, NULL);
  size_t length = contents.length;
  char *text = buffer_finish(&contents, arena);
  Hash real = hash_bytes(text, length);
  if (!respell(arena, text, length))
    return;
  PUSH(arena, respelling->changed, (Dependency){path, real});
  if (unsaved)
    unsaved->text = (Bytes){text, length};
  else
    PUSH(arena, respelling->job.unsaved, (UnsavedFile){path, {text, length}});
}

Respelling respell_launches(Arena *arena, const Job *job, const Facts *failed) {
  Respelling respelling = {.job = *job};
  Map seen = {0};
  respelling.job.unsaved = (__typeof__(job->unsaved)){0};
  EACH (file, job->unsaved)
    PUSH(arena, respelling.job.unsaved, file);
  EACH (problem, failed->problems) {
    if (job->unit.language != LANGUAGE_CUDA || !problem_is_syntax(&problem))
      continue;
    if (problem.span.path && map_add(arena, &seen, POINTER_KEY(problem.span.path)))
      respell_file(arena, &respelling, problem.span.path);
    EACH (note, problem.notes)
      if (note.span.path && map_add(arena, &seen, POINTER_KEY(note.span.path)))
        respell_file(arena, &respelling, note.span.path);
  }
  return respelling;
}

void restore_hashes(const Respelling *respelling, Facts *facts) {
  EACH_REF (file, facts->files)
    EACH (real, respelling->changed)
      file->hash = real.path == file->path ? real.hash : file->hash;
}

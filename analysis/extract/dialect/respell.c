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

Respelling respelling_start(Arena *arena, const Job *job) {
  Respelling respelling = {.arena = arena, .job = *job};
  respelling.job.unsaved = (__typeof__(job->unsaved)){0};
  EACH (file, job->unsaved)
    PUSH(arena, respelling.job.unsaved, file);
  return respelling;
}

char *respelling_read(Respelling *respelling, Path path, size_t *length) {
  Buffer contents = {0};
  const UnsavedFile *unsaved = job_unsaved(&respelling->job, path);
  if (unsaved)
    buffer_append(&contents, unsaved->text.bytes, unsaved->text.length);
  else
    file_read(path, &contents, NULL);
  *length = contents.length;
  return buffer_finish(&contents, respelling->arena);
}

void respelling_keep(Respelling *respelling, Path path, Bytes text, Hash before) {
  bool is_first = true;
  EACH (real, respelling->changed)
    is_first &= real.path != path;
  if (is_first)
    PUSH(respelling->arena, respelling->changed, (Dependency){.path = path, .hash = before});
  UnsavedFile *unsaved = job_unsaved(&respelling->job, path);
  if (unsaved)
    unsaved->text = text;
  else
    PUSH(respelling->arena, respelling->job.unsaved, (UnsavedFile){path, text});
}

static bool respell_file(Respelling *respelling, Map *seen, Path path) {
  if (!path || !map_add(respelling->arena, seen, POINTER_KEY(path)))
    return false;
  size_t length;
  char *text = respelling_read(respelling, path, &length);
  Hash real = hash_bytes(text, length);
  bool is_changed = respell(respelling->arena, text, length);
  if (is_changed)
    respelling_keep(respelling, path, (Bytes){text, length}, real);
  return is_changed;
}

bool respell_launches(Respelling *respelling, const Facts *failed) {
  Map seen = {0};
  bool is_changed = false;
  EACH (problem, failed->problems) {
    if (respelling->job.unit.language != LANGUAGE_CUDA || !problem_is_syntax(&problem))
      continue;
    is_changed |= respell_file(respelling, &seen, problem.span.path);
    EACH (note, problem.notes)
      is_changed |= respell_file(respelling, &seen, note.span.path);
  }
  return is_changed;
}

void restore_hashes(const Respelling *respelling, Facts *facts) {
  EACH_REF (file, facts->files)
    EACH (real, respelling->changed)
      file->hash = real.path == file->path ? real.hash : file->hash;
}

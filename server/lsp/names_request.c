#include "server/lsp/names_request.h"

#include "analysis/source/directives.h"
#include <string.h>

enum { CATALOGS_KEPT = 3 };

static struct {
  Hash key;
  Arena arena;
  Entities names;
} catalogs[CATALOGS_KEPT];

Completion completion_at(Request *request) {
  Arena *arena = request->arena;
  Completion completion = {.path = request->path,
                           .around = surroundings_at(arena, request->text, request->offset)};
  completion.typed = text_slice(arena, request->text, completion.around.word_begin, request->offset);
  completion.next = request->text->bytes[completion.around.word_end];
  completion.own = unit_entities(arena, workspace_facts(request->workspace, request->path),
                                 workspace_project(request->workspace)->root, request->path);
  return completion;
}

/* Of all that the file's unit rests on, but for the file itself and `main_file`. */
static Hash surroundings_key(Request *request, Path main_file) {
  const Facts *facts = workspace_facts(request->workspace, request->path);
  Hash key = 0;
  if (!facts)
    return key;
  EACH (file, facts->files)
    if (file.path != main_file && file.path != request->path)
      key = hash_combine(key, file.hash);
  EACH (dependency, facts->dependencies)
    key = hash_combine(key, dependency.hash);
  return key;
}

/* What a file sees of the libraries changes with its #include lines and the namespaces that it uses. */
static Hash catalog_key(Request *request) {
  Directives directives = directives_in(request->arena, request->text->bytes, request->text->length);
  Hash key = hash_combine(POINTER_KEY(request->path), workspace_project(request->workspace)->toolkit.version);
  key = hash_combine(key, surroundings_key(request, NULL));
  EACH (directive, directives)
    if (token_is(directive.keyword, "include"))
      key = hash_combine(key,
                         hash_bytes(request->text->bytes + directive.begin, directive.end - directive.begin));
  for (const char *at = request->text->bytes; (at = strstr(at, "using namespace ")); at++)
    key = hash_combine(key, hash_bytes(at, strcspn(at, ";\n")));
  return key;
}

bool catalog_find(Request *request, Entities *names) {
  Hash key = catalog_key(request);
  for (size_t i = 0; i < CATALOGS_KEPT; i++)
    if (catalogs[i].key == key) {
      *names = catalogs[i].names;
      return true;
    }
  return false;
}

void catalog_amend(Request *request, Arena *arena, Job *job) {
  job->kind = JOB_CATALOG;
}

void catalog_store(Request *request, Bytes result) {
  static size_t next;
  next = (next + 1) % CATALOGS_KEPT;
  arena_release(&catalogs[next].arena);
  catalogs[next].key = catalog_key(request);
  catalogs[next].names = candidates_decode(&catalogs[next].arena, result).names;
}

void catalog_release(void) {
  for (size_t i = 0; i < CATALOGS_KEPT; i++)
    arena_release(&catalogs[i].arena);
}

static Hash context_key(Request *request, const Job *job) {
  const Text *main_text = source_text(request->sources, job->unit.path);
  Directives directives = directives_in(request->arena, main_text->bytes, main_text->length);
  Hash key = unit_hash(&job->unit, NULL);
  EACH (directive, directives)
    key = hash_combine(key, hash_bytes(main_text->bytes + directive.begin, directive.end - directive.begin));
  return hash_combine(key, surroundings_key(request, job->unit.path));
}

void cursor_amend(Request *request, Arena *arena, Job *job) {
  uint32_t start = surroundings_at(arena, request->text, request->offset).word_begin;
  uint32_t line = text_line_of(request->text, start);
  job->kind = JOB_COMPLETE;
  job->cursor.path = request->path;
  job->cursor.context = context_key(request, job);
  job->cursor.line = line + 1;
  job->cursor.column = start - (line ? text_line_start(request->text, line) : 0) + 1;
}

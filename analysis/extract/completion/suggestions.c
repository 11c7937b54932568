#include "analysis/extract/completion/suggestions.h"

#include "analysis/extract/index/entities.h"
#include "analysis/extract/parse/parse.h"
#include "base/strings.h"

#include <ctype.h>

typedef struct {
  const Job *job;
  Arena arena;
  Locator locator;
  Entities entities;
} Gathering;

static void finish(Gathering *gathering, Buffer *output) {
  Codec codec = codec_encoder(output, NULL);
  codec_entities(&codec, &gathering->entities);
  codec_finish(&codec);
  arena_release(&gathering->locator.arena);
  arena_release(&gathering->arena);
}

/* CUDA's intrinsics and half types start with two underscores; whatever else does is a library's own affair.
 */
static bool is_public(const Entity *entity) {
  const char *name = entity->name;
  if (*name != '_')
    return isalpha((unsigned char)*name) && !starts_with(name, "operator");
  bool is_intrinsic = entity_is_function(entity) && entity->sides & SIDE_DEVICE &&
                      !starts_with(name, "__nv_") && !starts_with(name, "__cuda") &&
                      !starts_with(name, "__internal") && !starts_with(name, "__clang");
  return is_intrinsic || starts_with(name, "__half") || starts_with(name, "__nv_bfloat");
}

static enum CXChildVisitResult gather_name(CXCursor cursor, CXCursor parent, CXClientData data) {
  Gathering *gathering = data;
  EntityKind kind;
  if (cursor.kind == CXCursor_LinkageSpec)
    return CXChildVisit_Recurse;
  if (!entity_kind_of(cursor, &kind) || cursor_is_own(cursor) || cursor_name_starts_with(cursor, "__nv_f") ||
      (kind == ENTITY_MACRO && cursor_name_starts_with(cursor, "_")))
    return CXChildVisit_Continue;
  Entity entity = describe_entity(&gathering->arena, &gathering->locator, gathering->job, cursor);
  /* The prelude's macros are its own affair. */
  bool is_ours = kind == ENTITY_MACRO && entity.declaration.path &&
                 strstr(entity.declaration.path, "/prelude/cudalens_");
  if (is_public(&entity) && !is_ours && (kind == ENTITY_ENUMERATOR || !*entity.scope))
    PUSH(&gathering->arena, gathering->entities, entity);
  return kind == ENTITY_ENUM && !clang_EnumDecl_isScoped(cursor) ? CXChildVisit_Recurse
                                                                 : CXChildVisit_Continue;
}

static const Precompiled *headers_for(CXIndex index, const Job *job) {
  return job->cache_folder ? precompiled_headers(index, job, SIDE_HOST, job->headers) : NULL;
}

void suggest_library_names(CXIndex index, const Job *job, Buffer *output) {
  Gathering gathering = {.job = job};
  CXIndex whole = clang_createIndex(0, 0); /* lists the precompiled declarations too */
  CXTranslationUnit unit =
      parse_unit(whole, job, SIDE_HOST, headers_for(index, job), CXTranslationUnit_SkipFunctionBodies);
  if (unit)
    clang_visitChildren(clang_getTranslationUnitCursor(unit), gather_name, &gathering);
  clang_disposeTranslationUnit(unit);
  clang_disposeIndex(whole);
  finish(&gathering, output);
}

static void read_chunks(Arena *arena, CXCompletionString string, Buffer *detail, Entity *entity) {
  for (unsigned i = 0; i < clang_getNumCompletionChunks(string); i++) {
    enum CXCompletionChunkKind kind = clang_getCompletionChunkKind(string, i);
    const char *text = take_string(arena, clang_getCompletionChunkText(string, i));
    if (kind == CXCompletionChunk_TypedText)
      entity->name = text;
    if (kind == CXCompletionChunk_Optional)
      read_chunks(arena, clang_getCompletionChunkCompletionString(string, i), detail, entity);
    else if (kind == CXCompletionChunk_ResultType)
      buffer_printf(detail, entity_is_function(entity) ? "%s " : "%s", text);
    else if (entity_is_function(entity))
      buffer_puts(detail, text);
  }
}

/* A candidate for the call around the cursor has no name. */
static void gather_result(Gathering *gathering, CXCompletionResult result) {
  Entity entity = {.kind = ENTITY_FUNCTION, .name = "", .scope = "", .sides = SIDE_BOTH};
  CXCursor shape = {.kind = result.CursorKind == CXCursor_FunctionTemplate ? CXCursor_FunctionDecl
                                                                           : result.CursorKind};
  if ((result.CursorKind != CXCursor_OverloadCandidate && !entity_kind_of(shape, &entity.kind)) ||
      clang_getCompletionAvailability(result.CompletionString) >= CXAvailability_NotAvailable)
    return;
  Buffer detail = {0};
  read_chunks(&gathering->arena, result.CompletionString, &detail, &entity);
  entity.detail = buffer_finish(&detail, &gathering->arena);
  PUSH(&gathering->arena, gathering->entities, entity);
}

/* The unit that was last completed in, with its headers precompiled. */
static struct {
  Hash key;
  CXIndex index;
  CXTranslationUnit unit;
} kept;

void suggestions_release(void) {
  clang_disposeTranslationUnit(kept.unit);
  clang_disposeIndex(kept.index);
  kept = (__typeof__(kept)){0};
}

static CXTranslationUnit unit_to_complete_in(CXIndex index, const Job *job) {
  const Precompiled *precompiled = headers_for(index, job);
  Hash key = hash_combine(job->cursor.context, precompiled ? precompiled->hash : 0);
  if (kept.unit && kept.key == key)
    return kept.unit;
  suggestions_release();
  kept.key = key;
  /* In memory, since a worker that is killed would leave a file behind. */
  kept.index = clang_createIndexWithOptions(&(CXIndexOptions){
      .Size = sizeof(CXIndexOptions), .ExcludeDeclarationsFromPCH = 1, .StorePreamblesInMemory = 1});
  kept.unit =
      parse_unit(kept.index, job, SIDE_HOST, precompiled,
                 CXTranslationUnit_PrecompiledPreamble | CXTranslationUnit_CreatePreambleOnFirstParse |
                     CXTranslationUnit_SkipFunctionBodies);
  return kept.unit;
}

void suggest_at_cursor(CXIndex index, const Job *job, Buffer *output) {
  Gathering gathering = {.job = job};
  CXTranslationUnit unit = unit_to_complete_in(index, job);
  UnsavedFiles unsaved = unsaved_files(&gathering.arena, job);
  CXCodeCompleteResults *results =
      unit ? clang_codeCompleteAt(unit, job->cursor.path, job->cursor.line, job->cursor.column, unsaved.items,
                                  unsaved.count, 0)
           : NULL;
  for (unsigned i = 0; results && i < results->NumResults; i++)
    gather_result(&gathering, results->Results[i]);
  clang_disposeCodeCompleteResults(results);
  finish(&gathering, output);
}

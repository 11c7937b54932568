#include "analysis/extract/completion/suggestions.h"

#include "analysis/extract/index/entities.h"
#include "analysis/extract/parse/parse.h"
#include "base/strings.h"

#include "analysis/facts/candidates.h"
#include <ctype.h>

typedef struct {
  const Job *job;
  Arena arena;
  Locator locator;
  Candidates found;
  Strings used_namespaces;
} Gathering;

static void finish(Gathering *gathering, Buffer *output) {
  Codec codec = codec_encoder(output, NULL);
  codec_candidates(&codec, &gathering->found);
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
  if (cursor.kind == CXCursor_Namespace && clang_Cursor_isInlineNamespace(cursor))
    return CXChildVisit_Recurse;
  if (!entity_kind_of(cursor, &kind) || cursor_is_own(cursor) || cursor_name_starts_with(cursor, "__nv_f") ||
      (kind == ENTITY_MACRO && cursor_name_starts_with(cursor, "_")))
    return CXChildVisit_Continue;
  Entity entity = describe_entity(&gathering->arena, &gathering->locator, gathering->job, cursor);
  /* The prelude's macros are its own affair. */
  bool is_ours = kind == ENTITY_MACRO && entity.declaration.path &&
                 strstr(entity.declaration.path, "/prelude/cudalens_");
  bool is_visible = kind == ENTITY_ENUMERATOR || !*entity.scope ||
                    strings_contain(gathering->used_namespaces, entity.scope);
  if (is_public(&entity) && !is_ours && is_visible)
    PUSH(&gathering->arena, gathering->found.names, entity);
  bool is_open = kind == ENTITY_ENUM
                     ? !clang_EnumDecl_isScoped(cursor)
                     : kind == ENTITY_NAMESPACE && strings_contain(gathering->used_namespaces, entity.name);
  return is_open ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static enum CXChildVisitResult gather_used_namespace(CXCursor cursor, CXCursor parent, CXClientData data) {
  Gathering *gathering = data;
  if (cursor.kind == CXCursor_NamespaceRef)
    strings_add(&gathering->arena, &gathering->used_namespaces, cursor_name(&gathering->arena, cursor));
  return cursor.kind == CXCursor_UsingDirective && cursor_is_own(cursor) ? CXChildVisit_Recurse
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
  if (unit) {
    clang_visitChildren(clang_getTranslationUnitCursor(unit), gather_used_namespace, &gathering);
    clang_visitChildren(clang_getTranslationUnitCursor(unit), gather_name, &gathering);
  }
  clang_disposeTranslationUnit(unit);
  clang_disposeIndex(whole);
  finish(&gathering, output);
}

typedef struct {
  Arena *arena;
  Entity entity;
  Buffer label;
  Overload overload;
} Result;

static void read_chunks(Result *result, CXCompletionString string) {
  Entity *entity = &result->entity;
  for (unsigned i = 0; i < clang_getNumCompletionChunks(string); i++) {
    enum CXCompletionChunkKind kind = clang_getCompletionChunkKind(string, i);
    const char *text = take_string(result->arena, clang_getCompletionChunkText(string, i));
    uint32_t begin = (uint32_t)result->label.length;
    if (kind == CXCompletionChunk_TypedText)
      entity->name = text;
    if (kind == CXCompletionChunk_CurrentParameter)
      result->overload.current = result->overload.parameters.count;
    if (kind == CXCompletionChunk_CurrentParameter || kind == CXCompletionChunk_Placeholder)
      PUSH(result->arena, result->overload.parameters,
           (Span){.begin = begin, .end = begin + (uint32_t)strlen(text)});
    if (kind == CXCompletionChunk_Optional)
      read_chunks(result, clang_getCompletionChunkCompletionString(string, i));
    else if (kind == CXCompletionChunk_ResultType)
      buffer_printf(&result->label, entity_is_function(entity) ? "%s " : "%s", text);
    else if (entity_is_function(entity) && !(kind == CXCompletionChunk_Informative && ends_with(text, "::")))
      buffer_puts(&result->label, text);
  }
}

/* clang writes a template's parameters between its name and a function's own. */
static void split_template_parameters(Result *result, CXCompletionString string) {
  Strings parameters = {0};
  bool is_in_list = false;
  for (unsigned i = 0; i < clang_getNumCompletionChunks(string); i++) {
    enum CXCompletionChunkKind kind = clang_getCompletionChunkKind(string, i);
    is_in_list = kind == CXCompletionChunk_LeftAngle || (is_in_list && kind != CXCompletionChunk_RightAngle);
    if (is_in_list && kind == CXCompletionChunk_Placeholder)
      PUSH(result->arena, parameters, take_string(result->arena, clang_getCompletionChunkText(string, i)));
  }
  if (parameters.count)
    result->entity.template_parameters = strings_join(result->arena, parameters, ", ");
}

static void gather_result(Gathering *gathering, CXCompletionResult given) {
  Arena *arena = &gathering->arena;
  Result result = {
      arena, {.kind = ENTITY_FUNCTION, .name = "", .sides = SIDE_BOTH}, .overload.current = UINT32_MAX};
  Entity *entity = &result.entity;
  CXCursor shape = {.kind = given.CursorKind == CXCursor_FunctionTemplate ? CXCursor_FunctionDecl
                                                                          : given.CursorKind};
  if ((given.CursorKind != CXCursor_OverloadCandidate && !entity_kind_of(shape, &entity->kind)) ||
      clang_getCompletionAvailability(given.CompletionString) >= CXAvailability_NotAvailable)
    return;
  read_chunks(&result, given.CompletionString);
  entity->detail = result.overload.label = buffer_finish(&result.label, arena);
  if (given.CursorKind == CXCursor_OverloadCandidate) {
    PUSH(arena, gathering->found.overloads, result.overload);
    return;
  }
  split_template_parameters(&result, given.CompletionString);
  entity->scope = take_string(arena, clang_getCompletionParent(given.CompletionString, NULL));
  entity->is_const = entity->kind == ENTITY_VARIABLE &&
                     (starts_with(entity->detail, "const ") || ends_with(entity->detail, "const"));
  PUSH(arena, gathering->found.names, *entity);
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

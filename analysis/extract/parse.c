#include "analysis/extract/parse.h"

#include "analysis/extract/arguments.h"
#include "base/file.h"
#include "base/strings.h"

#include <inttypes.h>

static const char *precompiled_prelude(Arena *arena, CXIndex index, const Job *job, Strings arguments) {
  const char *prelude = prelude_path(arena, job);
  Hash key = hash_combine(hash_string(strings_join(arena, arguments, "\n")), file_info(prelude).stamp);
  const char *path = arena_printf(arena, "%s/%016" PRIx64 ".pch", job->cache_folder, key);
  if (file_exists(path))
    return path;
  CXTranslationUnit unit = NULL;
  unsigned options = CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization |
                     CXTranslationUnit_SkipFunctionBodies;
  clang_parseTranslationUnit2(index, prelude, arguments.items, (int)arguments.count, NULL, 0, options, &unit);
  bool is_saved =
      unit && folder_create(job->cache_folder, NULL) && clang_saveTranslationUnit(unit, path, 0) == 0;
  clang_disposeTranslationUnit(unit);
  return is_saved ? path : NULL;
}

static CXTranslationUnit parse(Arena *arena, CXIndex index, const Job *job, Sides side, bool may_precompile) {
  Strings arguments = dialect_arguments(arena, job, side);
  const char *precompiled = may_precompile ? precompiled_prelude(arena, index, job, arguments) : NULL;
  PUSH(arena, arguments, precompiled ? "-include-pch" : "-include");
  PUSH(arena, arguments, precompiled ? precompiled : prelude_path(arena, job));
  add_unit_arguments(arena, &job->unit, &job->toolkit, &arguments);
  LIST(struct CXUnsavedFile) unsaved = {0};
  EACH (file, job->unsaved)
    PUSH(arena, unsaved, (struct CXUnsavedFile){file.path, file.text.bytes, file.text.length});
  CXTranslationUnit unit = NULL;
  unsigned options = CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord;
  clang_parseTranslationUnit2(index, job->unit.path, arguments.items, (int)arguments.count, unsaved.items,
                              unsaved.count, options, &unit);
  return unit;
}

CXTranslationUnit parse_unit(CXIndex index, const Job *job, Sides side, Error *error) {
  Arena scratch = {0};
  bool may_precompile = job->cache_folder && job->unit.language == LANGUAGE_CUDA;
  CXTranslationUnit unit = may_precompile ? parse(&scratch, index, job, side, true) : NULL;
  if (!unit)
    unit = parse(&scratch, index, job, side, false);
  if (!unit)
    fail(error, "clang could not parse it");
  arena_release(&scratch);
  return unit;
}

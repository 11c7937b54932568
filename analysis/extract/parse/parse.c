#include "analysis/extract/parse/parse.h"

#include "analysis/extract/parse/arguments.h"
#include "analysis/extract/worker/replies.h"
#include "base/strings.h"

UnsavedFiles unsaved_files(Arena *arena, const Job *job) {
  UnsavedFiles unsaved = {0};
  EACH (file, job->unsaved)
    PUSH(arena, unsaved, (struct CXUnsavedFile){file.path, file.text.bytes, file.text.length});
  /* Nothing may point into a file that the user cannot open. */
  EACH (file, job->unit.generated) {
    const char *text = arena_printf(arena, "#pragma clang system_header\n%s\n", file.text);
    PUSH(arena, unsaved, (struct CXUnsavedFile){file.path, text, strlen(text)});
  }
  return unsaved;
}

CXTranslationUnit parse_unit(CXIndex index, const Job *job, Sides side, const Precompiled *precompiled,
                             unsigned options) {
  return parse_unit_after(index, job, side, precompiled, NULL, options);
}

CXTranslationUnit parse_unit_after(CXIndex index, const Job *job, Sides side, const Precompiled *precompiled,
                                   const char *preamble, unsigned options) {
  Arena scratch = {0};
  bool poses_as_device = side == SIDE_DEVICE && precompiled && precompiled->side == SIDE_HOST;
  Strings arguments = dialect_arguments(&scratch, job, poses_as_device ? SIDE_HOST : side);
  /* An option of the front end, since the driver would open the file to look at it first. */
  const char *words[] = {"-Xclang", "-include-pch", "-Xclang",
                         preamble      ? preamble
                         : precompiled ? precompiled->path
                                       : NULL};
  for (size_t i = 0; precompiled && i < COUNT_OF(words); i++)
    PUSH(&scratch, arguments, words[i]);
  add_unit_arguments(&scratch, job, !precompiled, &arguments);
  /* To finish a CUDA unit, clang loads every precompiled function in search of errors that we do not want.
   * That is half of a parse, so the unit is left unfinished, but for its instantiations. */
  if (job->unit.language == LANGUAGE_CUDA || options & CXTranslationUnit_ForSerialization) {
    PUSH(&scratch, arguments, "-Xclang");
    PUSH(&scratch, arguments, "-fpch-instantiate-templates");
    options |= CXTranslationUnit_Incomplete;
  }
  if (poses_as_device)
    PUSH(&scratch, arguments, "-D__CUDALENS_POSE__"); /* see cudalens_unit.h */
  UnsavedFiles unsaved = unsaved_files(&scratch, job);
  CXTranslationUnit unit = NULL;
  send_notice(options & CXTranslationUnit_ForSerialization ? REPLY_PRECOMPILING : REPLY_PARSING);
  clang_parseTranslationUnit2(
      index, job->unit.path, arguments.items, (int)arguments.count, unsaved.items, unsaved.count,
      options | CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord, &unit);
  arena_release(&scratch);
  return unit;
}

#include "analysis/extract/parse/parse.h"

#include "analysis/extract/parse/arguments.h"
#include "analysis/extract/worker/replies.h"
#include "base/strings.h"

UnsavedFiles unsaved_files(Arena *arena, const Job *job) {
  UnsavedFiles unsaved = {0};
  EACH (file, job->unsaved)
    PUSH(arena, unsaved, (struct CXUnsavedFile){file.path, file.text.bytes, (uint32_t)file.text.length});
  /* Nothing may point into a file that the user cannot open. */
  EACH (file, job->unit.generated) {
    const char *text = arena_printf(arena, "#pragma clang system_header\n%s\n", file.text);
    PUSH(arena, unsaved, (struct CXUnsavedFile){file.path, text, (uint32_t)strlen(text)});
  }
  return unsaved;
}

static void replace_text(Arena *arena, UnsavedFiles *unsaved, UnsavedFile file) {
  struct CXUnsavedFile replacement = {file.path, file.text.bytes, (uint32_t)file.text.length};
  EACH_REF (known, *unsaved)
    if (known->Filename == file.path) {
      *known = replacement;
      return;
    }
  PUSH(arena, *unsaved, replacement);
}

CXTranslationUnit parse_unit(CXIndex index, const Job *job, Sides side, const Precompiled *precompiled,
                             unsigned options) {
  Parse parse = parse_prepare(index, job, side, precompiled, NULL, options);
  return parse_finish(&parse);
}

Parse parse_prepare(CXIndex index, const Job *job, Sides side, const Precompiled *precompiled,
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
  if (side == SIDE_HOST && job->hollowed.count) {
    PUSH(&scratch, arguments, "-D__CUDALENS_HOLLOW__");
    EACH (file, job->hollowed)
      replace_text(&scratch, &unsaved, file);
  }
  send_notice(options & CXTranslationUnit_ForSerialization ? REPLY_PRECOMPILING : REPLY_PARSING);
  return (Parse){.arena = scratch,
                 .path = job->unit.path,
                 .arguments = arguments,
                 .unsaved = unsaved,
                 .index = index,
                 .options =
                     options | CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord};
}

static void run(void *data) {
  Parse *parse = data;
  clang_parseTranslationUnit2(parse->index, parse->path, parse->arguments.items, (int)parse->arguments.count,
                              parse->unsaved.items, parse->unsaved.count, parse->options, &parse->unit);
}

void parse_start(Parse *parse) {
  uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, PARSER_STACK_BYTES};
  parse->has_thread = uv_thread_create_ex(&parse->thread, &options, run, parse) == 0;
}

CXTranslationUnit parse_finish(Parse *parse) {
  if (parse->has_thread)
    uv_thread_join(&parse->thread);
  else
    run(parse);
  CXTranslationUnit unit = parse->unit;
  arena_release(&parse->arena);
  *parse = (Parse){0};
  return unit;
}

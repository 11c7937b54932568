#include "analysis/extract/parse/files.h"
#include "analysis/extract/parse/arguments.h"
#include "analysis/extract/parse/dependencies.h"
#include "analysis/extract/parse/kept_files.h"
#include "analysis/extract/parse/verify.h"
#include "analysis/source/suppression.h"
#include "base/file.h"
#include "base/strings.h"

typedef struct {
  Pass *pass;
  Map included; /* each CXFile that was met */
  Dependencies dependencies;
  uint32_t leading;    /* how many of the preamble's includes have been met */
  const bool *prelude; /* the precompiled files that the prelude reaches */
} FileSearch;

/* Of the file's first inclusion. To ask for all files at once would open every precompiled header. */
static Spans skipped_in(Pass *pass, CXFile file, Directives directives) {
  Spans skipped = {0};
  bool has_conditions = false;
  EACH_REF (directive, directives)
    has_conditions |= directive_opens(directive);
  CXSourceRangeList *ranges = has_conditions ? clang_getSkippedRanges(pass->unit, file) : NULL;
  for (unsigned i = 0; ranges && i < ranges->count; i++)
    PUSH(&pass->scratch, skipped, locate_range(&pass->locator, ranges->ranges[i]));
  clang_disposeSourceRangeList(ranges);
  return skipped;
}

static void add_own_file(Pass *pass, CXFile file, Path path, Span included_at) {
  OwnFile *own = NEW(&pass->scratch, OwnFile);
  own->text = locate_text(&pass->locator, pass->unit, file);
  EACH (hollowed, pass->job->hollowed)
    if (hollowed.path == path && pass->sides == SIDE_HOST) {
      own->text = job_text(&pass->scratch, pass->job, path);
      map_put(&pass->locator.arena, &pass->locator.texts, POINTER_KEY(path), &own->text);
    }
  own->directives = directives_in(&pass->scratch, own->text.bytes, (uint32_t)own->text.length);
  own->skipped = skipped_in(pass, file, own->directives);
  map_put(&pass->scratch, &pass->own_files, POINTER_KEY(path), own);
  PUSH(&pass->scratch, pass->files, path);
  if (!facts_file(pass->facts, path))
    PUSH(pass->arena, pass->facts->files,
         (SourceFile){.path = path,
                      .hash = hash_bytes(own->text.bytes, own->text.length),
                      .included_at = included_at,
                      .has_suppressions =
                          own->text.length && memmem(own->text.bytes, own->text.length, SUPPRESSION_MARK,
                                                     strlen(SUPPRESSION_MARK))});
}

static void add_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
  FileSearch *search = data;
  Pass *pass = search->pass;
  /* Some headers are included thousands of times, and libclang searches for a file's start. */
  if (!map_add(&pass->scratch, &search->included, POINTER_KEY(file)))
    return;
  bool is_system = depth && clang_Location_isInSystemHeader(stack[0]);
  CXSourceLocation start = is_system ? stack[0] : clang_getLocationForOffset(pass->unit, file, 0);
  is_system = depth && clang_Location_isInSystemHeader(start);
  Path path = locate_file(&pass->locator, file);
  verify_not_read_again(pass, path);
  if (!path || path_inside(pass->job->resources, path) || map_get(&pass->own_files, POINTER_KEY(path)))
    return;
  /* Its first line makes it a system header, but only from the second on. */
  EACH (generated, pass->job->unit.generated)
    is_system |= depth && generated.path == path;
  if (!is_system)
    add_own_file(pass, file, path, depth ? locate_point(&pass->locator, stack[0]) : (Span){0});
  else
    depend_on_system_header(&search->dependencies, file);
}

static enum CXChildVisitResult visit_top_level(CXCursor cursor, CXCursor parent, CXClientData data) {
  FileSearch *search = data;
  Pass *pass = search->pass;
  if (cursor.kind == CXCursor_InclusionDirective) {
    Path included = locate_file(&pass->locator, clang_getIncludedFile(cursor));
    /* The preamble's own pass has seen its includes under the macros of their time. */
    if (pass->resumed && search->leading < pass->resumed->leading.count)
      verify_inclusion(pass, included);
    else
      verify_inclusion_under_macros(pass, included);
    follow_preamble(pass, cursor, included, &search->leading);
    depend_on_inclusion(&search->dependencies, cursor);
  }
  if (!cursor_is_own(cursor))
    return CXChildVisit_Continue;
  /* Directives come in the order of the text, so a header that is included only later does not count. */
  if (cursor.kind == CXCursor_MacroExpansion && pass->trust.precompiled)
    verify_expansion(pass, cursor);
  if (cursor.kind == CXCursor_InclusionDirective)
    note_erring_inclusion(pass, cursor);
  if (cursor.kind == CXCursor_MacroDefinition) {
    verify_early_definition(pass, cursor, search->prelude);
    note_macro(pass, cursor);
  }
  PUSH(&pass->scratch, pass->top_level, cursor);
  return CXChildVisit_Continue;
}

void extract_files(Pass *pass) {
  FileSearch *search = &(FileSearch){.pass = pass, .dependencies = dependencies_start(pass)};
  add_file(clang_getFile(pass->unit, pass->job->unit.path), NULL, 0, search);
  add_kept_files(pass);
  clang_getInclusions(pass->unit, add_file, search);
  note_option_macros(pass);
  verify_inclusion_under_macros(pass, file_resolve(prelude_path(&pass->scratch, pass->job)));
  if (pass->resumed)
    note_kept_macros(pass);
  search->prelude = pass->trust.reached ? (bool *)arena_strndup(&pass->scratch, (char *)pass->trust.reached,
                                                                pass->trust.precompiled->files.count)
                                        : NULL;
  clang_visitChildren(clang_getTranslationUnitCursor(pass->unit), visit_top_level, search);
  verify_leading(pass, search->leading);
  dependencies_finish(&search->dependencies);
  verify_directives(pass, search->prelude);
}

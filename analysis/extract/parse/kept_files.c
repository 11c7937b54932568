#include "analysis/extract/parse/kept_files.h"

#include "analysis/extract/parse/verify.h"
#include "base/strings.h"

static bool is_among(Paths paths, Path path) {
  EACH (each, paths)
    if (each == path)
      return true;
  return false;
}

/* The preamble was parsed without the guards of the files that it lies within. */
static bool names_guard(const Pass *pass, Directives directives) {
  EACH (guard, pass->stretch->guards)
    EACH (directive, directives)
      EACH (word, directive.words)
        if (token_is(word, guard))
          return true;
  return false;
}

void add_kept_files(Pass *pass) {
  if (!pass->resumed)
    return;
  EACH (path, pass->resumed->files) {
    OwnFile *own = NEW(&pass->scratch, OwnFile);
    own->is_kept = true;
    own->text = job_text(&pass->scratch, pass->job, path);
    own->directives = directives_in(&pass->scratch, own->text.bytes, (uint32_t)own->text.length);
    map_put(&pass->scratch, &pass->own_files, POINTER_KEY(path), own);
    map_put(&pass->locator.arena, &pass->locator.texts, POINTER_KEY(path), &own->text);
    PUSH(&pass->scratch, pass->files, path);
    if (is_among(pass->stretch->entered, path) || names_guard(pass, own->directives))
      distrust_preamble(pass, "circle of includes");
  }
  EACH (span, pass->resumed->skipped)
    PUSH(&pass->scratch, ((OwnFile *)map_get(&pass->own_files, POINTER_KEY(span.path)))->skipped, span);
}

void verify_not_read_again(Pass *pass, Path path) {
  if (is_kept_file(pass, path) && is_among(pass->resumed->leading, path))
    distrust_preamble(pass, "header without a guard");
}

static void record(Pass *pass, CXCursor directive, Path included) {
  if (clang_Location_isFromMainFile(clang_getCursorLocation(directive)))
    PUSH(&pass->scratch, pass->built->leading, included);
  if (map_get(&pass->trust.precompiled->file_at, POINTER_KEY(included)))
    paths_add(&pass->scratch, &pass->built->reached, included);
}

void follow_preamble(Pass *pass, CXCursor directive, Path included, uint32_t *met) {
  if (pass->stretch && is_among(pass->stretch->unguarded, included) &&
      !map_add(&pass->scratch, &pass->trust.imported, POINTER_KEY(included)))
    distrust_preamble(pass, "header that is included twice");
  if (pass->built && included)
    record(pass, directive, included);
  if (!pass->stretch || !pass->resumed || *met == pass->resumed->leading.count || !cursor_is_own(directive) ||
      is_among(pass->stretch->entered, included))
    return;
  if (pass->resumed->leading.items[(*met)++] != included)
    distrust_preamble(pass, "order of includes");
  EACH_REF (file, pass->facts->files)
    if (file->path == included && !file->included_at.path) {
      /* Where the name stands, as for a file that clang entered. */
      Span line = locate_extent(&pass->locator, directive);
      line.end = line.begin += (uint32_t)strcspn(pass_text(pass, line.path).bytes + line.begin, "<\"\n");
      file->included_at = line;
    }
  if (*met == pass->resumed->leading.count)
    EACH (header, pass->resumed->reached)
      verify_inclusion(pass, header);
}

void verify_leading(Pass *pass, uint32_t met) {
  if (pass->resumed && met < pass->resumed->leading.count)
    distrust_preamble(pass, "order of includes");
}

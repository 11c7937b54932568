#include "analysis/extract/parse/pass.h"

Bytes pass_text(Pass *pass, Path path) {
  const OwnFile *file = map_get(&pass->own_files, POINTER_KEY(path));
  return file ? file->text : (Bytes){"", 0};
}

Directives pass_directives(Pass *pass, Path path) {
  return ((const OwnFile *)map_get(&pass->own_files, POINTER_KEY(path)))->directives;
}

bool is_skipped(Pass *pass, Path path, uint32_t offset) {
  const OwnFile *file = map_get(&pass->own_files, POINTER_KEY(path));
  EACH (span, file->skipped)
    if (span.begin < offset && offset < span.end)
      return true;
  return false;
}

bool is_kept_file(const Pass *pass, Path path) {
  const OwnFile *file = map_get(&pass->own_files, POINTER_KEY(path));
  return file && file->is_kept;
}

/* The workspace files that a pass read. */
#include "analysis/extract/pass.h"

#include "base/strings.h"

static void add_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
  Pass *pass = data;
  if (depth && clang_Location_isInSystemHeader(clang_getLocationForOffset(pass->unit, file, 0)))
    return;
  Path path = locate_file(&pass->locator, file);
  if (!path || path_inside(pass->job->resources, path) || facts_file(pass->facts, path))
    return;
  size_t size = 0;
  const char *text = clang_getFileContents(pass->unit, file, &size);
  Span included_at = depth ? locate_point(&pass->locator, stack[0]) : (Span){0};
  PUSH(pass->arena, pass->facts->files,
       (SourceFile){.path = path, .hash = hash_bytes(text, size), .included_at = included_at});
}

void extract_files(Pass *pass) {
  add_file(clang_getFile(pass->unit, pass->job->unit.path), NULL, 0, pass);
  clang_getInclusions(pass->unit, add_file, pass);
}

bool depends_on_side(Pass *pass) {
  if (pass->job->unit.layout_flags.count)
    return true;
  EACH (file, pass->facts->files) {
    size_t size = 0;
    const char *text = clang_getFileContents(pass->unit, clang_getFile(pass->unit, file.path), &size);
    if (text && (memmem(text, size, "__CUDA_ARCH__", 13) || memmem(text, size, "NV_IS_", 6)))
      return true;
  }
  return false;
}

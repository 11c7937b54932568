#include "analysis/extract/libclang/locator.h"
#include "analysis/source/lexer.h"
#include "base/file.h"
#include <string.h>

Path locate_file(Locator *locator, CXFile file) {
  if (!file)
    return NULL;
  Path path = map_get(&locator->paths, POINTER_KEY(file));
  if (!path) {
    path = file_resolve(take_string(&locator->arena, clang_getFileName(file)));
    map_put(&locator->arena, &locator->paths, POINTER_KEY(file), path);
  }
  return path;
}

Span locate_point(Locator *locator, CXSourceLocation location) {
  CXFile file, spelling_file;
  unsigned offset, spelling_offset;
  clang_getFileLocation(location, &file, NULL, NULL, &offset);
  clang_getSpellingLocation(location, &spelling_file, NULL, NULL, &spelling_offset);
  return (Span){locate_file(locator, file), offset, offset,
                file != spelling_file || offset != spelling_offset};
}

Span locate_range(Locator *locator, CXSourceRange range) {
  Span span = locate_point(locator, clang_getRangeStart(range));
  Span end = locate_point(locator, clang_getRangeEnd(range));
  bool is_in_order = end.path == span.path && end.begin >= span.begin;
  span.end = is_in_order ? end.begin : span.begin;
  span.in_macro |= end.in_macro || !is_in_order;
  return span;
}

Span locate_extent(Locator *locator, CXCursor cursor) {
  return locate_range(locator, clang_getCursorExtent(cursor));
}

/* libclang searches all macro expansions before the file each time that it is asked. */
Bytes locate_text(Locator *locator, CXTranslationUnit unit, CXFile file) {
  uint64_t key = POINTER_KEY(locate_file(locator, file));
  Bytes *text = map_get(&locator->texts, key);
  if (!text) {
    map_put(&locator->arena, &locator->texts, key, text = NEW(&locator->arena, Bytes));
    text->bytes = clang_getFileContents(unit, file, &text->length);
    *text = text->bytes ? *text : (Bytes){"", 0};
  }
  return *text;
}

Span locate_name(Locator *locator, CXCursor cursor, const char *name) {
  CXSourceLocation location = clang_getCursorLocation(cursor);
  Span span = locate_point(locator, location);
  if (!span.path)
    return span;
  if (!span.in_macro && !strpbrk(name, "(< ")) {
    span.end += (uint32_t)strlen(name);
    return span;
  }
  /* Asking for a precompiled file's text makes clang load the place of every macro expansion in it. */
  if (clang_Location_isInSystemHeader(location)) {
    span.end += (uint32_t)strcspn(cursor_name(&locator->arena, cursor), "(< ");
    return span;
  }
  /* The word that stands there: a macro's name, `operator`, or a template's name. */
  CXFile file;
  clang_getFileLocation(location, &file, NULL, NULL, NULL);
  Bytes text = locate_text(locator, clang_Cursor_getTranslationUnit(cursor), file);
  while (span.end < text.length && (span.end == span.begin || is_identifier_byte(text.bytes[span.end])))
    span.end++;
  return span;
}

/* Turns one parse's locations into Spans. Zero it, and release its arena with the parse. */
#pragma once
#include "analysis/extract/libclang/cursors.h"

typedef struct {
  Arena arena;
  Map paths; /* by CXFile */
  Map texts; /* by path */
} Locator;

Path locate_file(Locator *locator, CXFile file);
Bytes locate_text(Locator *locator, CXTranslationUnit unit, CXFile file); /* as it was parsed */
Span locate_point(Locator *locator, CXSourceLocation location);
Span locate_range(Locator *locator, CXSourceRange range);
Span locate_extent(Locator *locator, CXCursor cursor);
Span locate_name(Locator *locator, CXCursor cursor, const char *name); /* of a declaration or a reference */

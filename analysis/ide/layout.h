/* A type's layout as plain rows, for each way in which the workspace's units see it. */
#pragma once
#include "analysis/analysis.h"

typedef enum { ROW_MEMBER, ROW_BASE, ROW_PADDING, ROW_VTABLE } RowKind;

typedef struct {
  RowKind kind;
  uint32_t
      depth; /* the rows that follow with a greater depth lie inside it; of an array, its first element */
  const char *name;             /* "" for all but a named member */
  const char *label;            /* as "float weights[4]" or "(padding)" */
  int64_t bit_offset, bit_size; /* from the start of the whole; or UNKNOWN */
  const Type *type;             /* NULL for padding and for the vtable pointer */
  int64_t elements;             /* of an array whose first element's rows follow; else 0 */
  Span span;
  Hash key; /* equal for the same row in another view */
} LayoutRow;

typedef struct {
  const Type *type; /* has the name, size, alignment and span */
  Sides sides;
  Paths units;       /* those that see it so */
  const char *label; /* as "host and device", "device" or "host (fill.cpp)" */
  LIST(LayoutRow) rows;
  int64_t padding_bits; /* at every depth, and in every element of an array */
} Layout;

/* One where all agree. Otherwise the device's come first. */
typedef LIST(Layout) Layouts;

Layout layout_flatten(Arena *arena, const Type *type); /* with no units and no label */

/* Of a type from `facts`, as that unit and all that read the same definition see it. Never empty. */
Layouts layouts_of_type(Arena *arena, const Analysis *analysis, const Facts *facts, const Type *type);

/* Of a variable's type, as its program sees it. Never empty. */
Layouts layouts_of_variable(Arena *arena, const Program *program, VariableIn in);

typedef struct {
  const char *name; /* qualified */
  Span span;
  Layouts layouts;
  const Program *program; /* for a symbol, else NULL */
  const SymbolCopy *copy; /* likewise */
} NamedLayout;
typedef LIST(NamedLayout) NamedLayouts;

/* Each symbol and each struct, class or union of that name, which need not be qualified. A template's name
 * gives its instances, and a typedef's the type behind it. */
NamedLayouts layouts_named(Arena *arena, const Analysis *analysis, const char *name);

typedef struct {
  uint32_t row_limit; /* nested rows go first, then the last ones; 0 for no limit */
  Span marked;        /* the member to point at, or nowhere */
} TableOptions;

/* The views side by side, with no final line break. */
char *layout_table(Arena *arena, Layouts layouts, TableOptions options);

/* As "32 bytes, aligned to 8", for each view where they differ in that. */
char *layout_size_text(Arena *arena, Layouts layouts);

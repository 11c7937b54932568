/* libclang in our own terms: arena strings, and questions about cursors and types. */
#pragma once
#include "analysis/facts/variable.h"

#include <clang-c/Index.h>

/* The attributes that source code wrote on a declaration. The prelude adds the annotations. */
typedef struct {
  bool is_host, is_device, is_global, is_constant, is_shared, is_managed;
  bool is_aligned;
  int64_t alignment;   /* the largest given through __align__, else 0 */
  int64_t max_threads; /* from __launch_bounds__, else 0 */
} Attributes;

char *take_string(Arena *arena, CXString string); /* copies and disposes */
char *cursor_name(Arena *arena, CXCursor cursor);
char *cursor_scope(Arena *arena, CXCursor cursor); /* as "sim::Grid", or "" */
char *cursor_qualified_name(Arena *arena, CXCursor cursor);
char *type_spelling(Arena *arena, CXType type); /* free of file paths */
Hash cursor_id(CXCursor cursor);
bool cursor_is_named(CXCursor cursor, const char *names); /* space-separated */
Attributes cursor_attributes(CXCursor cursor);
void attributes_add(Attributes *attributes, CXCursor cursor);
MemorySpace space_of(Attributes attributes);
Sides written_sides(Attributes attributes);               /* 0 if none is named */
bool cursor_integer(CXCursor expression, int64_t *value); /* false unless it folds to an integer */
bool cursor_evaluates(CXCursor cursor);                   /* folds to any number */
bool cursor_name_starts_with(CXCursor cursor, const char *prefix);
bool cursor_is_own(CXCursor cursor); /* written outside system headers */
bool cursor_is_function(CXCursor cursor);
bool cursor_is_variable(CXCursor cursor); /* a VarDecl, or an instance of a variable template */
bool cursor_is_record(CXCursor cursor);
bool cursor_declares_with(CXCursor declaration,
                          const char *keyword); /* such as constexpr, through macros too */
CXType cursor_type(CXCursor cursor);            /* canonical */

/* Identities within one parse, for a Map. Redeclarations share theirs. */
uint64_t declaration_key(CXCursor declaration);
bool is_same_expression(CXCursor a, CXCursor b);

bool type_is_array(CXType type);
bool type_is_reference(CXType type);
CXType type_target(CXType type); /* what a pointer points to or an array holds, canonical; else invalid */
CXType type_without_arrays(CXType type);
int64_t type_size(CXType type);      /* or UNKNOWN */
int64_t type_alignment(CXType type); /* or UNKNOWN */
bool type_only_copies(CXType type);  /* no reference or constructor in it can keep an initializer itself */
bool class_has_method(CXType record, const char *prefix); /* or inherits one, whose name starts so */
CXCursor class_call_operator(CXCursor record);            /* a FunctionTemplate in a generic lambda */
/* The declaration that a template's instance, or a member of one, was made from; else the cursor itself. */
CXCursor cursor_pattern(CXCursor declaration);
bool cursor_is_in_template(CXCursor declaration);
Id function_id(CXCursor function);
CXCursor lambda_operator(CXCursor lambda); /* a FunctionTemplate if the lambda is generic */

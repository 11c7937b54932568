/* Cursors with what lowering asks of them again and again. Children are read once, when first wanted. */
#pragma once
#include "analysis/code/scalar.h"
#include "analysis/extract/libclang/cursors.h"

typedef struct Syntax Syntax;
typedef LIST(Syntax *) Syntaxes;

struct Syntax {
  CXCursor cursor;
  enum CXCursorKind kind;
  CXType type;   /* canonical */
  Scalar scalar; /* SCALAR_NONE for a struct, an array or void */
  Arena *arena;
  Syntaxes children, operands;
  bool is_read;
  bool has_span;
  Span span;
};

Syntax *syntax_of(Arena *arena, CXCursor cursor);
Syntaxes syntax_children(Syntax *syntax);
Syntaxes syntax_operands(Syntax *syntax); /* the children that are expressions */
Syntax *first_operand(Syntax *syntax);    /* or NULL */
Syntax *last_operand(Syntax *syntax);
Syntax *syntax_argument(Syntax *call, int index); /* an operator's object counts */
Syntax *syntax_initializer(Syntax *declaration);  /* of a variable, a parameter or a field; or NULL */

bool is_wrapper(Syntax *syntax); /* parentheses, or an implicit conversion */
bool is_written_cast(const Syntax *syntax);
Syntax *without_wrappers(Syntax *syntax);
Syntax *without_casts(Syntax *syntax);
bool is_array(const Syntax *syntax);
bool is_unary(const Syntax *syntax, enum CXUnaryOperatorKind kind);
CXType call_result_type(Syntax *call); /* as declared, so a reference shows */

Scalar scalar_of_type(CXType type); /* a canonical one */

#include "analysis/extract/lower/syntax.h"

static Scalar integer_of(int64_t size, bool is_signed) {
  Scalar scalar = size == 1 ? SCALAR_I8 : size == 2 ? SCALAR_I16 : size == 4 ? SCALAR_I32 : SCALAR_I64;
  return size > 8 ? SCALAR_WIDE : (Scalar)(scalar + !is_signed);
}

Scalar scalar_of_type(CXType type) {
  if (type.kind > CXType_Bool && type.kind <= CXType_Int128)
    return integer_of(type_size(type), type.kind >= CXType_Char_S);
  switch (type.kind) {
  case CXType_Bool:
    return SCALAR_BOOL;
  case CXType_Float:
    return SCALAR_F32;
  case CXType_Double:
    return SCALAR_F64;
  case CXType_LongDouble:
  case CXType_Float128:
  case CXType_MemberPointer:
    return SCALAR_WIDE;
  case CXType_Pointer:
  case CXType_NullPtr:
  case CXType_LValueReference:
  case CXType_RValueReference:
    return SCALAR_POINTER;
  case CXType_Enum:
    return scalar_of_type(
        clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type))));
  default:
    return SCALAR_NONE;
  }
}

/* libclang shows a parameter that is declared as an array, and all that has its type, as an array. */
static bool has_decayed(Syntax *syntax) {
  switch (syntax->kind) {
  case CXCursor_ParmDecl:
  case CXCursor_BinaryOperator:
  case CXCursor_CompoundAssignOperator:
    return true;
  case CXCursor_DeclRefExpr: {
    CXCursor named = clang_getCursorReferenced(syntax->cursor);
    return named.kind == CXCursor_ParmDecl && !type_is_reference(cursor_type(named));
  }
  case CXCursor_UnaryOperator:
    return !is_unary(syntax, CXUnaryOperator_Deref);
  case CXCursor_ParenExpr:
  case CXCursor_UnexposedExpr:
  case CXCursor_ConditionalOperator:
    return last_operand(syntax) && last_operand(syntax)->scalar == SCALAR_POINTER;
  default:
    return false;
  }
}

Syntax *syntax_of(Arena *arena, CXCursor cursor) {
  Syntax *syntax = NEW(arena, Syntax);
  syntax->cursor = cursor;
  syntax->kind = cursor.kind;
  syntax->arena = arena;
  if (clang_isStatement(cursor.kind))
    return syntax;
  syntax->type = cursor_type(cursor);
  syntax->scalar =
      type_is_array(syntax->type) && has_decayed(syntax) ? SCALAR_POINTER : scalar_of_type(syntax->type);
  return syntax;
}

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor unused, CXClientData data) {
  Syntax *parent = data, *child = syntax_of(parent->arena, cursor);
  PUSH(parent->arena, parent->children, child);
  if (clang_isExpression(cursor.kind))
    PUSH(parent->arena, parent->operands, child);
  return CXChildVisit_Continue;
}

Syntaxes syntax_children(Syntax *syntax) {
  if (!syntax->is_read)
    clang_visitChildren(syntax->cursor, add_child, syntax);
  syntax->is_read = true;
  return syntax->children;
}

Syntaxes syntax_operands(Syntax *syntax) {
  syntax_children(syntax);
  return syntax->operands;
}

Syntax *first_operand(Syntax *syntax) {
  return syntax_operands(syntax).count ? syntax->operands.items[0] : NULL;
}

Syntax *last_operand(Syntax *syntax) {
  return syntax_operands(syntax).count ? LAST(syntax->operands) : NULL;
}

static Syntax *operand_for(Syntax *parent, CXCursor cursor) {
  if (!clang_isExpression(cursor.kind))
    return NULL;
  syntax_children(parent);
  EACH (operand, parent->operands)
    if (is_same_expression(operand->cursor, cursor))
      return operand;
  return syntax_of(parent->arena, cursor);
}

Syntax *syntax_argument(Syntax *call, int index) {
  return operand_for(call, clang_Cursor_getArgument(call->cursor, (unsigned)index));
}

Syntax *syntax_initializer(Syntax *declaration) {
  if (declaration->kind != CXCursor_FieldDecl)
    return operand_for(declaration, clang_Cursor_getVarDeclInitializer(declaration->cursor));
  /* A field's other operands are its bounds and its type's arguments, which end before an `=` or a brace. */
  Syntax *last = clang_Cursor_isBitField(declaration->cursor) ? NULL : last_operand(declaration);
  CXSourceRange whole = clang_getCursorExtent(declaration->cursor);
  return last && clang_equalLocations(clang_getRangeEnd(whole),
                                      clang_getRangeEnd(clang_getCursorExtent(last->cursor)))
             ? last
             : NULL;
}

bool is_wrapper(Syntax *syntax) {
  return (syntax->kind == CXCursor_ParenExpr || syntax->kind == CXCursor_UnexposedExpr) &&
         syntax_children(syntax).count == 1 && syntax->operands.count == 1 &&
         syntax->type.kind != CXType_Dependent;
}

bool is_written_cast(const Syntax *syntax) {
  return syntax->kind == CXCursor_CStyleCastExpr ||
         (syntax->kind >= CXCursor_CXXStaticCastExpr && syntax->kind <= CXCursor_CXXFunctionalCastExpr);
}

Syntax *without_wrappers(Syntax *syntax) {
  while (is_wrapper(syntax))
    syntax = first_operand(syntax);
  return syntax;
}

Syntax *without_casts(Syntax *syntax) {
  for (syntax = without_wrappers(syntax); is_written_cast(syntax) && last_operand(syntax);)
    syntax = without_wrappers(last_operand(syntax));
  return syntax;
}

bool is_array(const Syntax *syntax) {
  return !syntax->scalar && type_is_array(syntax->type);
}

bool is_unary(const Syntax *syntax, enum CXUnaryOperatorKind kind) {
  return syntax->kind == CXCursor_UnaryOperator && clang_getCursorUnaryOperatorKind(syntax->cursor) == kind;
}

CXType call_result_type(Syntax *call) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  if (cursor_is_function(callee))
    return callee.kind == CXCursor_Constructor ? call->type
                                               : clang_getCanonicalType(clang_getCursorResultType(callee));
  CXType result =
      first_operand(call) ? clang_getResultType(type_target(first_operand(call)->type)) : call->type;
  return result.kind == CXType_Invalid ? call->type : clang_getCanonicalType(result);
}

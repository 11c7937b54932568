/* Integer arguments, traced through arithmetic and locals to a constant or to a multiple of a parameter. */
#include "analysis/extract/values.h"

/* Of two values that are not negative. UNKNOWN if the result is, or if it overflows. */
static int64_t calculate(enum CXBinaryOperatorKind kind, int64_t a, int64_t b) {
  int64_t result;
  switch (kind) {
  case CXBinaryOperator_Mul:
    return __builtin_mul_overflow(a, b, &result) ? UNKNOWN : result;
  case CXBinaryOperator_Add:
    return __builtin_add_overflow(a, b, &result) ? UNKNOWN : result;
  case CXBinaryOperator_Sub:
    return a < b ? UNKNOWN : a - b;
  case CXBinaryOperator_Div:
    return b ? a / b : UNKNOWN;
  default:
    return UNKNOWN;
  }
}

static Counted combine(Tree *tree, Node *operation, Counted unknown) {
  enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(operation->cursor);
  enum CXTypeKind type = cursor_type(operation->cursor).kind;
  if (calculate(kind, 1, 1) == UNKNOWN || type < CXType_UInt || type > CXType_LongLong)
    return unknown;
  Counted left = trace_count(tree, operation->first),
          right = left.quantity.value == UNKNOWN ? unknown : trace_count(tree, operation->last);
  int parameters = (left.parameter != NO_PARAMETER) + (right.parameter != NO_PARAMETER);
  int64_t a = left.quantity.value, b = right.quantity.value;
  if (a == UNKNOWN || b == UNKNOWN || parameters > (kind == CXBinaryOperator_Mul) ||
      calculate(kind, a, b) == UNKNOWN)
    return unknown;
  unknown.quantity.value = calculate(kind, a, b);
  unknown.parameter = left.parameter != NO_PARAMETER ? left.parameter : right.parameter;
  return unknown;
}

static enum CXChildVisitResult find_unsized(CXCursor cursor, CXCursor parent, CXClientData pass) {
  bool is_name = cursor.kind == CXCursor_TypeRef || cursor.kind == CXCursor_DeclRefExpr;
  return is_name && extract_type(pass, clang_getCursorType(cursor))->size == UNKNOWN ? CXChildVisit_Break
                                                                                     : CXChildVisit_Recurse;
}

Counted trace_count(Tree *tree, Node *argument) {
  Node *source = follow_locals(tree, argument), *operand = without_casts(source);
  Counted counted = {{.value = UNKNOWN, .span = node_span(tree, argument), .source = node_span(tree, source)},
                     NO_PARAMETER};
  int64_t value;
  /* The size of a type that clang could not read is made up. */
  if (tree->pass->facts->problems.count && clang_visitChildren(source->cursor, find_unsized, tree->pass))
    return counted;
  bool folds = cursor_integer(argument->cursor, &value);
  if (!folds && decides_a_branch(tree, argument))
    return counted;
  if (folds || (source != argument && cursor_integer(source->cursor, &value))) {
    counted.quantity.value = value < 0 ? UNKNOWN : value;
  } else if (operand->cursor.kind == CXCursor_BinaryOperator) {
    counted = combine(tree, operand, counted);
  } else if (unchanged_parameter(tree, operand) != NO_PARAMETER &&
             !is_ever_tested(node_local(tree, operand))) {
    counted.parameter = unchanged_parameter(tree, operand);
    counted.quantity.value = 1;
  }
  return counted;
}

int64_t constant_count(Tree *tree, Node *argument) {
  Counted counted = argument ? trace_count(tree, argument) : (Counted){{.value = UNKNOWN}, NO_PARAMETER};
  return counted.parameter == NO_PARAMETER ? counted.quantity.value : UNKNOWN;
}

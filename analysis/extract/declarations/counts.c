/* Integer arguments, traced through arithmetic and locals to a constant or to a multiple of a parameter. */
#include "analysis/extract/declarations/types.h"
#include "analysis/extract/declarations/values.h"

static bool is_plain_integer(CXType type) {
  return ((type.kind >= CXType_Bool && type.kind <= CXType_LongLong) || type.kind == CXType_Enum) &&
         type_size(type) >= 4;
}

static bool has_condition_first(const Node *node) {
  enum CXCursorKind kind = node->cursor.kind;
  if (kind == CXCursor_BinaryOperator)
    return clang_getCursorBinaryOperatorKind(node->cursor) == CXBinaryOperator_LAnd ||
           clang_getCursorBinaryOperatorKind(node->cursor) == CXBinaryOperator_LOr;
  return kind == CXCursor_IfStmt || kind == CXCursor_SwitchStmt || kind == CXCursor_WhileStmt ||
         kind == CXCursor_ConditionalOperator;
}

/* In a condition itself, or through a number that is worked out from it. */
static bool is_tested(const Tree *tree, const Local *local, Arena *scratch, Map *seen) {
  if (!local || !map_add(scratch, seen, POINTER_KEY(local)))
    return false;
  EACH (name, local->references)
    for (const Node *node = name; name->order < tree->site->order && clang_isExpression(node->cursor.kind);
         node = node->parent) {
      const Node *user = node->parent;
      CXType type = cursor_type(user->cursor);
      if (user->cursor.kind == CXCursor_CallExpr && type.kind != CXType_Bool &&
          !cursor_is_own(clang_getCursorReferenced(user->cursor)) && type.kind != CXType_Record &&
          !cursor_is_named(user->cursor, "min max"))
        break; /* what is tested is whether the library's call worked */
      if ((node == user->first && has_condition_first(user)) ||
          (user->cursor.kind == CXCursor_VarDecl && type.kind != CXType_Pointer &&
           is_tested(tree, node_local(tree, user), scratch, seen)))
        return true;
    }
  return false;
}

bool is_guarded(const Tree *tree, Node *use) {
  Arena scratch = {0};
  Map seen = {0};
  while (use && !(tree->site && is_tested(tree, node_local(tree, under_casts(use)), &scratch, &seen)))
    use = origin_of(tree, use);
  arena_release(&scratch);
  return use != NULL;
}

/* Whether a conversion on the way from `source` may have changed the value. */
static bool is_narrowed(const Tree *tree, Node *argument, const Node *source) {
  for (Node *node = argument; node && node != source;
       node = node == under_casts(node) ? origin_of(tree, node) : node->last)
    if (!is_plain_integer(cursor_type(node->cursor)))
      return true;
  return false;
}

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
  if (calculate(kind, 1, 1) == UNKNOWN || !is_plain_integer(cursor_type(operation->cursor)))
    return unknown;
  Counted left = trace_count(tree, operation->first),
          right = left.quantity.value == UNKNOWN ? unknown : trace_count(tree, operation->last);
  int parameters = (left.parameter != NO_PARAMETER) + (right.parameter != NO_PARAMETER);
  int64_t a = left.quantity.value, b = right.quantity.value;
  if (a == UNKNOWN || b == UNKNOWN || parameters > (kind == CXBinaryOperator_Mul))
    return unknown;
  unknown.quantity.value = calculate(kind, a, b);
  if (unknown.quantity.value == UNKNOWN)
    return unknown;
  unknown.parameter = left.parameter != NO_PARAMETER ? left.parameter : right.parameter;
  return unknown;
}

static enum CXChildVisitResult find_unsized(CXCursor cursor, CXCursor parent, CXClientData collector) {
  bool is_name = cursor.kind == CXCursor_TypeRef || cursor.kind == CXCursor_DeclRefExpr;
  return is_name && extract_type(collector, clang_getCursorType(cursor))->size == UNKNOWN
             ? CXChildVisit_Break
             : CXChildVisit_Recurse;
}

Counted trace_count(Tree *tree, Node *argument) {
  Node *source = follow_locals(tree, argument), *operand = under_casts(source);
  Counted counted = {{.value = UNKNOWN, .span = node_span(tree, argument), .source = node_span(tree, source)},
                     NO_PARAMETER};
  int64_t value;
  /* The size of a type that clang could not read is made up. */
  if (tree->pass->facts->problems.count && clang_visitChildren(source->cursor, find_unsized, tree->collector))
    return counted;
  bool folds = cursor_integer(argument->cursor, &value);
  if (!folds && (is_guarded(tree, argument) || is_narrowed(tree, argument, source)))
    return counted;
  if (folds || (source != argument && cursor_integer(source->cursor, &value))) {
    counted.quantity.value = value < 0 ? UNKNOWN : value;
  } else if (operand->cursor.kind == CXCursor_BinaryOperator && !is_narrowed(tree, source, operand)) {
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

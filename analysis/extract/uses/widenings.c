/* Device code that starts from floats and ends in no double, but passes through double on the way:
 * `x = 0.1 * x`, `x /= sqrt(n)`. */
#include "analysis/extract/uses/body.h"
#include "base/strings.h"

#include <float.h>

typedef struct {
  Nodes literals, calls;
  uint32_t floats; /* operands that are known only at run time */
  bool has_cause, is_meant;
} Widening;

static bool has_type(const Node *node, enum CXTypeKind kind) {
  return cursor_type(node->cursor).kind == kind;
}

static const char *maths_call(Tree *tree, const Node *node) {
  CXCursor callee = node->cursor.kind == CXCursor_CallExpr ? clang_getCursorReferenced(node->cursor)
                                                           : clang_getNullCursor();
  const char *name =
      callee.kind == CXCursor_FunctionDecl && !cursor_is_own(callee) ? cursor_name(&tree->arena, callee) : "";
  return is_word_in(name, "min max") || (is_maths_function(name) && !is_word_in(name, "abs gamma nan norm"))
             ? name
             : NULL;
}

static bool is_operator(const Node *node, enum CXBinaryOperatorKind first, enum CXBinaryOperatorKind last) {
  bool is_binary =
      node->cursor.kind == CXCursor_BinaryOperator || node->cursor.kind == CXCursor_CompoundAssignOperator;
  enum CXBinaryOperatorKind kind =
      is_binary ? clang_getCursorBinaryOperatorKind(node->cursor) : CXBinaryOperator_Invalid;
  return kind >= first && kind <= last;
}

static bool computes_double(Tree *tree, const Node *node) {
  return has_type(node, CXType_Double) &&
         (is_operator(node, CXBinaryOperator_Mul, CXBinaryOperator_Sub) ||
          node_is_unary(node, CXUnaryOperator_Minus) || node_is_unary(node, CXUnaryOperator_Plus) ||
          maths_call(tree, node));
}

static void add_operands(Tree *tree, Node *node, Widening *widening);

static void add_operand(Tree *tree, Node *node, Widening *widening) {
  node = node_operand(node);
  if (computes_double(tree, node)) {
    add_operands(tree, node, widening);
  } else if (has_type(node, CXType_Float)) {
    widening->floats += !cursor_evaluates(node->cursor);
  } else if (node->cursor.kind == CXCursor_FloatingLiteral && has_type(node, CXType_Double)) {
    PUSH(&tree->arena, widening->literals, node);
    widening->has_cause = true;
  } else {
    widening->is_meant |= has_type(node, CXType_Double) || has_type(node, CXType_LongDouble);
  }
}

static void add_operands(Tree *tree, Node *node, Widening *widening) {
  const char *callee = maths_call(tree, node);
  uint32_t floats = widening->floats;
  EACH_CHILD (child, node)
    add_operand(tree, child, widening);
  if (!callee || is_word_in(callee, "min max"))
    return;
  PUSH(&tree->arena, widening->calls, node);
  /* For a float beside an int, as in pow(x, 2), nvcc has overloads that clang lacks. */
  widening->has_cause |= widening->floats == floats;
}

/* Whether double arithmetic ends at this node, without a written cast. */
static bool ends_widening(Tree *tree, Node *node) {
  if (is_operator(node, CXBinaryOperator_MulAssign, CXBinaryOperator_SubAssign))
    return has_type(node, CXType_Float) && has_type(node->last, CXType_Double);
  if (is_operator(node, CXBinaryOperator_LT, CXBinaryOperator_NE))
    return has_type(node->first, CXType_Double);
  const Node *user = node_user(node);
  if (!computes_double(tree, node) || (user && node_is_cast(user)))
    return false;
  for (const Node *conversion = node->parent; conversion != user; conversion = conversion->parent)
    if (has_type(conversion, CXType_Float))
      return true;
  return false;
}

/* A literal of the same value in float is exact, so the compiler compares in float. */
static bool is_exact_comparison(Node *node) {
  bool is_exact = false;
  if (is_operator(node, CXBinaryOperator_LT, CXBinaryOperator_NE) &&
      (has_type(node_operand(node->first), CXType_Float) || has_type(node_operand(node->last), CXType_Float)))
    EACH_CHILD (child, node) {
      CXEvalResult result = clang_Cursor_Evaluate(child->cursor);
      if (!result)
        continue;
      double value = clang_EvalResult_getAsDouble(result);
      is_exact |= value == (double)(float)value;
      clang_EvalResult_dispose(result);
    }
  return is_exact;
}

static bool fits_float(const Node *literal) {
  CXEvalResult result = clang_Cursor_Evaluate(literal->cursor);
  double value = result ? clang_EvalResult_getAsDouble(result) : DBL_MAX;
  if (result)
    clang_EvalResult_dispose(result);
  return value == 0 || (value >= FLT_MIN && value <= FLT_MAX);
}

static void add_remark(Tree *tree, const Node *node, const char *replacement) {
  Pass *pass = tree->pass;
  /* Another instance may be one for doubles. */
  bool is_editable = !node->function->is_instantiation && !node_span(tree, node).in_macro;
  PUSH(pass->arena, pass->facts->remarks,
       (Remark){REMARK_WIDENING, node_span(tree, node),
                arena_strdup(pass->arena, is_editable ? replacement : ""), node->function, NULL});
}

static const char *float_literal(Tree *tree, const Node *literal) {
  CXFile file;
  clang_getFileLocation(clang_getCursorLocation(literal->cursor), &file, NULL, NULL, NULL);
  Bytes text = locate_text(&tree->pass->locator, tree->pass->unit, file);
  Span span = node_span(tree, literal);
  return span.end <= text.length
             ? arena_printf(&tree->arena, "%.*sf", (int)(span.end - span.begin), text.bytes + span.begin)
             : "";
}

static bool declares_double(const Tree *tree) {
  EACH (node, tree->nodes) {
    if (node->cursor.kind != CXCursor_VarDecl && node->cursor.kind != CXCursor_ParmDecl)
      continue;
    CXType type = cursor_type(node->cursor);
    while (type_target(type).kind != CXType_Invalid)
      type = type_target(type);
    if (type.kind == CXType_Double)
      return true;
  }
  return false;
}

void extract_widenings(Tree *tree) {
  bool is_checked = false;
  EACH (node, tree->nodes) {
    if (!node->function || node->function->sides != SIDE_DEVICE || !(node_sides(tree, node) & SIDE_DEVICE) ||
        node->is_pattern || node->is_dead || !node->first || !ends_widening(tree, node))
      continue;
    if (!is_checked && declares_double(tree))
      return;
    is_checked = true;
    Widening widening = {0};
    add_operands(tree, node, &widening);
    EACH (literal, widening.literals)
      widening.is_meant |= !fits_float(literal);
    if (!widening.floats || !widening.has_cause || widening.is_meant || is_exact_comparison(node))
      continue;
    EACH (literal, widening.literals)
      add_remark(tree, literal, float_literal(tree, literal));
    EACH (call, widening.calls)
      add_remark(tree, call->first, arena_printf(&tree->arena, "%sf", maths_call(tree, call)));
  }
}

/* Whether an expression differs between the threads of a warp. */
#include "analysis/extract/declarations/values.h"

/* threadIdx.x / 32 and threadIdx.x >> 5 are the same across a warp. */
static bool is_warp_number(const Node *node) {
  enum { WARP_SIZE = 32, WARP_SHIFT = 5 };
  int64_t divisor = 0;
  if (node->cursor.kind != CXCursor_BinaryOperator)
    return false;
  enum CXBinaryOperatorKind operation = clang_getCursorBinaryOperatorKind(node->cursor);
  if (operation == CXBinaryOperator_Div)
    return cursor_integer(node->last->cursor, &divisor) ? divisor % WARP_SIZE == 0 : true;
  return operation == CXBinaryOperator_Shr && cursor_integer(node->last->cursor, &divisor) &&
         divisor >= WARP_SHIFT;
}

static bool local_depends_on_thread(Tree *tree, Local *local) {
  if (!local->is_traced) {
    local->is_traced = true;
    local->is_divergent = local->node && local->node->last && depends_on_thread(tree, local->node->last);
    EACH (name, local->references)
      if (node_is_assignment(name->parent) && name->parent->first == name)
        local->is_divergent |= depends_on_thread(tree, name->parent->last);
  }
  return local->is_divergent;
}

bool depends_on_thread(Tree *tree, const Node *expression) {
  if (expression->cursor.kind == CXCursor_DeclRefExpr) {
    Local *local = node_local(tree, expression);
    return local ? local_depends_on_thread(tree, local) : cursor_is_named(expression->cursor, "threadIdx");
  }
  /* Threads that differ in y or z usually lie in different warps. */
  bool is_other_axis =
      expression->cursor.kind == CXCursor_MemberRefExpr && cursor_is_named(expression->cursor, "y z");
  if (is_other_axis || is_warp_number(expression))
    return false;
  EACH_CHILD (child, expression)
    if (depends_on_thread(tree, child))
      return true;
  return false;
}

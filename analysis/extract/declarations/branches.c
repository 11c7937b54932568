#include "analysis/extract/declarations/branches.h"

#include "analysis/extract/declarations/values.h"

/* The innermost undecided branching that has `node` in one of its branches, or NULL. */
static const Node *branching_around(const Node *node) {
  for (const Node *outer = node->parent; outer && node->is_conditional; node = outer, outer = outer->parent) {
    enum CXCursorKind kind = outer->cursor.kind;
    if (outer->first != node && !outer->is_decided &&
        (kind == CXCursor_IfStmt || kind == CXCursor_SwitchStmt || kind == CXCursor_ConditionalOperator))
      return outer;
  }
  return NULL;
}

static bool names_a_switch(const Node *condition) {
  CXCursor named = clang_getCursorReferenced(condition->cursor);
  if (condition->cursor.kind == CXCursor_DeclRefExpr)
    return named.kind == CXCursor_ParmDecl &&
           (cursor_type(named).kind == CXType_Bool || cursor_type(named).kind == CXType_Enum);
  EACH_CHILD (child, condition)
    if (names_a_switch(child))
      return true;
  return false;
}

bool may_be_switched_off(const Node *node) {
  while ((node = branching_around(node)))
    if (names_a_switch(node->first))
      return true;
  return false;
}

bool is_in_uniform_branch(Tree *tree, const Node *node) {
  while ((node = branching_around(node)))
    if (!depends_on_thread(tree, node->first))
      return true;
  return false;
}

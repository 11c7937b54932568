/* What would make a variable's initializer run code. */
#include "analysis/extract/declarations/variables.h"
#include "analysis/extract/uses/body.h"

static bool is_constant(Tree *tree, CXCursor declaration) {
  const Variable *variable = extract_variable(tree->collector, declaration);
  return !variable || (variable->is_const && variable->has_initializer &&
                       variable->initialization == INITIALIZED_STATICALLY);
}

static bool is_read_as_value(const Node *name) {
  const Node *user = name->parent;
  while (user->cursor.kind == CXCursor_MemberRefExpr || user->cursor.kind == CXCursor_ParenExpr)
    name = user, user = user->parent;
  return user->cursor.kind == CXCursor_UnexposedExpr && !type_is_array(cursor_type(name->cursor));
}

static Initialization judge(Tree *tree, const Node *node) {
  CXCursor named = clang_getCursorReferenced(node->cursor);
  if (node->cursor.kind == CXCursor_CXXNewExpr)
    return INITIALIZED_BY_CALL;
  if (node->cursor.kind == CXCursor_DeclRefExpr && is_read_as_value(node)) {
    bool varies = node_local(tree, node) ? named.kind == CXCursor_ParmDecl || !cursor_evaluates(named)
                                         : cursor_is_variable(named) && !is_constant(tree, named);
    return varies ? INITIALIZED_BY_VARIABLE : INITIALIZED_STATICALLY;
  }
  if (node->cursor.kind != CXCursor_CallExpr || !cursor_is_function(named) ||
      cursor_declares_with(named, "constexpr"))
    return INITIALIZED_STATICALLY;
  if (named.kind != CXCursor_Constructor)
    return cursor_name_starts_with(named, "__builtin") ? INITIALIZED_STATICALLY : INITIALIZED_BY_CALL;
  return clang_isPODType(cursor_type(node->cursor)) && clang_CXXMethod_isDefaulted(named)
             ? INITIALIZED_STATICALLY
             : INITIALIZED_BY_CONSTRUCTOR;
}

static void find_cause(Tree *tree, const Node *node, Variable *variable) {
  if (variable->initialization != INITIALIZED_STATICALLY || node->cursor.kind == CXCursor_LambdaExpr ||
      node->is_dead)
    return;
  variable->initialization = judge(tree, node);
  if (variable->initialization != INITIALIZED_STATICALLY) {
    variable->cause = node_span(tree, node);
    variable->cause_name = cursor_name(tree->pass->arena, node->cursor);
  }
  EACH_CHILD (child, node)
    find_cause(tree, child, variable);
}

void extract_initializer(Tree *tree, const Node *declaration, Variable *variable) {
  if (declaration->last && !variable->is_constexpr)
    find_cause(tree, declaration->last, variable);
}

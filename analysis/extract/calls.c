/* The edges of the call graph. */
#include "analysis/extract/body.h"

static void add_call(Tree *tree, const Node *node, CXCursor declaration, CallKind kind) {
  Pass *pass = tree->pass;
  Function *callee = cursor_is_function(declaration) ? extract_function(pass, declaration) : NULL;
  Sides sides = node_sides(tree, node);
  if (!callee || !sides)
    return;
  callee->is_used = true;
  bool has_name = node->cursor.kind == CXCursor_DeclRefExpr || node->cursor.kind == CXCursor_MemberRefExpr;
  Span span = has_name ? locate_name(&pass->locator, node->cursor, callee->name) : node_span(tree, node);
  PUSH(pass->arena, pass->facts->calls,
       (Call){node->is_pattern ? CALL_ADDRESS : kind, node->function, callee, span, sides, node->is_dead});
}

static CallKind kind_of_mention(const Node *name, CXCursor callee) {
  const Node *user = node_user(name);
  if (!user || user->cursor.kind != CXCursor_CallExpr)
    return CALL_ADDRESS;
  CXCursor called = clang_getCursorReferenced(user->cursor);
  if (!clang_isDeclaration(called.kind) || declaration_key(called) != declaration_key(callee))
    return CALL_ADDRESS;
  return launch_configuration(user) ? CALL_LAUNCH : CALL_DIRECT;
}

void extract_calls(Tree *tree) {
  EACH (node, tree->nodes) {
    enum CXCursorKind kind = node->cursor.kind;
    if (kind == CXCursor_LambdaExpr) {
      add_call(tree, node, lambda_operator(node->cursor), CALL_ADDRESS);
    } else if (kind == CXCursor_DeclRefExpr || kind == CXCursor_MemberRefExpr || kind == CXCursor_CallExpr) {
      CXCursor callee = clang_getCursorReferenced(node->cursor);
      if (kind == CXCursor_CallExpr && callee.kind == CXCursor_Constructor)
        add_call(tree, node, callee, CALL_DIRECT);
      else if (kind != CXCursor_CallExpr && cursor_is_function(callee))
        add_call(tree, node, callee, kind_of_mention(node, callee));
    }
  }
}

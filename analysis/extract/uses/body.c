#include "analysis/extract/uses/body.h"
#include "analysis/extract/declarations/unclear.h"
#include "analysis/extract/declarations/variables.h"

#include "base/strings.h"

static bool is_visible_from(const Variable *variable, const Function *function) {
  size_t scope = strlen(variable->qualified_name) - strlen(variable->name);
  return strncmp(variable->qualified_name, function->qualified_name, scope) == 0;
}

static void note_hiding(Tree *tree, const Node *local) {
  Pass *pass = tree->pass;
  if (!tree->collector->symbols.count || !local->function || !(node_sides(tree, local) & SIDE_DEVICE))
    return;
  Variable *hidden =
      map_get(&tree->collector->symbols, hash_string(cursor_name(&tree->arena, local->cursor)));
  if (hidden && is_visible_from(hidden, local->function) &&
      !clang_Cursor_hasVarDeclExternalStorage(local->cursor))
    PUSH(pass->arena, pass->facts->remarks,
         (Remark){REMARK_HIDING, locate_name(&pass->locator, local->cursor, hidden->name), hidden->name,
                  local->function, hidden});
}

void extract_body(const Lowering *lowering, CXCursor declaration) {
  Collector *collector = lowering->collector;
  Pass *pass = collector->pass;
  Tree tree;
  tree_build(&tree, lowering, declaration);
  EACH (node, tree.nodes) {
    if (node->cursor.kind == CXCursor_GCCAsmStmt && (collector->symbols.count || pass->built))
      add_unclear(pass, UNCLEAR_ASSEMBLY, node_span(&tree, node));
    if (!clang_isDeclaration(node->cursor.kind) || cursor_is_function(node->cursor) || node->is_pattern)
      continue;
    Variable *variable = extract_variable(collector, node->cursor);
    if (variable)
      extract_initializer(&tree, node, variable);
    if (node->cursor.kind == CXCursor_VarDecl)
      note_hiding(&tree, node);
  }
  extract_calls(&tree);
  extract_remarks(&tree);
  extract_widenings(&tree);
  extract_accesses(&tree);

  tree_release(&tree);
}

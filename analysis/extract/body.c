#include "analysis/extract/body.h"

void extract_body(Pass *pass, CXCursor declaration) {
  Tree tree;
  tree_build(&tree, pass, declaration);
  EACH (node, tree.nodes)
    if (clang_isDeclaration(node->cursor.kind) && !cursor_is_function(node->cursor) && !node->is_pattern)
      extract_variable(pass, node->cursor);
  extract_calls(&tree);
  extract_accesses(&tree);
  tree_release(&tree);
}

#include "analysis/extract/uses/tree.h"
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/declarations/variables.h"

#include <string.h>

static enum CXCursorKind kind_of(const Node *node) {
  return node->cursor.kind;
}

bool node_is_cast(const Node *node) {
  enum CXCursorKind kind = kind_of(node);
  return kind == CXCursor_CStyleCastExpr ||
         (kind >= CXCursor_CXXStaticCastExpr && kind <= CXCursor_CXXFunctionalCastExpr);
}

bool node_is_assignment(const Node *node) {
  return kind_of(node) == CXCursor_BinaryOperator &&
         clang_getCursorBinaryOperatorKind(node->cursor) == CXBinaryOperator_Assign;
}

bool node_is_unary(const Node *node, enum CXUnaryOperatorKind kind) {
  return kind_of(node) == CXCursor_UnaryOperator && node->first &&
         clang_getCursorUnaryOperatorKind(node->cursor) == kind;
}

uint32_t parameter_position(const Node *parameter) {
  uint32_t position = 0;
  for (const Node *sibling = parameter->parent->first; sibling != parameter; sibling = sibling->next)
    position += kind_of(sibling) == CXCursor_ParmDecl;
  return position;
}

static bool only_wraps(const Node *node) {
  return node->first && node->first == node->last &&
         (kind_of(node) == CXCursor_ParenExpr || kind_of(node) == CXCursor_UnexposedExpr);
}

Node *node_operand(Node *node) {
  while (only_wraps(node))
    node = node->first;
  return node;
}

Node *node_user(const Node *node) {
  Node *user = node->parent;
  while (user && only_wraps(user))
    user = user->parent;
  return user;
}

Sides node_sides(const Tree *tree, const Node *node) {
  return (node->function ? node->function->sides : tree->sides) & tree->pass->sides;
}

Span node_span(const Tree *tree, const Node *node) {
  return locate_extent(&tree->pass->locator, node->cursor);
}

static CXCursor named_by(const Node *node) {
  return kind_of(node) == CXCursor_DeclRefExpr ? clang_getCursorReferenced(node->cursor) : node->cursor;
}

static bool is_automatic(CXCursor declaration) {
  return declaration.kind == CXCursor_ParmDecl ||
         (declaration.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclGlobalStorage(declaration) == 0);
}

Local *node_local(const Tree *tree, const Node *node) {
  CXCursor declaration = named_by(node);
  return is_automatic(declaration) ? map_get(&tree->locals, declaration_key(declaration)) : NULL;
}

/* An operator that is a method has its object among the arguments. */
static uint32_t object_arguments(const Node *call) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  return callee.kind == CXCursor_CXXMethod && call->first &&
         is_same_expression(call->first->cursor, clang_Cursor_getArgument(call->cursor, 0));
}

Node *call_argument(const Node *call, uint32_t index) {
  uint32_t objects = object_arguments(call);
  if (index == ARGUMENT_THIS)
    return objects                                                         ? call->first
           : call->first && kind_of(call->first) == CXCursor_MemberRefExpr ? call->first->last
                                                                           : NULL;
  CXCursor argument = clang_Cursor_getArgument(call->cursor, index + objects);
  EACH_CHILD (child, call)
    if (is_same_expression(child->cursor, argument))
      return child;
  return NULL;
}

bool call_argument_index(const Node *call, const Node *child, uint32_t *index) {
  int count = clang_Cursor_getNumArguments(call->cursor);
  for (int i = 0; i < count; i++)
    if (is_same_expression(child->cursor, clang_Cursor_getArgument(call->cursor, (unsigned)i))) {
      uint32_t objects = object_arguments(call);
      *index = (uint32_t)i < objects ? ARGUMENT_THIS : (uint32_t)i - objects;
      return true;
    }
  return false;
}

Node *launch_configuration(const Node *call) {
  Node *second = kind_of(call) == CXCursor_CallExpr && call->first ? call->first->next : NULL;
  bool matches = second && kind_of(second) == CXCursor_CallExpr &&
                 cursor_is_named(second->cursor, "__cudaPushCallConfiguration cudaConfigureCall");
  return matches ? second : NULL;
}

static void note_local(Tree *tree, Node *node) {
  CXCursor declaration = named_by(node);
  if (!is_automatic(declaration))
    return;
  uint64_t key = declaration_key(declaration);
  Local *local = map_get(&tree->locals, key);
  if (!local) {
    local = NEW(&tree->arena, Local);
    local->declaration = declaration;
    map_put(&tree->arena, &tree->locals, key, local);
  }
  if (kind_of(node) == CXCursor_DeclRefExpr)
    PUSH(&tree->arena, local->references, node);
  else
    local->node = node;
}

/* Types and template arguments hold expressions too, and libclang lists them as children. */
static bool is_evaluated(CXCursor child, const Node *parent) {
  switch (kind_of(parent)) {
  case CXCursor_UnaryExpr:
  case CXCursor_CXXTypeidExpr:
  case CXCursor_DeclRefExpr:
    return false;
  case CXCursor_VarDecl:
  case CXCursor_ParmDecl:
  case CXCursor_UnexposedDecl:
    return is_same_expression(child, clang_Cursor_getVarDeclInitializer(parent->cursor));
  case CXCursor_Constructor:
    return true;
  default:
    return !cursor_is_function(parent->cursor) || !clang_isExpression(child.kind);
  }
}

/* A lambda's parameters and body belong to the lambda; its captures belong to the function around it. */
static void enter_lambda(Tree *tree, Node *node) {
  CXCursor method = lambda_operator(node->parent->cursor);
  if (cursor_is_function(method) && !node->is_pattern)
    node->function = extract_function(tree->collector, method);
  else
    node->is_pattern = true;
}

typedef struct {
  Tree *tree;
  Node *parent;
} Growth;

static void add_children(Tree *tree, Node *node);

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor unused, CXClientData data) {
  Tree *tree = ((Growth *)data)->tree;
  Node *parent = ((Growth *)data)->parent;
  bool is_variable = cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl ||
                     cursor.kind == CXCursor_UnexposedDecl;
  if (cursor_is_record(cursor) && kind_of(parent) == CXCursor_DeclStmt && !parent->is_pattern)
    PUSH(&tree->pass->scratch, tree->collector->queued, cursor);
  if (!(is_variable || clang_isExpression(cursor.kind) || clang_isStatement(cursor.kind)) ||
      !is_evaluated(cursor, parent))
    return CXChildVisit_Continue;
  /* In an instance, a template's value parameter is a name of nothing, around the argument itself. */
  if (cursor.kind == CXCursor_DeclRefExpr && !parent->is_pattern &&
      clang_Cursor_isNull(clang_getCursorReferenced(cursor)))
    cursor.kind = CXCursor_ParenExpr;
  Node *node = NEW(&tree->arena, Node);
  *node = (Node){.cursor = cursor,
                 .parent = parent,
                 .function = parent->function,
                 .is_dead = parent->is_dead || is_dead_code(tree->lowering, cursor),
                 .is_pattern = parent->is_pattern};
  /* A default argument runs on the side of the caller that leaves it out. */
  node->is_pattern |=
      kind_of(parent) == CXCursor_ParmDecl && node->function && node->function->sides != SIDE_HOST;

  *(parent->last ? &parent->last->next : &parent->first) = node;
  parent->last = node;
  if (kind_of(parent) == CXCursor_LambdaExpr &&
      (cursor.kind == CXCursor_ParmDecl || cursor.kind == CXCursor_CompoundStmt))
    enter_lambda(tree, node);
  add_children(tree, node);
  return CXChildVisit_Continue;
}

static void add_children(Tree *tree, Node *node) {
  PUSH(&tree->arena, tree->nodes, node);
  note_local(tree, node);
  enum CXCursorKind kind = kind_of(node);
  if (kind != CXCursor_IntegerLiteral && kind != CXCursor_FloatingLiteral && kind != CXCursor_DeclRefExpr)
    clang_visitChildren(node->cursor, add_child, &(Growth){tree, node});
}

void tree_build(Tree *tree, const Lowering *lowering, CXCursor declaration) {
  Collector *collector = lowering->collector;
  *tree = (Tree){.lowering = lowering, .collector = collector, .pass = collector->pass, .sides = SIDE_BOTH};
  tree->root = NEW(&tree->arena, Node);
  tree->root->cursor = declaration;
  if (cursor_is_function(declaration)) {
    tree->root->function = extract_function(collector, declaration);
  } else if (declaration.kind == CXCursor_FieldDecl) {
    tree->root->is_pattern = true;
  } else {
    const Variable *variable = extract_variable(collector, declaration);
    tree->sides = variable && variable->space != SPACE_HOST ? SIDE_DEVICE : SIDE_HOST;
  }
  add_children(tree, tree->root);
}

void tree_release(Tree *tree) {
  arena_release(&tree->arena);
}

/* Kernel launches, with their shapes as far as those are constant. */
#include "analysis/extract/declarations/body.h"
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/declarations/runtime.h"
#include "analysis/extract/declarations/sent_pointers.h"
#include "analysis/extract/declarations/values.h"

typedef struct {
  Tree *tree;
  Node *name;
  int64_t *extent;
} Axes;

/* dim3 block;  block.x = 64; */
static enum CXVisitorResult read_assigned_axis(CXCursor field, CXClientData data) {
  Axes *axes = data;
  Node *value = local_value(axes->tree, node_local(axes->tree, axes->name), field, axes->name).expression;
  *axes->extent++ =
      value && !value->is_conditional && !value->is_dead ? constant_count(axes->tree, value) : UNKNOWN;
  return CXVisit_Continue;
}

static void read_shape(Tree *tree, Node *argument, int64_t shape[3]);

static void read_named_shape(Tree *tree, Node *name, int64_t shape[3]) {
  CXCursor declaration = clang_getCursorReferenced(name->cursor);
  CXType type = cursor_type(declaration);
  if (declaration.kind != CXCursor_VarDecl || !cursor_is_named(clang_getTypeDeclaration(type), "dim3") ||
      type_size(type) != 3 * sizeof(uint32_t))
    return;
  if (node_local(tree, name)) {
    clang_Type_visitFields(type, read_assigned_axis, &(Axes){tree, name, shape});
  } else if (clang_isConstQualifiedType(type) && tree->root->function) {
    Tree initializer;
    tree_build(&initializer, tree->collector, declaration);
    read_shape(&initializer, initializer.root->last, shape);
    tree_release(&initializer);
  }
}

/* A dim3 does not evaluate, but the arguments of its constructor do. */
static void read_shape(Tree *tree, Node *argument, int64_t shape[3]) {
  shape[0] = shape[1] = shape[2] = UNKNOWN;
  Node *node = argument && !is_guarded(tree, argument) ? under_casts(follow_locals(tree, argument)) : NULL;
  if (node && node->cursor.kind == CXCursor_DeclRefExpr)
    read_named_shape(tree, node, shape);
  if (!node || node->cursor.kind != CXCursor_CallExpr)
    return;
  CXCursor constructor = clang_getCursorReferenced(node->cursor);
  bool is_copy = clang_Cursor_isNull(constructor) || clang_CXXConstructor_isCopyConstructor(constructor) ||
                 clang_CXXConstructor_isMoveConstructor(constructor);
  if (is_copy)
    read_shape(tree, node->first == node->last ? node->first : NULL, shape);
  else if (constructor.kind == CXCursor_Constructor && clang_Cursor_getNumArguments(constructor) == 3)
    for (uint32_t axis = 0; axis < 3; axis++)
      shape[axis] = call_argument(node, axis) ? constant_count(tree, call_argument(node, axis)) : 1;
}

static Function *kernel_named(Tree *tree, Node *node) {
  node = under_casts(follow_locals(tree, node));
  if (node_is_unary(node, CXUnaryOperator_AddrOf))
    node = node_operand(node->first);
  CXCursor kernel = clang_getCursorReferenced(node->cursor);
  return node->cursor.kind == CXCursor_DeclRefExpr && cursor_is_function(kernel)
             ? extract_function(tree->collector, kernel)
             : NULL;
}

static void read_pointers(Tree *tree, Node *call, OldLaunch *launch) {
  Node *argument;
  for (uint32_t i = 0; (argument = call_argument(call, i)); i++) {
    if (cursor_type(argument->cursor).kind == CXType_Record)
      read_copied_pointers(tree, argument, &launch->members);
    if (type_target(cursor_type(argument->cursor)).kind != CXType_Record)
      continue;
    TransferOperand target = trace_pointer(tree, argument).operand;
    if (target.origin == OLD_ORIGIN_MAPPED)
      PUSH(tree->pass->arena, launch->pointers, (SentPointer){.member_name = "", .target = target});
  }
}

/* launch_checked(step, grid, block): which argument is the shape is the wrapper's affair. */
static void read_wrapped_launch(Tree *tree, Node *call) {
  Node *first = call_argument(call, 0);
  Function *kernel = first ? kernel_named(tree, first) : NULL;
  if (kernel && kernel->is_kernel && is_launcher(call->cursor))
    PUSH(tree->pass->arena, tree->pass->facts->launches,
         (OldLaunch){.site = call_site(tree, call),
                     .kernel = kernel,
                     .grid = {UNKNOWN, UNKNOWN, UNKNOWN},
                     .block = {UNKNOWN, UNKNOWN, UNKNOWN}});
}

void extract_launches(Tree *tree) {
  EACH (node, tree->nodes) {
    if (node->cursor.kind != CXCursor_CallExpr || node->is_pattern || !node_sides(tree, node))
      continue;
    Node *configuration = launch_configuration(node);
    bool is_call =
        !configuration && cursor_is_named(node->cursor, "cudaLaunchKernel cudaLaunchCooperativeKernel");
    Node *kernel = configuration ? node->first : is_call ? call_argument(node, 0) : NULL;
    if (!kernel && node_sides(tree, node) & SIDE_HOST)
      read_wrapped_launch(tree, node);
    if (!kernel)
      continue;
    tree->site = node;
    OldLaunch launch = {.site = call_site(tree, node),
                        .kernel = kernel_named(tree, kernel),
                        .is_conditional = node->is_conditional};
    read_shape(tree, call_argument(is_call ? node : configuration, is_call), launch.grid);
    read_shape(tree, call_argument(is_call ? node : configuration, is_call + 1U), launch.block);
    read_pointers(tree, node, &launch);
    PUSH(tree->pass->arena, tree->pass->facts->launches, launch);
  }
}

/* The edges of the call graph. */
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/declarations/types.h"
#include "analysis/extract/uses/body.h"
#include "analysis/extract/uses/runtime.h"
#include "base/strings.h"

static void add_call(Tree *tree, const Node *node, CXCursor declaration, CallKind kind) {
  Pass *pass = tree->pass;
  Function *callee = cursor_is_function(declaration) ? extract_function(tree->collector, declaration) : NULL;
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

/* thrust::transform(..., Scale()): the call lies in library code that we do not read. */
static void add_functors(Tree *tree, const Node *call, const char *callee) {
  if (starts_with(callee, "thrust::") || starts_with(callee, "cub::"))
    EACH_CHILD (argument, call) {
      CXCursor type = clang_getTypeDeclaration(cursor_type(argument->cursor));
      if (cursor_is_record(type) && cursor_is_own(type))
        add_call(tree, argument, class_call_operator(type), CALL_FUNCTOR);
    }
}

/* clang lets these pass in a function for both sides, and lets any constexpr function pass. */
static void note_host_library_call(Tree *tree, const Node *call, CXCursor callee, const char *name) {
  Pass *pass = tree->pass;
  bool is_listed = is_word_in(name, "std::min std::max std::clamp std::get");
  bool is_method = starts_with(name, "std::") && callee.kind == CXCursor_CXXMethod &&
                   !clang_CXXMethod_isDefaulted(callee) && !starts_with(name, "std::initializer_list") &&
                   !written_sides(cursor_attributes(callee));
  if (!is_listed && !is_method && !is_host_only_library_function(name))
    return;
  Node *named = call->first ? node_operand(call->first) : NULL;
  bool has_name =
      named && (named->cursor.kind == CXCursor_DeclRefExpr || named->cursor.kind == CXCursor_MemberRefExpr) &&
      cursor_is_function(clang_getCursorReferenced(named->cursor));
  Span span = has_name ? locate_name(&pass->locator, named->cursor, cursor_name(&tree->arena, callee))
                       : node_span(tree, call);
  EACH (region, tree->collector->inert_regions)
    if (span_contains(region, span))
      return;
  bool is_constexpr = is_listed || cursor_declares_with(callee, "constexpr");

  PUSH(pass->arena, pass->facts->remarks,
       (Remark){is_constexpr ? REMARK_HOST_CONSTEXPR_CALL : REMARK_HOST_ONLY_CALL, span,
                arena_strdup(pass->arena, name), call->function, NULL});
}

static void note_library_call(Tree *tree, const Node *call, CXCursor callee) {
  if (tree->pass->job->unit.language != LANGUAGE_CUDA || call->is_pattern || cursor_is_own(callee))
    return;
  const char *name = cursor_qualified_name(&tree->arena, callee);
  if (node_sides(tree, call) & SIDE_HOST)
    add_functors(tree, call, name);
  if (node_sides(tree, call) & SIDE_DEVICE && call->function && !call->is_dead)
    note_host_library_call(tree, call, callee, name);
}

/* An instance of a class template is declared nowhere, so its layout is taken where it may cross. */
static void extract_pointees(Tree *tree, const Node *call) {
  EACH_CHILD (argument, call) {
    Node *pointer = node_operand(argument);
    while (node_is_cast(pointer) && pointer->last)
      pointer = node_operand(pointer->last);
    CXType target = type_target(cursor_type(pointer->cursor));
    if (target.kind == CXType_Record && cursor_is_own(clang_getTypeDeclaration(target)))
      extract_type(tree->collector, target);
  }
}

void extract_calls(Tree *tree) {
  EACH (node, tree->nodes) {
    enum CXCursorKind kind = node->cursor.kind;
    if (kind == CXCursor_LambdaExpr) {
      add_call(tree, node, lambda_operator(node->cursor), CALL_ADDRESS);
    } else if (kind == CXCursor_DeclRefExpr || kind == CXCursor_MemberRefExpr || kind == CXCursor_CallExpr) {
      CXCursor callee = clang_getCursorReferenced(node->cursor);
      if (kind == CXCursor_CallExpr && !node->is_pattern &&
          (takes_device_pointers(callee) || launch_configuration(node)))
        extract_pointees(tree, node);
      if (kind == CXCursor_CallExpr && callee.kind == CXCursor_Constructor)
        add_call(tree, node, callee, CALL_DIRECT);
      else if (kind == CXCursor_CallExpr && cursor_is_function(callee))
        note_library_call(tree, node, callee);
      else if (cursor_is_function(callee))
        add_call(tree, node, callee, kind_of_mention(node, callee));
    }
  }
}

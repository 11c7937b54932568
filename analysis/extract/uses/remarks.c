/* Uses of modules, of pointers to device functions, and of what CUDA has removed. */
#include "analysis/extract/uses/body.h"
#include "analysis/facts/removed.h"
#include "base/strings.h"

static void add_remark(Tree *tree, const Node *node, RemarkKind kind, Span span, const char *name) {
  Pass *pass = tree->pass;
  PUSH(pass->arena, pass->facts->remarks,
       (Remark){kind, span, arena_strdup(pass->arena, name), node->function, NULL});
}

/* A literal, or a constant that is one. "" for anything else. */
static const char *text_of(Tree *tree, Node *argument) {
  CXCursor cursor = argument ? node_operand(argument)->cursor : clang_getNullCursor();
  if (cursor.kind == CXCursor_StringLiteral) {
    const char *spelling = cursor_name(&tree->arena, cursor);
    return *spelling == '"' ? arena_strndup(&tree->arena, spelling + 1, strlen(spelling) - 2) : "";
  }
  CXCursor named =
      cursor.kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(cursor) : clang_getNullCursor();
  const Local *local = named.kind == CXCursor_VarDecl ? node_local(tree, node_operand(argument)) : NULL;
  bool is_fixed = named.kind == CXCursor_VarDecl &&
                  (clang_isConstQualifiedType(cursor_type(named)) || (local && local->references.count == 1));
  CXEvalResult result = is_fixed ? clang_Cursor_Evaluate(named) : NULL;
  const char *text = result && clang_EvalResult_getKind(result) == CXEval_StrLiteral
                         ? arena_strdup(&tree->arena, clang_EvalResult_getAsStr(result))
                         : "";
  if (result)
    clang_EvalResult_dispose(result);
  return text;
}

static void note_module_call(Tree *tree, const Node *call, const char *callee) {
  static const struct {
    const char *names;
    RemarkKind kind;
    int argument; /* the name or the file; -1 if there is none */
  } calls[] = {
      {"cuModuleGetFunction cuLibraryGetKernel cudaLibraryGetKernel cuLibraryGetUnifiedFunction",
       REMARK_KERNEL_SOUGHT, 2},
      {"cuModuleGetGlobal cuModuleGetGlobal_v2 cuLibraryGetGlobal cuLibraryGetManaged cudaLibraryGetGlobal "
       "cudaLibraryGetManaged",
       REMARK_GLOBAL_SOUGHT, 3},
      {"cuModuleLoad cuLibraryLoadFromFile cudaLibraryLoadFromFile", REMARK_MODULE_LOADED, 1},
      {"cuModuleLoadData cuModuleLoadDataEx cuModuleLoadFatBinary cuLibraryLoadData cudaLibraryLoadData",
       REMARK_MODULE_LOADED, -1},
      {"nvrtcCreateProgram", REMARK_MODULE_COMPILED, -1},
  };
  for (size_t i = 0; i < COUNT_OF(calls); i++)
    if (is_word_in(callee, calls[i].names)) {
      Node *argument = calls[i].argument < 0 ? NULL : call_argument(call, (uint32_t)calls[i].argument);
      add_remark(tree, call, calls[i].kind, node_span(tree, argument ? argument : call),
                 text_of(tree, argument));
    }
}

static bool is_inert(const Tree *tree, Span span) {
  EACH (region, tree->collector->inert_regions)
    if (span_contains(region, span))
      return true;
  return false;
}

static void note_if_removed(Tree *tree, const Node *node, CXCursor declaration) {
  Pass *pass = tree->pass;
  bool may_be = pass->job->legacy_headers.count ||
                (node_sides(tree, node) & SIDE_DEVICE && cursor_is_function(declaration));
  const char *name = may_be && !cursor_is_own(declaration) ? cursor_name(&tree->arena, declaration) : "";
  const RemovedName *removed = removed_name_find(name);
  Path home = removed ? locate_point(&pass->locator, clang_getCursorLocation(declaration)).path : NULL;
  if (!home ||
      (removed->header && !(path_inside(pass->job->resources, home) && ends_with(home, removed->header))))
    return;
  Span span = locate_name(&pass->locator, node->cursor, name);
  if (!removed->architecture || (node_sides(tree, node) & SIDE_DEVICE && !is_inert(tree, span)))
    add_remark(tree, node, REMARK_REMOVED_NAME, span, name);
}

static const char *signature_of(Tree *tree, CXType type) {
  type = clang_getCanonicalType(type);
  while (type.kind == CXType_Pointer || type_is_reference(type))
    type = clang_getCanonicalType(clang_getPointeeType(type));
  return type.kind == CXType_FunctionProto
             ? replace_all(&tree->arena, type_spelling(&tree->arena, type), " noexcept", "")
             : NULL;
}

static bool is_called(const Node *name) {
  const Node *user = node_user(name);
  return user && user->cursor.kind == CXCursor_CallExpr &&
         declaration_key(clang_getCursorReferenced(user->cursor)) ==
             declaration_key(clang_getCursorReferenced(name->cursor));
}

static void note_call(Tree *tree, const Node *call, CXCursor callee) {
  const char *signature = NULL;
  if (cursor_is_function(callee) &&
      (cursor_name_starts_with(callee, "cu") || cursor_name_starts_with(callee, "nvrtc")) &&
      !cursor_is_own(callee))
    note_module_call(tree, call, cursor_name(&tree->arena, callee));
  /* A lambda that turns into a pointer. */
  else if (callee.kind == CXCursor_ConversionFunction &&
           (signature = signature_of(tree, cursor_type(call->cursor))))
    add_remark(tree, call, REMARK_ADDRESS_TAKEN, node_span(tree, call), signature);
  else if (!cursor_is_function(callee) && call->first && call->function &&
           node_sides(tree, call) & SIDE_DEVICE && !launch_configuration(call) &&
           (signature = signature_of(tree, cursor_type(call->first->cursor))))
    add_remark(tree, call, REMARK_POINTER_CALLED, node_span(tree, call->first), signature);
}

void extract_remarks(Tree *tree) {
  EACH (node, tree->nodes) {
    enum CXCursorKind kind = node->cursor.kind;
    if (node->is_pattern ||
        (kind != CXCursor_CallExpr && kind != CXCursor_DeclRefExpr && kind != CXCursor_MemberRefExpr))
      continue;
    CXCursor named = clang_getCursorReferenced(node->cursor);
    if (kind == CXCursor_CallExpr) {
      note_call(tree, node, named);
      continue;
    }
    note_if_removed(tree, node, named);
    if (kind != CXCursor_DeclRefExpr || !cursor_is_function(named) || is_called(node) ||
        !cursor_attributes(named).is_device)
      continue;
    const char *signature = signature_of(tree, cursor_type(named));
    if (signature)
      add_remark(tree, node, REMARK_ADDRESS_TAKEN, node_span(tree, node), signature);
  }
}

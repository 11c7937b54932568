#include "analysis/extract/worker/walk.h"
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/declarations/types.h"
#include "analysis/extract/declarations/variables.h"
#include "analysis/extract/lower/lower.h"
#include "analysis/extract/uses/body.h"

static void extract_declaration(Collector *collector, CXCursor declaration);

static enum CXChildVisitResult visit_declaration(CXCursor cursor, CXCursor parent, CXClientData collector) {
  if (clang_isDeclaration(cursor.kind) && cursor_is_own(cursor))
    extract_declaration(collector, cursor);
  return CXChildVisit_Continue;
}

static void extract_declaration(Collector *collector, CXCursor declaration) {
  Pass *pass = collector->pass;
  if (declaration.kind == CXCursor_FunctionTemplate || cursor_is_function(declaration)) {
    if (!cursor_is_in_template(declaration))
      extract_function(collector, declaration);
    else if (clang_isCursorDefinition(declaration))
      PUSH(&pass->scratch, collector->patterns,
           (Pattern){locate_point(&pass->locator, clang_getCursorLocation(declaration)),
                     locate_extent(&pass->locator, declaration)});
  } else if (cursor_is_variable(declaration) || declaration.kind == CXCursor_FieldDecl) {
    if (!cursor_is_in_template(declaration) &&
        (extract_variable(collector, declaration) || declaration.kind == CXCursor_FieldDecl))
      PUSH(&pass->scratch, collector->queued, declaration);
  } else if (cursor_is_record(declaration)) {
    if (clang_isCursorDefinition(declaration) && !cursor_is_in_template(declaration))
      extract_type(collector, clang_getCursorType(declaration));
    clang_visitChildren(declaration, visit_declaration, collector);
  } else if (declaration.kind == CXCursor_Namespace || declaration.kind == CXCursor_LinkageSpec ||
             declaration.kind == CXCursor_FriendDecl || declaration.kind == CXCursor_ClassTemplate ||
             declaration.kind == CXCursor_ClassTemplatePartialSpecialization) {
    clang_visitChildren(declaration, visit_declaration, collector);
  }
}

static enum CXChildVisitResult find_local_function(CXCursor cursor, CXCursor parent, CXClientData unused) {
  return cursor.kind == CXCursor_LambdaExpr || cursor_is_record(cursor) ? CXChildVisit_Break
                                                                        : CXChildVisit_Recurse;
}

/* Host code can hold functions for the device. */
static bool is_left_to_other_pass(Collector *collector, CXCursor cursor) {
  Sides sides = collector->pass->sides;
  const Function *function =
      cursor_is_function(cursor) && sides != SIDE_BOTH && collector->pass->job->unit.language == LANGUAGE_CUDA
          ? extract_function(collector, cursor)
          : NULL;
  if (!function || function->sides & sides || function->is_constexpr)
    return false;
  return sides == SIDE_HOST ? function->is_instantiation
                            : !clang_visitChildren(cursor, find_local_function, NULL);
}

void extract_declarations(Collector *collector) {
  EACH (cursor, collector->pass->top_level)
    if (clang_isDeclaration(cursor.kind))
      extract_declaration(collector, cursor);
  Lowering lowering = {.collector = collector};
  resume_lowering(&lowering);
  for (uint32_t i = 0; i < collector->queued.count; i++) {
    CXCursor cursor = collector->queued.items[i];
    if (is_left_to_other_pass(collector, cursor))
      continue;
    if (cursor_is_function(cursor) || (cursor_is_variable(cursor) && clang_isCursorDefinition(cursor)))
      lower_routine(&lowering, cursor);
    if (cursor_is_record(cursor))
      extract_declaration(collector, cursor);
    else
      extract_body(&lowering, cursor);
  }
}

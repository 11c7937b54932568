#include "analysis/extract/body.h"

void add_declaration(Pass *pass, Declarations *declarations, Declaration declaration) {
  declaration.sides = pass->sides;
  EACH_REF (known, *declarations)
    if (span_equal(known->name, declaration.name) && known->is_definition == declaration.is_definition) {
      known->sides |= pass->sides;
      return;
    }
  PUSH(pass->arena, *declarations, declaration);
}

static enum CXChildVisitResult visit_declaration(CXCursor cursor, CXCursor parent, CXClientData pass) {
  if (clang_isDeclaration(cursor.kind) && cursor_is_own(cursor))
    extract_declaration(pass, cursor);
  return CXChildVisit_Continue;
}

void extract_declaration(Pass *pass, CXCursor declaration) {
  if (declaration.kind == CXCursor_FunctionTemplate || cursor_is_function(declaration)) {
    if (!cursor_is_in_template(declaration))
      extract_function(pass, declaration);
    else if (clang_isCursorDefinition(declaration))
      PUSH(&pass->scratch, pass->patterns, declaration);
  } else if (cursor_is_variable(declaration) || declaration.kind == CXCursor_FieldDecl) {
    if (!cursor_is_in_template(declaration) &&
        (extract_variable(pass, declaration) || declaration.kind == CXCursor_FieldDecl))
      extract_body(pass, declaration);
  } else if (cursor_is_record(declaration)) {
    if (clang_isCursorDefinition(declaration) && !cursor_is_in_template(declaration))
      extract_type(pass, clang_getCursorType(declaration));
    clang_visitChildren(declaration, visit_declaration, pass);
  } else if (declaration.kind == CXCursor_Namespace || declaration.kind == CXCursor_LinkageSpec ||
             declaration.kind == CXCursor_FriendDecl || declaration.kind == CXCursor_ClassTemplate ||
             declaration.kind == CXCursor_ClassTemplatePartialSpecialization) {
    clang_visitChildren(declaration, visit_declaration, pass);
  }
}

void extract_declarations(Pass *pass) {
  EACH (cursor, pass->top_level)
    if (clang_isDeclaration(cursor.kind))
      extract_declaration(pass, cursor);
  for (uint32_t i = 0; i < pass->queued_bodies.count; i++)
    extract_body(pass, pass->queued_bodies.items[i]);
  extract_wrapped_transfers(pass);
  EACH (cursor, pass->ordered_fills)
    extract_ordered_fill(pass, cursor);
}

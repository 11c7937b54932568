#include "analysis/extract/index/relations.h"

#include "analysis/extract/index/entities.h"
#include "base/strings.h"

enum { LONGEST_TYPE = 200 };

typedef struct {
  Arena *arena;
  Pass *pass;
  Entity *entity;
} Relating;

static void add_parent(Relating *relating, CXCursor parent) {
  Pass *pass = relating->pass;
  EntityKind kind;
  if (entity_kind_of(parent, &kind))
    PUSH(relating->arena, relating->entity->parents,
         describe_entity(&pass->scratch, &pass->locator, pass->job, cursor_pattern(parent)).id);
}

static enum CXChildVisitResult visit_base(CXCursor child, CXCursor parent, CXClientData relating) {
  if (child.kind == CXCursor_CXXBaseSpecifier)
    add_parent(relating, clang_getTypeDeclaration(cursor_type(child)));
  return child.kind == CXCursor_FieldDecl || cursor_is_function(child) ? CXChildVisit_Break
                                                                       : CXChildVisit_Continue;
}

static void add_overridden(Relating *relating, CXCursor method) {
  CXCursor *overridden;
  unsigned count;
  clang_getOverriddenCursors(method, &overridden, &count);
  for (unsigned i = 0; i < count; i++)
    add_parent(relating, overridden[i]);
  clang_disposeOverriddenCursors(overridden);
}

static void add_type(Relating *relating, CXType type) {
  Pass *pass = relating->pass;
  Entity *entity = relating->entity;
  CXType named = clang_getCanonicalType(type);
  if (!entity_is_function(entity) && !entity->resolved_type && !clang_equalTypes(named, type)) {
    const char *resolved = type_spelling(&pass->scratch, named);
    if (!string_equal(resolved, entity->detail) && !strstr(resolved, "type-parameter") &&
        strlen(resolved) < LONGEST_TYPE)
      entity->resolved_type = arena_strdup(relating->arena, resolved);
  }
  CXCursor call = starts_with(entity->detail, "(lambda") || starts_with(entity->detail, "const (lambda")
                      ? class_call_operator(clang_getTypeDeclaration(named))
                      : clang_getNullCursor();
  if (!clang_Cursor_isNull(call))
    entity->resolved_type =
        replace_all(relating->arena, describe_entity(&pass->scratch, &pass->locator, pass->job, call).detail,
                    "operator()", "");
  while (type_target(named).kind != CXType_Invalid)
    named = type_target(named);
  CXCursor declaration = clang_getTypeDeclaration(named);
  declaration =
      clang_isDeclaration(declaration.kind) ? cursor_pattern(declaration) : clang_getTypeDeclaration(type);
  if (!clang_isDeclaration(declaration.kind))
    return;
  CXCursor definition = clang_getCursorDefinition(declaration);
  declaration = clang_Cursor_isNull(definition) ? declaration : definition;
  entity->type_declaration =
      locate_name(&pass->locator, declaration, cursor_name(&pass->scratch, declaration));
}

void relate_entity(Arena *arena, Pass *pass, CXCursor declaration, Entity *entity) {
  Relating relating = {arena, pass, entity};
  CXCursor pattern = cursor_pattern(declaration);
  if (entity->kind <= ENTITY_FIELD || entity->kind == ENTITY_ENUMERATOR)
    add_type(&relating, clang_getCursorType(pattern));
  else if (entity->kind == ENTITY_TYPEDEF)
    add_type(&relating, aliased_type(pattern));
  else if (entity_is_function(entity))
    add_type(&relating, clang_getCursorResultType(pattern));
  if (entity->is_virtual && !entity->is_library)
    add_overridden(&relating, pattern);
  if (entity->kind == ENTITY_STRUCT && !entity->is_library)
    clang_visitChildren(clang_getCursorDefinition(pattern), visit_base, &relating);
}

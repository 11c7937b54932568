#include "analysis/extract/index/entities.h"

#include "analysis/source/wording.h"
#include "base/strings.h"

bool entity_kind_of(CXCursor declaration, EntityKind *kind) {
  static const struct {
    enum CXCursorKind cursor;
    EntityKind entity;
  } kinds[] = {{CXCursor_VarDecl, ENTITY_VARIABLE},
               {CXCursor_ParmDecl, ENTITY_PARAMETER},
               {CXCursor_FieldDecl, ENTITY_FIELD},
               {CXCursor_FunctionDecl, ENTITY_FUNCTION},
               {CXCursor_CXXMethod, ENTITY_METHOD},
               {CXCursor_ConversionFunction, ENTITY_METHOD},
               {CXCursor_Constructor, ENTITY_CONSTRUCTOR},
               {CXCursor_Destructor, ENTITY_CONSTRUCTOR},
               {CXCursor_StructDecl, ENTITY_STRUCT},
               {CXCursor_ClassDecl, ENTITY_STRUCT},
               {CXCursor_UnionDecl, ENTITY_STRUCT},
               {CXCursor_ClassTemplate, ENTITY_STRUCT},
               {CXCursor_ClassTemplatePartialSpecialization, ENTITY_STRUCT},
               {CXCursor_EnumDecl, ENTITY_ENUM},
               {CXCursor_EnumConstantDecl, ENTITY_ENUMERATOR},
               {CXCursor_TypedefDecl, ENTITY_TYPEDEF},
               {CXCursor_TypeAliasDecl, ENTITY_TYPEDEF},
               {CXCursor_TypeAliasTemplateDecl, ENTITY_TYPEDEF},
               {CXCursor_TemplateTypeParameter, ENTITY_TEMPLATE_PARAMETER},
               {CXCursor_NonTypeTemplateParameter, ENTITY_TEMPLATE_PARAMETER},
               {CXCursor_TemplateTemplateParameter, ENTITY_TEMPLATE_PARAMETER},
               {CXCursor_Namespace, ENTITY_NAMESPACE},
               {CXCursor_NamespaceAlias, ENTITY_NAMESPACE},
               {CXCursor_MacroDefinition, ENTITY_MACRO},
               {CXCursor_UnexposedDecl, ENTITY_VARIABLE}}; /* variable templates and structured bindings */
  enum CXCursorKind wanted = declaration.kind == CXCursor_FunctionTemplate
                                 ? clang_getTemplateCursorKind(declaration)
                                 : declaration.kind;
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (kinds[i].cursor == wanted) {
      *kind = kinds[i].entity;
      return true;
    }
  return false;
}

typedef struct {
  Arena *arena;
  Strings template_parameters, parameters;
  Attributes attributes;
} Signature;

static enum CXChildVisitResult read_signature_part(CXCursor part, CXCursor parent, CXClientData data) {
  Signature *signature = data;
  Arena *arena = signature->arena;
  if (clang_isAttribute(part.kind)) {
    attributes_add(&signature->attributes, part);
  } else if (part.kind == CXCursor_TemplateTypeParameter || part.kind == CXCursor_TemplateTemplateParameter) {
    PUSH(arena, signature->template_parameters, arena_printf(arena, "class %s", cursor_name(arena, part)));
  } else if (part.kind == CXCursor_ParmDecl || part.kind == CXCursor_NonTypeTemplateParameter) {
    Strings *list = part.kind == CXCursor_ParmDecl ? &signature->parameters : &signature->template_parameters;
    PUSH(arena, *list,
         declarator_text(arena, type_spelling(arena, clang_getCursorType(part)), cursor_name(arena, part)));
  }
  return clang_isStatement(part.kind) ? CXChildVisit_Break : CXChildVisit_Continue;
}

static void describe_function(Arena *arena, const Job *job, CXCursor function, Entity *entity) {
  Signature signature = {.arena = arena};
  clang_visitChildren(function, read_signature_part, &signature);
  if (clang_Cursor_isVariadic(function))
    PUSH(arena, signature.parameters, "...");
  const char *head =
      entity->kind == ENTITY_CONSTRUCTOR
          ? entity->name
          : declarator_text(arena, type_spelling(arena, clang_getCursorResultType(function)), entity->name);
  entity->detail = arena_printf(arena, "%s(%s)%s", head, strings_join(arena, signature.parameters, ", "),
                                clang_CXXMethod_isConst(function) ? " const" : "");
  if (signature.template_parameters.count)
    entity->detail = arena_printf(arena, "template <%s>\n%s",
                                  strings_join(arena, signature.template_parameters, ", "), entity->detail);
  entity->kind = signature.attributes.is_global ? ENTITY_KERNEL : entity->kind;
  entity->sides = written_sides(signature.attributes);
  entity->is_virtual = clang_CXXMethod_isVirtual(function);
  entity->is_const =
      !entity->sides && job->unit.has_relaxed_constexpr && cursor_declares_with(function, "constexpr");
}

static void describe_variable(Arena *arena, CXCursor variable, Entity *entity) {
  CXType type = clang_getCursorType(variable);
  CXCursor scope = clang_getCursorSemanticParent(variable);
  entity->detail = type.kind == CXType_Invalid ? "" : type_spelling(arena, type);
  entity->space = space_of(cursor_attributes(variable));
  entity->is_const = clang_isConstQualifiedType(clang_getCanonicalType(type));
  bool is_in_function = cursor_is_function(scope) || scope.kind == CXCursor_FunctionTemplate;
  if (entity->kind == ENTITY_VARIABLE && is_in_function &&
      clang_Cursor_hasVarDeclExternalStorage(variable) != 1)
    entity->kind = ENTITY_LOCAL;
}

static Id record_id(CXType type) {
  type = clang_getCanonicalType(type);
  return type.kind == CXType_Record ? cursor_id(clang_getTypeDeclaration(type)) : 0;
}

/* What two files can declare apart goes by its linker name; all else by where it is first declared. */
static Id identify(const Job *job, CXCursor first, const Entity *entity) {
  bool is_linked = clang_getCursorLinkage(first) == CXLinkage_External && !cursor_is_in_template(first);
  /* Without separate compilation, each definition of a symbol is a variable of its own. */
  bool is_private =
      entity->space != SPACE_HOST && job->unit.rdc == RDC_OFF && clang_isCursorDefinition(first);
  if (is_linked && first.kind == CXCursor_FunctionDecl)
    return function_id(first);
  if (first.kind == CXCursor_Namespace ||
      (is_linked && (first.kind == CXCursor_VarDecl ? !is_private : cursor_is_record(first))))
    return cursor_id(first);
  const char *path = entity->declaration.path ? path_display(job->root, entity->declaration.path) : "";
  return hash_combine(hash_combine(hash_string(path), entity->declaration.begin), hash_string(entity->name));
}

Entity describe_entity(Arena *arena, Locator *locator, const Job *job, CXCursor declaration) {
  CXCursor first =
      declaration.kind == CXCursor_MacroDefinition ? declaration : clang_getCanonicalCursor(declaration);
  Entity entity = {.name = cursor_name(arena, declaration),
                   .scope = "",
                   .detail = "",
                   .is_library = !cursor_is_own(first)};
  entity_kind_of(declaration, &entity.kind);
  if (entity.kind == ENTITY_CONSTRUCTOR)
    entity.name = arena_strndup(arena, entity.name, strcspn(entity.name, "<"));
  entity.declaration = locate_name(locator, entity.is_library ? declaration : first, entity.name);
  if (entity_is_function(&entity)) {
    describe_function(arena, job, declaration, &entity);
  } else if (entity.kind <= ENTITY_FIELD || declaration.kind == CXCursor_NonTypeTemplateParameter) {
    describe_variable(arena, declaration, &entity);
  } else if (entity.kind == ENTITY_TYPEDEF) {
    entity.detail = type_spelling(arena, clang_getTypedefDeclUnderlyingType(declaration));
    entity.type = record_id(clang_getCursorType(declaration));
  } else if (entity.kind == ENTITY_STRUCT) {
    enum CXCursorKind kind =
        cursor_is_record(declaration) ? declaration.kind : clang_getTemplateCursorKind(declaration);
    entity.detail = kind == CXCursor_UnionDecl ? "union" : kind == CXCursor_ClassDecl ? "class" : "struct";
    entity.type = record_id(clang_getCursorType(declaration));
  } else if (entity.kind == ENTITY_ENUMERATOR) {
    entity.detail = arena_printf(arena, "%lld", clang_getEnumConstantDeclValue(declaration));
  }
  if (!entity_is_local(&entity) && entity.kind != ENTITY_MACRO)
    entity.scope = cursor_scope(arena, declaration);
  entity.id = identify(job, first, &entity);
  return entity;
}

#include "analysis/extract/index/entities.h"

#include "analysis/extract/index/printing.h"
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
  Buffer parameter_names;
  Attributes attributes;
} Signature;

static bool is_template_parameter(CXCursor cursor) {
  return cursor.kind == CXCursor_TemplateTypeParameter || cursor.kind == CXCursor_NonTypeTemplateParameter ||
         cursor.kind == CXCursor_TemplateTemplateParameter;
}

static enum CXChildVisitResult read_signature_part(CXCursor part, CXCursor parent, CXClientData data) {
  Signature *signature = data;
  Arena *arena = signature->arena;
  if (clang_isAttribute(part.kind)) {
    attributes_add(&signature->attributes, part);
  } else if (is_template_parameter(part)) {
    PUSH(arena, signature->template_parameters, printed_declaration(arena, part));
  } else if (part.kind == CXCursor_ParmDecl) {
    PUSH(arena, signature->parameters, printed_parameter(arena, part));
    buffer_printf(&signature->parameter_names, "%s,", cursor_name(arena, part));
  }
  return clang_isStatement(part.kind) || part.kind == CXCursor_CXXMethod ? CXChildVisit_Break
                                                                         : CXChildVisit_Continue;
}

static Signature read_signature(Arena *arena, CXCursor declaration, Entity *entity) {
  Signature signature = {.arena = arena};
  clang_visitChildren(declaration, read_signature_part, &signature);
  entity->parameter_names = buffer_finish(&signature.parameter_names, arena);
  if (signature.template_parameters.count)
    entity->template_parameters = strings_join(arena, signature.template_parameters, ", ");
  return signature;
}

static void describe_function(Arena *arena, const Job *job, CXCursor function, Entity *entity) {
  Signature signature = read_signature(arena, function, entity);
  if (clang_Cursor_isVariadic(function))
    PUSH(arena, signature.parameters, "...");
  const char *head =
      entity->kind == ENTITY_CONSTRUCTOR
          ? entity->name
          : declarator_text(arena, type_spelling(arena, clang_getCursorResultType(function)), entity->name);
  entity->detail = arena_printf(arena, "%s(%s)%s", head, strings_join(arena, signature.parameters, ", "),
                                clang_CXXMethod_isConst(function) ? " const" : "");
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
  if (entity->is_const && variable.kind == CXCursor_VarDecl)
    entity->value = constant_value(arena, variable);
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
  /* clang has one `malloc` for each side. */
  if (is_linked && first.kind == CXCursor_FunctionDecl)
    return entity->is_library ? hash_combine(function_id(first), entity->sides) : function_id(first);
  if (first.kind == CXCursor_Namespace ||
      (is_linked && (first.kind == CXCursor_VarDecl ? !is_private : cursor_is_record(first))))
    return cursor_id(first);
  const char *path = entity->declaration.path ? path_display(job->root, entity->declaration.path) : "";
  return hash_combine(hash_combine(hash_string(path), entity->declaration.begin), hash_string(entity->name));
}

static enum CXChildVisitResult find_alias(CXCursor child, CXCursor parent, CXClientData alias) {
  if (child.kind == CXCursor_TypeAliasDecl)
    *(CXCursor *)alias = child;
  return CXChildVisit_Continue;
}

CXType aliased_type(CXCursor alias) {
  if (alias.kind == CXCursor_TypeAliasTemplateDecl)
    clang_visitChildren(alias, find_alias, &alias);
  return clang_getTypedefDeclUnderlyingType(alias);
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
  if (declaration.kind == CXCursor_ClassTemplate || declaration.kind == CXCursor_TypeAliasTemplateDecl)
    read_signature(arena, declaration, &entity);
  entity.declaration = locate_name(locator, entity.is_library ? declaration : first, entity.name);
  if (entity_is_function(&entity)) {
    describe_function(arena, job, declaration, &entity);
  } else if (is_template_parameter(declaration)) {
    entity.detail = printed_declaration(arena, declaration);
    entity.is_const = declaration.kind == CXCursor_NonTypeTemplateParameter;
  } else if (entity.kind <= ENTITY_FIELD) {
    describe_variable(arena, declaration, &entity);
  } else if (entity.kind == ENTITY_TYPEDEF) {
    entity.detail = type_spelling(arena, aliased_type(declaration));
    entity.type = record_id(clang_getCursorType(declaration));
  } else if (entity.kind == ENTITY_STRUCT) {
    enum CXCursorKind kind =
        cursor_is_record(declaration) ? declaration.kind : clang_getTemplateCursorKind(declaration);
    entity.detail = kind == CXCursor_UnionDecl ? "union" : kind == CXCursor_ClassDecl ? "class" : "struct";
    entity.type = record_id(clang_getCursorType(declaration));
  } else if (entity.kind == ENTITY_ENUMERATOR) {
    entity.detail = arena_printf(arena, "%lld", clang_getEnumConstantDeclValue(declaration));
    entity.resolved_type =
        type_spelling(arena, clang_getCursorType(clang_getCursorSemanticParent(declaration)));
  }
  if (!entity_is_local(&entity) && entity.kind != ENTITY_MACRO)
    entity.scope = cursor_scope(arena, declaration);
  entity.id = identify(job, first, &entity);
  return entity;
}

#include "analysis/extract/declarations/variables.h"
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/declarations/types.h"
#include "base/strings.h"

static Placement placement_of(CXCursor declaration) {
  CXCursor scope = clang_getCursorSemanticParent(declaration);
  if (declaration.kind == CXCursor_FieldDecl)
    return PLACED_AS_MEMBER;
  if (declaration.kind == CXCursor_ParmDecl)
    return PLACED_AS_PARAMETER;
  if (cursor_is_record(scope))
    return PLACED_AS_STATIC_MEMBER;
  if (clang_Cursor_hasVarDeclGlobalStorage(declaration) != 1)
    return PLACED_AS_LOCAL;
  bool is_extern = clang_Cursor_hasVarDeclExternalStorage(declaration) == 1;
  return cursor_is_function(scope) && !is_extern ? PLACED_AS_STATIC_LOCAL : PLACED_IN_NAMESPACE;
}

static bool is_const(CXType type) {
  while (type_is_array(type) && !clang_isConstQualifiedType(type))
    type = clang_getArrayElementType(type);
  return clang_isConstQualifiedType(type);
}

/* `Pod p;` has an initializer too: a call of its constructor, which stands on the name. */
static Span written_initializer(Pass *pass, CXCursor declaration, Span name) {
  CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
  if (clang_Cursor_isNull(initializer))
    return (Span){0};
  Span span = locate_extent(&pass->locator, initializer);
  bool is_implicit =
      initializer.kind == CXCursor_CallExpr && clang_Cursor_getNumArguments(initializer) == 0 &&
      clang_equalLocations(clang_getCursorLocation(initializer), clang_getCursorLocation(declaration));
  if (!name.in_macro && span.begin == name.begin)
    span.begin = name.end;
  return is_implicit ? (Span){0} : span;
}

static bool constructor_sets_values(CXCursor declaration) {
  CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
  CXCursor constructor = clang_getCursorReferenced(initializer);
  return constructor.kind == CXCursor_Constructor && !clang_isPODType(clang_getCursorType(declaration)) &&
         cursor_declares_with(constructor, "constexpr");
}

static bool is_inline(Collector *collector, Declaration declaration) {
  for (uint32_t at = declaration.extent.begin;
       collector->marks.inline_spans.count && at <= declaration.name.begin; at++)
    if (map_get(&collector->marks.inline_spans,
                span_key((Span){.path = declaration.name.path, .begin = at, .end = at})))
      return true;
  return false;
}

static void read_type(Collector *collector, CXCursor cursor, Variable *variable) {
  CXType written = clang_getCursorType(cursor);
  Type *type = extract_type(collector, written);
  if (collector->pass->sides & SIDE_HOST || !variable->host_type)
    variable->host_type = type;
  variable->type = type;
  variable->type_name = type_spelling(collector->pass->arena, written);
  Attributes attributes = cursor_attributes(cursor);
  int64_t of_type = type_alignment(written); /* a typedef can raise it */
  bool is_known = of_type > 0 && (attributes.alignment || !attributes.is_aligned);
  variable->alignment = !is_known ? UNKNOWN : attributes.alignment > of_type ? attributes.alignment : of_type;
}

static void read_declaration(Collector *collector, CXCursor cursor, Variable *variable) {
  Pass *pass = collector->pass;
  Declaration declaration = {.name = locate_name(&pass->locator, cursor, variable->name),
                             .extent = locate_extent(&pass->locator, cursor)};
  declaration.value = written_initializer(pass, cursor, declaration.name);
  bool is_extern = clang_Cursor_hasVarDeclExternalStorage(cursor) == 1 && !declaration.value.path;
  declaration.is_definition = clang_isCursorDefinition(cursor) ||
                              (!is_extern && clang_isInvalidDeclaration(cursor)) ||
                              (!is_extern && pass->job->unit.language == LANGUAGE_C);
  if (!variable->type || declaration.is_definition || !definition_in(variable->declarations) ||
      !(variable->type->sides & pass->sides))
    read_type(collector, cursor, variable);
  add_declaration(pass, &variable->declarations, declaration);
  variable->is_inline |= is_inline(collector, declaration);
  variable->is_invalid |= clang_isInvalidDeclaration(cursor);
  variable->has_initializer |= declaration.value.path || constructor_sets_values(cursor);
}

/* clang keeps a variable of an unnamed struct to its unit, and nvcc's device linker does not. */
static bool is_external(CXCursor variable) {
  enum CXLinkageKind linkage = clang_getCursorLinkage(variable);
  CXType type = type_without_arrays(cursor_type(variable));
  return linkage == CXLinkage_External ||
         (linkage == CXLinkage_UniqueExternal && space_of(cursor_attributes(variable)) != SPACE_HOST &&
          clang_Cursor_isAnonymous(clang_getTypeDeclaration(type)));
}

static Variable *create(Collector *collector, CXCursor cursor, Id id, Placement placement) {
  Pass *pass = collector->pass;
  Variable *variable = NEW(pass->arena, Variable);
  *variable = (Variable){.id = id,
                         .name = cursor_name(pass->arena, cursor),
                         .qualified_name = cursor_qualified_name(pass->arena, cursor),
                         .placement = placement,
                         .cause_name = "",
                         .is_external = is_external(cursor),
                         .is_template = cursor.kind == CXCursor_UnexposedDecl,
                         .is_const = is_const(cursor_type(cursor))};
  variable->is_constexpr = variable->is_const && cursor_declares_with(cursor, "constexpr");
  for (CXCursor scope = clang_getCursorLexicalParent(cursor); clang_isDeclaration(scope.kind);
       scope = clang_getCursorLexicalParent(scope))
    variable->is_extern_c |= scope.kind == CXCursor_LinkageSpec;
  variable->index = pass->facts->variables.count;
  PUSH(pass->arena, pass->facts->variables, variable);
  map_put(pass->arena, &collector->merged->variables, id, variable);
  return variable;
}

/* clang drops __device__ and __shared__ where they cannot stand, and only its diagnostics tell. */
static MemorySpace dropped_space(Collector *collector, CXCursor declaration) {
  Pass *pass = collector->pass;
  Span lead = locate_extent(&pass->locator, declaration);
  lead.end = locate_point(&pass->locator, clang_getCursorLocation(declaration)).begin;
  EACH (point, collector->marks.dropped_spaces)
    if (span_contains(lead, point))
      return starts_with(pass_text(pass, point.path).bytes + point.begin, "__shared__") ? SPACE_SHARED
                                                                                        : SPACE_DEVICE;
  return SPACE_HOST;
}

Variable *extract_variable(Collector *collector, CXCursor declaration) {
  Pass *pass = collector->pass;
  bool lives_long = clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1;
  if (!lives_long && !clang_Cursor_hasAttrs(declaration) && !collector->marks.dropped_spaces.count)
    return NULL;
  uint64_t key = POINTER_KEY(declaration.data[0]);
  Variable *variable = map_get(&collector->records, key);
  if (variable || !cursor_is_own(declaration))
    return variable;
  MemorySpace space = space_of(cursor_attributes(declaration));
  if (space == SPACE_HOST && collector->marks.dropped_spaces.count)
    space = dropped_space(collector, declaration);
  if (!lives_long && space == SPACE_HOST)
    return NULL;
  Id id = cursor_id(declaration);
  variable = map_get(&collector->merged->variables, id);
  if (!variable)
    variable = create(collector, declaration, id, placement_of(declaration));
  map_put(&pass->scratch, &collector->records, key, variable);
  map_add(&pass->scratch, &collector->progress.variables, id);
  if (map_get(&collector->kept.variables, id) &&
      is_kept_file(pass, locate_point(&pass->locator, clang_getCursorLocation(declaration)).path))
    return variable;
  CXCursor scope = clang_getCursorSemanticParent(declaration);
  if (cursor_is_function(scope) && variable->placement != PLACED_IN_NAMESPACE)
    variable->owner = extract_function(collector, scope);
  if (space != SPACE_HOST) {
    variable->space = space;
    variable->space_sides |= pass->sides;
  }
  if (variable_is_symbol(variable) && variable->placement == PLACED_IN_NAMESPACE)
    map_put(&pass->scratch, &collector->symbols, hash_string(variable->name), variable);
  read_declaration(collector, declaration, variable);
  return variable;
}

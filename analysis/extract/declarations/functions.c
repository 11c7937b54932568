#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/declarations/types.h"

#include <string.h>

static bool is_lambda(CXCursor function) {
  return function.kind == CXCursor_CXXMethod &&
         cursor_name_starts_with(clang_getCursorSemanticParent(function), "(lambda");
}

/* clang makes lambdas and constexpr functions run on both sides; nvcc does not. */
static Sides sides_of(Collector *collector, CXCursor cursor, const Function *function,
                      Attributes attributes) {
  if (written_sides(attributes))
    return written_sides(attributes);
  if (collector->pass->job->unit.language != LANGUAGE_CUDA)
    return SIDE_HOST;
  if (function->is_lambda) {
    CXCursor outer = clang_getCursorSemanticParent(clang_getCursorSemanticParent(cursor));
    const Function *enclosing = cursor_is_function(outer) ? extract_function(collector, outer) : NULL;
    return enclosing ? enclosing->sides : SIDE_HOST;
  }
  return function->is_constexpr && collector->pass->job->unit.has_relaxed_constexpr ? SIDE_BOTH : SIDE_HOST;
}

static void read_parameters(Collector *collector, CXCursor cursor, Function *function) {
  Pass *pass = collector->pass;
  int count = clang_Cursor_getNumArguments(cursor);
  for (int i = 0; i < count; i++) {
    if (function->parameters.count <= (uint32_t)i)
      PUSH(pass->arena, function->parameters, (Parameter){0});
    Parameter *parameter = &function->parameters.items[i];
    CXCursor argument = clang_Cursor_getArgument(cursor, (unsigned)i);
    if (!parameter->name || !*parameter->name)
      parameter->name = cursor_name(pass->arena, argument);
    if (function->is_kernel) {
      parameter->type_name = type_spelling(pass->arena, clang_getCursorType(argument));
      parameter->type = extract_type(collector, clang_getArgType(cursor_type(cursor), (unsigned)i));
    }
  }
}

static enum CXChildVisitResult find_body(CXCursor child, CXCursor parent, CXClientData body) {
  if (!clang_isStatement(child.kind))
    return CXChildVisit_Continue;
  *(CXCursor *)body = child;
  return CXChildVisit_Break;
}

static void read_declaration(Collector *collector, CXCursor cursor, Function *function) {
  Pass *pass = collector->pass;
  Declaration declaration = {.name = locate_name(&pass->locator, cursor, function->name),
                             .extent = locate_extent(&pass->locator, cursor),
                             .is_definition = clang_isCursorDefinition(cursor)};
  CXCursor body = clang_getNullCursor();
  if (declaration.is_definition)
    clang_visitChildren(cursor, find_body, &body);
  if (!clang_Cursor_isNull(body))
    declaration.value = locate_extent(&pass->locator, body);
  add_declaration(pass, &function->declarations, declaration);
  function->is_inline |= clang_Cursor_isFunctionInlined(cursor);
  read_parameters(collector, cursor, function);
}

/* An instantiation stands where its pattern does; an explicit specialisation has a place of its own. */
static void read_template_kind(Collector *collector, CXCursor cursor, Function *function) {
  CXCursor pattern = clang_getSpecializedCursorTemplate(cursor);
  if (clang_Cursor_isNull(pattern))
    return;
  CXSourceLocation place = clang_getCursorLocation(cursor);
  function->is_instantiation =
      clang_equalLocations(place, clang_getCursorLocation(pattern)) ||
      clang_equalLocations(place, clang_getCursorLocation(clang_getCursorDefinition(pattern))) ||
      !clang_isCursorDefinition(cursor);
  function->is_explicit_specialization = !function->is_instantiation;
  if (clang_isCursorDefinition(cursor))
    map_add(&collector->pass->scratch, &collector->instantiated,
            span_key(locate_point(&collector->pass->locator, place)));
}

/* Looks through pointers, references, arrays and a library's templates, such as std::vector. */
static void add_to_interface(Collector *collector, Function *function, CXType type) {
  for (type = clang_getCanonicalType(type); type_target(type).kind != CXType_Invalid;)
    type = type_target(type);
  if (type.kind != CXType_Record)
    return;
  /* A template's instance has no declaration of its own to be found by. */
  if (cursor_is_own(clang_getTypeDeclaration(type)))
    PUSH(collector->pass->arena, function->interface, extract_type(collector, type)->id);
  else if (clang_Type_getNumTemplateArguments(type) > 0)
    add_to_interface(collector, function, clang_Type_getTemplateArgumentAsType(type, 0));
}

static void read_interface(Collector *collector, CXCursor cursor, Function *function) {
  CXType type = cursor_type(cursor);
  add_to_interface(collector, function, clang_getResultType(type));
  add_to_interface(collector, function, clang_getCursorType(clang_getCursorSemanticParent(cursor)));
  for (int i = 0; i < clang_getNumArgTypes(type); i++)
    add_to_interface(collector, function, clang_getArgType(type, (unsigned)i));
}

void extract_signature_again(Collector *collector, CXCursor declaration, Function *function) {
  function->interface.count = 0;
  read_interface(collector, declaration, function);
}

static Function *create(Collector *collector, CXCursor cursor, Id id) {
  Pass *pass = collector->pass;
  Function *function = NEW(pass->arena, Function);
  *function = (Function){.index = pass->facts->functions.count,
                         .id = id,
                         .name = cursor_name(pass->arena, cursor),
                         .qualified_name = cursor_qualified_name(pass->arena, cursor),
                         .is_external = clang_getCursorLinkage(cursor) == CXLinkage_External,
                         .is_virtual = clang_CXXMethod_isVirtual(cursor),
                         .is_lambda = is_lambda(cursor)};
  function->is_constexpr =
      clang_Cursor_isFunctionInlined(cursor) && cursor_declares_with(cursor, "constexpr");
  if ((function->is_external && !clang_Cursor_isFunctionInlined(cursor)) ||
      cursor_attributes(cursor).is_global)
    read_interface(collector, cursor, function);
  PUSH(pass->arena, pass->facts->functions, function);
  map_put(pass->arena, &collector->merged->functions, id, function);
  return function;
}

/* `using Base::Base;` makes constructors that keep the base's name, and show none of its specifiers. */
static bool is_inherited_constructor(Arena *scratch, CXCursor function) {
  if (function.kind != CXCursor_Constructor)
    return false;
  const char *name = cursor_name(scratch, function),
             *owner = cursor_name(scratch, clang_getCursorSemanticParent(function));
  return strcspn(name, "<") != strlen(owner) || strncmp(name, owner, strlen(owner)) != 0;
}

/* clang allows one function for the host and another for the device. */
static bool is_overload_by_side(const Unit *unit, const Function *known, Attributes attributes) {
  Sides sides = written_sides(attributes) ? written_sides(attributes) : SIDE_HOST;
  return unit->language == LANGUAGE_CUDA && !unit->is_built_by_nvcc && !unit->infers_sides &&
         !known->is_lambda && !known->is_constexpr && known->sides && !(known->sides & sides);
}

static bool was_read_ahead(Collector *collector, const Function *function, CXCursor definition) {
  Pass *pass = collector->pass;
  if (!pass->built && !pass->resumed)
    return false;
  Span place = locate_point(&pass->locator, clang_getCursorLocation(definition));
  Hash key = hash_combine(hash_combine(function->id, hash_string(place.path)), place.begin);
  map_add(&pass->scratch, &collector->progress.bodies, key);
  return map_get(&collector->kept.bodies, key) != NULL;
}

Function *extract_function(Collector *collector, CXCursor declaration) {
  Pass *pass = collector->pass;
  uint64_t key = POINTER_KEY(declaration.data[0]);
  Function *function = map_get(&collector->records, key);
  if (function || !cursor_is_own(declaration) || clang_CXXMethod_isDefaulted(declaration) ||
      is_inherited_constructor(&pass->scratch, declaration))
    return function;
  Id id = function_id(declaration);
  Attributes attributes = cursor_attributes(declaration);
  function = map_get(&collector->merged->functions, id);
  if (function && is_overload_by_side(&pass->job->unit, function, attributes))
    function = map_get(&collector->merged->functions, id = hash_combine(id, function->sides));
  if (!function)
    function = create(collector, declaration, id);
  map_put(&pass->scratch, &collector->records, key, function);
  function->is_kernel |= attributes.is_global;
  /* Only a C++ function's USR tells its parameters. */
  if (attributes.is_global)
    function->is_extern_c = !strchr(take_string(&pass->scratch, clang_getCursorUSR(declaration)), '#');
  if (attributes.is_global && !function->mangled_name && !clang_isInvalidDeclaration(declaration) &&
      !cursor_is_in_template(declaration))
    function->mangled_name = take_string(pass->arena, clang_Cursor_getMangling(declaration));
  if (attributes.max_threads > function->max_threads)
    function->max_threads = attributes.max_threads;
  function->sides |= sides_of(collector, declaration, function, attributes);
  read_declaration(collector, declaration, function);
  CXCursor definition = clang_getCursorDefinition(declaration);
  read_template_kind(collector, clang_Cursor_isNull(definition) ? declaration : definition, function);
  /* A plain lambda's body is walked with the function around it, whose locals it can capture. */
  bool is_walked_in_place = function->is_lambda && clang_Cursor_getNumTemplateArguments(declaration) <= 0 &&
                            clang_getSpecializedCursorTemplate(declaration).kind != CXCursor_FunctionTemplate;
  if (!clang_Cursor_isNull(definition) && !is_walked_in_place &&
      map_add(&pass->scratch, &collector->walked, declaration_key(definition)) &&
      !was_read_ahead(collector, function, definition))
    PUSH(&pass->scratch, collector->queued, definition);
  return function;
}

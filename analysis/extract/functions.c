/* Functions and their execution spaces. */
#include "analysis/extract/pass.h"

#include <string.h>

static enum CXChildVisitResult find_operator(CXCursor member, CXCursor parent, CXClientData found) {
  if (!cursor_is_named(member, "operator()"))
    return CXChildVisit_Continue;
  *(CXCursor *)found = member;
  return CXChildVisit_Break;
}

CXCursor lambda_operator(CXCursor lambda) {
  CXCursor found = clang_getNullCursor();
  clang_visitChildren(clang_getTypeDeclaration(cursor_type(lambda)), find_operator, &found);
  return found;
}

static bool is_lambda(CXCursor function) {
  CXString name = clang_getCursorSpelling(clang_getCursorSemanticParent(function));
  bool matches = function.kind == CXCursor_CXXMethod && strncmp(clang_getCString(name), "(lambda", 7) == 0;
  clang_disposeString(name);
  return matches;
}

/* clang makes lambdas and constexpr functions run on both sides; nvcc does not. */
static Sides sides_of(Pass *pass, CXCursor cursor, const Function *function, Attributes attributes) {
  if (attributes.is_host || attributes.is_device || attributes.is_global)
    return (attributes.is_host ? SIDE_HOST : 0) |
           (attributes.is_device || attributes.is_global ? SIDE_DEVICE : 0);
  if (pass->job->unit.language != LANGUAGE_CUDA)
    return SIDE_HOST;
  if (function->is_lambda) {
    CXCursor outer = clang_getCursorSemanticParent(clang_getCursorSemanticParent(cursor));
    const Function *enclosing = cursor_is_function(outer) ? extract_function(pass, outer) : NULL;
    return enclosing ? enclosing->sides : SIDE_HOST;
  }
  return function->is_constexpr && pass->job->unit.has_relaxed_constexpr ? SIDE_BOTH : SIDE_HOST;
}

static void read_parameters(Pass *pass, CXCursor cursor, Function *function) {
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
      parameter->type = extract_type(pass, clang_getArgType(cursor_type(cursor), (unsigned)i));
    }
  }
}

static enum CXChildVisitResult find_body(CXCursor child, CXCursor parent, CXClientData body) {
  if (!clang_isStatement(child.kind))
    return CXChildVisit_Continue;
  *(CXCursor *)body = child;
  return CXChildVisit_Break;
}

static void read_declaration(Pass *pass, CXCursor cursor, Function *function) {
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
  read_parameters(pass, cursor, function);
}

/* An instantiation stands where its pattern does; an explicit specialisation has a place of its own. */
static void read_template_kind(Pass *pass, CXCursor cursor, Function *function) {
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
    map_add(&pass->scratch, &pass->instantiated, span_key(locate_point(&pass->locator, place)));
}

static Function *create(Pass *pass, CXCursor cursor, Id id) {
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
  PUSH(pass->arena, pass->facts->functions, function);
  map_put(pass->arena, &pass->extraction->functions, id, function);
  return function;
}

Function *extract_function(Pass *pass, CXCursor declaration) {
  uint64_t key = POINTER_KEY(declaration.data[0]);
  Function *function = map_get(&pass->records, key);
  if (function || !cursor_is_own(declaration) || clang_CXXMethod_isDefaulted(declaration))
    return function;
  Id id = cursor_id(declaration);
  function = map_get(&pass->extraction->functions, id);
  if (!function)
    function = create(pass, declaration, id);
  map_put(&pass->scratch, &pass->records, key, function);
  Attributes attributes = cursor_attributes(declaration);
  function->is_kernel |= attributes.is_global;
  function->sides |= sides_of(pass, declaration, function, attributes);
  read_declaration(pass, declaration, function);
  CXCursor definition = clang_getCursorDefinition(declaration);
  read_template_kind(pass, clang_Cursor_isNull(definition) ? declaration : definition, function);
  /* A plain lambda's body is walked with the function around it, whose locals it can capture. */
  bool is_walked_in_place = function->is_lambda && clang_Cursor_getNumTemplateArguments(declaration) <= 0 &&
                            clang_getSpecializedCursorTemplate(declaration).kind != CXCursor_FunctionTemplate;
  if (!clang_Cursor_isNull(definition) && !is_walked_in_place &&
      map_add(&pass->scratch, &pass->walked, declaration_key(definition)))
    PUSH(&pass->scratch, pass->queued_bodies, definition);
  return function;
}

#include "analysis/extract/libclang/cursors.h"

#include "base/strings.h"

static const char *borrow(CXString string) {
  const char *bytes = clang_getCString(string);
  return bytes ? bytes : "";
}

char *take_string(Arena *arena, CXString string) {
  char *copy = arena_strdup(arena, borrow(string));
  clang_disposeString(string);
  return copy;
}

/* "(unnamed struct at /home/a/b.h:3:1)" becomes "(unnamed struct)". */
static char *drop_places(char *spelling) {
  for (char *place; (place = strstr(spelling, " at "));) {
    char *end = place;
    while ((end = strchr(end + 1, ')')) && (end[-1] < '0' || end[-1] > '9')) {
    }
    if (!end)
      break;
    memmove(place, end, strlen(end) + 1);
  }
  return spelling;
}

char *cursor_name(Arena *arena, CXCursor cursor) {
  return drop_places(take_string(arena, clang_getCursorSpelling(cursor)));
}

char *type_spelling(Arena *arena, CXType type) {
  return drop_places(take_string(arena, clang_getTypeSpelling(type)));
}

char *cursor_scope(Arena *arena, CXCursor cursor) {
  char *path = "";
  for (CXCursor scope = clang_getCursorSemanticParent(cursor);
       clang_isDeclaration(scope.kind) && !cursor_is_function(scope);
       scope = clang_getCursorSemanticParent(scope)) {
    bool is_scope = scope.kind == CXCursor_Namespace
                        ? !clang_Cursor_isInlineNamespace(scope) || cursor_is_own(scope)
                        : cursor_is_record(scope) || scope.kind == CXCursor_ClassTemplate ||
                              clang_EnumDecl_isScoped(scope);
    if (is_scope && !clang_Cursor_isAnonymous(scope))
      path = arena_printf(arena, "%s%s%s", cursor_name(arena, scope), *path ? "::" : "", path);
  }
  return path;
}

char *cursor_qualified_name(Arena *arena, CXCursor cursor) {
  const char *scope = cursor_scope(arena, cursor);
  return *scope ? arena_printf(arena, "%s::%s", scope, cursor_name(arena, cursor))
                : cursor_name(arena, cursor);
}

Hash cursor_id(CXCursor cursor) {
  CXString usr = clang_getCursorUSR(cursor);
  /* Some declarations have no USR; their place stands in. */
  unsigned offset = 0;
  if (!*borrow(usr))
    clang_getExpansionLocation(clang_getCursorLocation(cursor), NULL, NULL, NULL, &offset);
  Hash id = hash_combine(hash_string(borrow(usr)), offset);
  clang_disposeString(usr);
  return id;
}

bool cursor_is_named(CXCursor cursor, const char *names) {
  CXString name = clang_getCursorSpelling(cursor);
  bool matches = is_word_in(borrow(name), names);
  clang_disposeString(name);
  return matches;
}

/* libclang crashes on a braced list as it was written. */
static CXEvalResult evaluate(CXCursor cursor) {
  return cursor.kind == CXCursor_InitListExpr ? NULL : clang_Cursor_Evaluate(cursor);
}

bool cursor_integer(CXCursor expression, int64_t *value) {
  CXEvalResult result = evaluate(expression);
  if (!result)
    return false;
  bool is_integer = clang_EvalResult_getKind(result) == CXEval_Int;
  if (is_integer)
    *value = clang_EvalResult_getAsLongLong(result);
  clang_EvalResult_dispose(result);
  return is_integer;
}

bool cursor_evaluates(CXCursor cursor) {
  CXEvalResult result = evaluate(cursor);
  CXEvalResultKind kind = result ? clang_EvalResult_getKind(result) : CXEval_UnExposed;
  clang_EvalResult_dispose(result);
  return kind == CXEval_Int || kind == CXEval_Float;
}

bool cursor_name_starts_with(CXCursor cursor, const char *prefix) {
  CXString name = clang_getCursorSpelling(cursor);
  bool matches = starts_with(borrow(name), prefix);
  clang_disposeString(name);
  return matches;
}

static enum CXChildVisitResult read_first_integer(CXCursor cursor, CXCursor parent, CXClientData value) {
  cursor_integer(cursor, value);
  return CXChildVisit_Break;
}

static void read_annotation(CXCursor annotation, Attributes *attributes) {
  int64_t value = 0;
  clang_visitChildren(annotation, read_first_integer, &value);
  attributes->is_constant |= cursor_is_named(annotation, "cudalens.constant");
  attributes->is_managed |= cursor_is_named(annotation, "cudalens.managed");
  if (cursor_is_named(annotation, "cudalens.align") && value > attributes->alignment)
    attributes->alignment = value;
  if (cursor_is_named(annotation, "cudalens.launch_bounds"))
    attributes->max_threads = value;
}

void attributes_add(Attributes *attributes, CXCursor cursor) {
  attributes->is_host |= cursor.kind == CXCursor_CUDAHostAttr;
  attributes->is_device |= cursor.kind == CXCursor_CUDADeviceAttr;
  attributes->is_global |= cursor.kind == CXCursor_CUDAGlobalAttr;
  attributes->is_constant |= cursor.kind == CXCursor_CUDAConstantAttr;
  attributes->is_shared |= cursor.kind == CXCursor_CUDASharedAttr;
  attributes->is_aligned |= cursor.kind == CXCursor_AlignedAttr;
  if (cursor.kind == CXCursor_AnnotateAttr)
    read_annotation(cursor, attributes);
}

static enum CXChildVisitResult read_attribute(CXCursor cursor, CXCursor parent, CXClientData attributes) {
  attributes_add(attributes, cursor);
  /* Attributes come first among the children. */
  return clang_isAttribute(cursor.kind) ? CXChildVisit_Continue : CXChildVisit_Break;
}

Attributes cursor_attributes(CXCursor cursor) {
  Attributes attributes = {0};
  if (clang_Cursor_hasAttrs(cursor))
    clang_visitChildren(cursor, read_attribute, &attributes);
  return attributes;
}

MemorySpace space_of(Attributes attributes) {
  return attributes.is_managed    ? SPACE_MANAGED
         : attributes.is_constant ? SPACE_CONSTANT
         : attributes.is_shared   ? SPACE_SHARED
         : attributes.is_device   ? SPACE_DEVICE
                                  : SPACE_HOST;
}

Sides written_sides(Attributes attributes) {
  return (attributes.is_host ? SIDE_HOST : 0) |
         (attributes.is_device || attributes.is_global ? SIDE_DEVICE : 0);
}

bool cursor_is_own(CXCursor cursor) {
  CXSourceLocation location = clang_getCursorLocation(cursor);
  if (clang_Location_isInSystemHeader(location))
    return false;
  /* clang declares a built-in such as __syncthreads at its first use, as a bare name. */
  if (cursor.kind == CXCursor_FunctionDecl &&
      clang_equalLocations(location, clang_getRangeStart(clang_getCursorExtent(cursor))))
    return false;
  CXFile file;
  clang_getExpansionLocation(location, &file, NULL, NULL, NULL);
  return file != NULL;
}

bool cursor_is_function(CXCursor cursor) {
  return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
         cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
         cursor.kind == CXCursor_ConversionFunction;
}

bool cursor_is_variable(CXCursor cursor) {
  return cursor.kind == CXCursor_VarDecl ||
         (cursor.kind == CXCursor_UnexposedDecl && clang_Cursor_hasVarDeclGlobalStorage(cursor) == 1);
}

bool cursor_is_record(CXCursor cursor) {
  return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
         cursor.kind == CXCursor_UnionDecl;
}

bool cursor_declares_with(CXCursor declaration, const char *keyword) {
  CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, 1);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_PolishForDeclaration, 1);
  CXString printed = clang_getCursorPrettyPrinted(declaration, policy);
  bool found = is_word_in(keyword, borrow(printed));
  clang_disposeString(printed);
  clang_PrintingPolicy_dispose(policy);
  return found;
}

CXType cursor_type(CXCursor cursor) {
  return clang_getCanonicalType(clang_getCursorType(cursor));
}

/* clang_equalCursors also compares how a cursor was reached, so the AST node's own address is used. */
uint64_t declaration_key(CXCursor declaration) {
  return POINTER_KEY(clang_getCanonicalCursor(declaration).data[0]);
}

bool is_same_expression(CXCursor a, CXCursor b) {
  return clang_isExpression(a.kind) && clang_isExpression(b.kind) && a.data[1] == b.data[1];
}

bool type_is_array(CXType type) {
  return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
         type.kind == CXType_VariableArray;
}

bool type_is_reference(CXType type) {
  return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

CXType type_target(CXType type) {
  if (type_is_array(type))
    return clang_getCanonicalType(clang_getArrayElementType(type));
  /* libclang gives a type that is not deduced yet, `auto` or a bare class template, as its own pointee. */
  CXType target = clang_getCanonicalType(clang_getPointeeType(type));
  bool is_itself = type.kind == CXType_Auto || clang_equalTypes(target, clang_getCanonicalType(type));
  return is_itself ? (CXType){.kind = CXType_Invalid} : target;
}

CXType type_without_arrays(CXType type) {
  while (type_is_array(type))
    type = type_target(type);
  return type;
}

/* libclang crashes when it measures the mere name of a built-in function, a method or an overload set. */
static bool can_be_measured(CXType type) {
  enum CXTypeKind kind = clang_getCanonicalType(type).kind;
  return kind != CXType_Unexposed && kind != CXType_Overload;
}

int64_t type_size(CXType type) {
  long long size = can_be_measured(type) ? clang_Type_getSizeOf(type) : UNKNOWN;
  return size < 0 ? UNKNOWN : size;
}

int64_t type_alignment(CXType type) {
  long long alignment = can_be_measured(type) ? clang_Type_getAlignOf(type) : UNKNOWN;
  return alignment < 0 ? UNKNOWN : alignment;
}

static enum CXChildVisitResult find_binder(CXCursor member, CXCursor parent, CXClientData unused) {
  bool may_bind = member.kind == CXCursor_Constructor || member.kind == CXCursor_FunctionTemplate ||
                  member.kind == CXCursor_CXXBaseSpecifier;
  return may_bind ? CXChildVisit_Break : CXChildVisit_Continue;
}

static enum CXVisitorResult check_field(CXCursor field, CXClientData copies) {
  *(bool *)copies = type_only_copies(cursor_type(field));
  return *(bool *)copies ? CXVisit_Continue : CXVisit_Break;
}

bool type_only_copies(CXType type) {
  type = type_without_arrays(type);
  if (type.kind != CXType_Record)
    return (type.kind >= CXType_Bool && type.kind <= CXType_LongDouble) || type.kind == CXType_Enum ||
           type.kind == CXType_Pointer;
  bool copies = !clang_visitChildren(cursor_pattern(clang_getTypeDeclaration(type)), find_binder, NULL);
  if (copies)
    clang_Type_visitFields(type, check_field, &copies);
  return copies;
}

typedef struct {
  const char *prefix;
  bool looks_in_bases;
  CXCursor found;
} MethodSearch;

static enum CXChildVisitResult find_method(CXCursor member, CXCursor parent, CXClientData data) {
  MethodSearch *search = data;
  if (member.kind == CXCursor_CXXBaseSpecifier && search->looks_in_bases)
    clang_visitChildren(cursor_pattern(clang_getTypeDeclaration(cursor_type(member))), find_method, search);
  else if (clang_isDeclaration(member.kind) && cursor_name_starts_with(member, search->prefix))
    search->found = member;
  return clang_Cursor_isNull(search->found) ? CXChildVisit_Continue : CXChildVisit_Break;
}

bool class_has_method(CXType record, const char *prefix) {
  MethodSearch search = {prefix, true, clang_getNullCursor()};
  clang_visitChildren(cursor_pattern(clang_getTypeDeclaration(record)), find_method, &search);
  return !clang_Cursor_isNull(search.found);
}

CXCursor class_call_operator(CXCursor record) {
  MethodSearch search = {"operator()", false, clang_getNullCursor()};
  clang_visitChildren(record, find_method, &search);
  return search.found;
}

CXCursor cursor_pattern(CXCursor declaration) {
  for (;;) {
    CXCursor pattern = clang_getSpecializedCursorTemplate(declaration);
    if (!clang_isDeclaration(pattern.kind) || pattern.data[0] == declaration.data[0])
      return declaration;
    declaration = pattern;
  }
}

bool cursor_is_in_template(CXCursor declaration) {
  for (CXCursor scope = declaration; clang_isDeclaration(scope.kind);
       scope = clang_getCursorSemanticParent(scope))
    if (scope.kind == CXCursor_FunctionTemplate || scope.kind == CXCursor_ClassTemplate ||
        scope.kind == CXCursor_ClassTemplatePartialSpecialization)
      return true;
  return false;
}

/* A USR tells `f(const int)` from `f(int)`, and a linker does not. */
Id function_id(CXCursor function) {
  Arena scratch = {0};
  const char *usr = take_string(&scratch, clang_getCursorUSR(function));
  bool is_plain = strchr(usr, '#') && clang_getCursorLinkage(function) == CXLinkage_External &&
                  !cursor_is_in_template(function) &&
                  clang_Cursor_isNull(clang_getSpecializedCursorTemplate(function));
  CXCursor scope = clang_getCursorSemanticParent(function);
  Id id = !is_plain ? cursor_id(function)
                    : hash_combine(cursor_is_record(scope) ? cursor_id(scope) : 0,
                                   hash_string(cursor_qualified_name(&scratch, function)));
  CXType type = cursor_type(function);
  for (int i = 0; is_plain && i < clang_getNumArgTypes(type); i++) {
    CXType argument = clang_getCanonicalType(clang_getArgType(type, (unsigned)i));
    const char *spelling = type_spelling(&scratch, argument);
    id = hash_combine(id, hash_string(spelling));
  }
  arena_release(&scratch);
  return is_plain
             ? hash_combine(id, clang_CXXMethod_isConst(function) + 2U * clang_Type_getCXXRefQualifier(type))
             : id;
}

CXCursor lambda_operator(CXCursor lambda) {
  return class_call_operator(clang_getTypeDeclaration(cursor_type(lambda)));
}

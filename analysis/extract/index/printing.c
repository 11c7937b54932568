#include "analysis/extract/index/printing.h"

#include "analysis/source/wording.h"
#include "base/strings.h"

enum { LONGEST_INSTANCE = 400 };

const char *printed_declaration(Arena *arena, CXCursor declaration) {
  CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_PolishForDeclaration, 1);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_AnonymousTagLocations, 0);
  const char *text = take_string(arena, clang_getCursorPrettyPrinted(declaration, policy));
  clang_PrintingPolicy_dispose(policy);
  return text;
}

const char *printed_parameter(Arena *arena, CXCursor parameter) {
  if (!clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(parameter)))
    return printed_declaration(arena, parameter);
  return declarator_text(arena, type_spelling(arena, clang_getCursorType(parameter)),
                         cursor_name(arena, parameter));
}

static const char *shortest_decimal(Arena *arena, double value, bool is_float) {
  for (int digits = 6;; digits++) {
    const char *text = arena_printf(arena, "%.*g", digits, value);
    if (digits == 17 || (is_float ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value))
      return text;
  }
}

const char *constant_value(Arena *arena, CXCursor variable) {
  enum CXTypeKind type = cursor_type(variable).kind;
  bool is_number = (type >= CXType_Bool && type <= CXType_Double) || type == CXType_Enum;
  CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable);
  CXEvalResult result =
      is_number && !clang_Cursor_isNull(initializer) ? clang_Cursor_Evaluate(variable) : NULL;
  CXEvalResultKind kind = result ? clang_EvalResult_getKind(result) : CXEval_UnExposed;
  const char *text = NULL;
  if (kind == CXEval_Float)
    text = shortest_decimal(arena, clang_EvalResult_getAsDouble(result), type == CXType_Float);
  else if (kind == CXEval_Int && type == CXType_Bool)
    text = clang_EvalResult_getAsInt(result) ? "true" : "false";
  else if (kind == CXEval_Int && clang_EvalResult_isUnsignedInt(result))
    text = arena_printf(arena, "%llu", clang_EvalResult_getAsUnsigned(result));
  else if (kind == CXEval_Int)
    text = arena_printf(arena, "%lld", clang_EvalResult_getAsLongLong(result));
  clang_EvalResult_dispose(result);
  return text;
}

const char *printed_instance(Arena *arena, CXCursor declaration) {
  bool is_function = cursor_is_function(declaration);
  if (!is_function && !cursor_is_variable(declaration) && declaration.kind != CXCursor_FieldDecl &&
      declaration.kind != CXCursor_EnumConstantDecl)
    return "";
  CXCursor holder = clang_getCursorSemanticParent(declaration);
  holder = holder.kind == CXCursor_EnumDecl ? clang_getCursorSemanticParent(holder) : holder;
  bool is_of_instance = cursor_is_record(holder) && cursor_pattern(holder).data[0] != holder.data[0];
  if (!is_of_instance && cursor_pattern(declaration).data[0] == declaration.data[0] &&
      declaration.kind != CXCursor_UnexposedDecl)
    return "";
  const char *text, *name = cursor_name(arena, declaration);
  if (is_of_instance)
    name = arena_printf(arena, "%s::%s", type_spelling(arena, clang_getCursorType(holder)), name);
  if (is_function) {
    text = printed_declaration(arena, declaration);
    text = starts_with(text, "template<> ") ? after_prefix(text, "template<> ") : text;
  } else if (declaration.kind == CXCursor_EnumConstantDecl) {
    text = arena_printf(arena, "%s = %lld", name, clang_getEnumConstantDeclValue(declaration));
  } else {
    const char *value =
        clang_isConstQualifiedType(cursor_type(declaration)) ? constant_value(arena, declaration) : NULL;
    text = declarator_text(arena, type_spelling(arena, cursor_type(declaration)), name);
    text = value ? arena_printf(arena, "%s = %s", text, value) : text;
  }
  return strlen(text) < LONGEST_INSTANCE ? text : "";
}

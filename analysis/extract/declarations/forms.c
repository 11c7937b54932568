#include "analysis/extract/declarations/forms.h"

#include "analysis/extract/declarations/values.h"

static bool is_same_name(CXCursor a, Node *node) {
  CXCursor b = under_casts(node)->cursor;
  return a.kind == b.kind && (a.kind == CXCursor_DeclRefExpr || a.kind == CXCursor_MemberRefExpr) &&
         declaration_key(clang_getCursorReferenced(a)) == declaration_key(clang_getCursorReferenced(b));
}

static enum CXChildVisitResult find_operand(CXCursor cursor, CXCursor parent, CXClientData found) {
  *(CXCursor *)found = cursor;
  return cursor.kind == CXCursor_ParenExpr ? CXChildVisit_Recurse : CXChildVisit_Break;
}

static CXCursor operand_of(CXCursor operation) {
  CXCursor operand = clang_getNullCursor();
  clang_visitChildren(operation, find_operand, &operand);
  return operand;
}

/* The x of `sizeof x`, which the tree leaves out. */
static CXCursor measured_by(Node *size) {
  size = node_operand(size);
  return size->cursor.kind == CXCursor_UnaryExpr ? operand_of(size->cursor) : clang_getNullCursor();
}

/* sizeof p, where the data is p or `this`;  sizeof &x, where it is &x */
static bool is_size_of_pointer(Node *count, Node *data) {
  CXCursor operand = measured_by(count), declaration = clang_getCursorReferenced(operand);
  data = under_casts(data);
  if (operand.kind == CXCursor_UnaryOperator &&
      clang_getCursorUnaryOperatorKind(operand) == CXUnaryOperator_AddrOf)
    return node_is_unary(data, CXUnaryOperator_AddrOf) && is_same_name(operand_of(operand), data->first) &&
           cursor_type(data->first->cursor).kind != CXType_Pointer;
  if (operand.kind == CXCursor_CXXThisExpr)
    return data->cursor.kind == CXCursor_CXXThisExpr;
  return is_same_name(operand, data) &&
         (cursor_type(declaration).kind == CXType_Pointer ||
          (declaration.kind == CXCursor_ParmDecl && type_is_array(cursor_type(declaration))));
}

/* The v of v, v.data(), &v[0] or std::data(v). */
static Node *container_of(Node *data) {
  data = under_casts(data);
  if (node_is_unary(data, CXUnaryOperator_AddrOf))
    data = node_operand(data->first);
  if (data->cursor.kind != CXCursor_CallExpr)
    return data->cursor.kind == CXCursor_ArraySubscriptExpr ? data->first : data;
  Node *object = call_argument(data, ARGUMENT_THIS);
  return object ? object : call_argument(data, 0);
}

/* v.size();  std::size(v);  sizeof v / sizeof v[0] */
static bool is_length_of(Node *count, Node *container) {
  int64_t divisor = 0;
  if (count->cursor.kind == CXCursor_BinaryOperator)
    return clang_getCursorBinaryOperatorKind(count->cursor) == CXBinaryOperator_Div &&
           is_same_name(measured_by(count->first), container) &&
           node_operand(count->last)->cursor.kind == CXCursor_UnaryExpr &&
           cursor_integer(count->last->cursor, &divisor) &&
           divisor == type_size(type_target(cursor_type(measured_by(count->first))));
  if (count->cursor.kind != CXCursor_CallExpr || !cursor_is_named(count->cursor, "size") ||
      cursor_is_own(clang_getCursorReferenced(count->cursor)))
    return false;
  Node *measured = container_of(count);
  return measured && is_same_name(under_casts(measured)->cursor, container);
}

Form form_of(Tree *tree, Node *quantity, Node *data) {
  Node *source = under_casts(follow_locals(tree, quantity)), *container = data ? container_of(data) : NULL;
  CXType type = cursor_type(node_operand(quantity)->cursor);
  if (type.kind == CXType_Enum && cursor_is_named(clang_getTypeDeclaration(type), "cudaMemcpyKind"))
    return FORM_KIND;
  if (data && is_size_of_pointer(source, data))
    return FORM_POINTER_SIZE;
  if (container && is_same_name(measured_by(source), container) &&
      trace_pointer(tree, data).operand.origin == OLD_ORIGIN_VECTOR)
    return FORM_HANDLE_SIZE;
  return container && is_length_of(source, container) ? FORM_CONTAINER_SIZE : FORM_PLAIN;
}

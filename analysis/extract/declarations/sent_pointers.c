#include "analysis/extract/declarations/sent_pointers.h"

#include "analysis/extract/declarations/values.h"

typedef struct {
  Tree *tree;
  Node *object;
  SentPointers *pointers;
} Sending;

static void send_pointer(Sending *sending, CXCursor field) {
  Tree *tree = sending->tree;
  Node *object = sending->object;
  Value value = object->cursor.kind == CXCursor_InitListExpr
                    ? listed_value(object, field)
                    : local_value(tree, node_local(tree, object), field, object);
  TransferOperand target = trace_value(tree, value);
  bool is_member = !clang_Cursor_isNull(field);
  if (target.origin != OLD_ORIGIN_UNKNOWN)
    PUSH(tree->pass->arena, *sending->pointers,
         (SentPointer){is_member ? cursor_id(field) : 0,
                       is_member ? cursor_name(tree->pass->arena, field) : "", target});
}

static enum CXVisitorResult send_field(CXCursor field, CXClientData sending) {
  if (cursor_type(field).kind == CXType_Pointer)
    send_pointer(sending, field);
  return CXVisit_Continue;
}

void read_sent_pointers(Tree *tree, Node *object, SentPointers *pointers) {
  Sending sending = {tree, node_operand(object), pointers};
  CXType type = cursor_type(sending.object->cursor);
  if (type.kind == CXType_Pointer)
    send_pointer(&sending, clang_getNullCursor());
  else if (type.kind == CXType_Record)
    clang_Type_visitFields(type, send_field, &sending);
}

/* float *rows[] = {first, second};  named nowhere but in the upload */
static void read_listed_pointers(Tree *tree, const Local *array, SentPointers *pointers) {
  Node *list = array && array->node && array->references.count == 1 ? array->node->last : NULL;
  if (list && list->cursor.kind == CXCursor_InitListExpr &&
      type_target(cursor_type(array->declaration)).kind == CXType_Pointer)
    EACH_CHILD (element, list)
      PUSH(tree->pass->arena, *pointers,
           (SentPointer){.member_name = "", .target = trace_value(tree, (Value){.expression = element})});
}

void read_uploaded_pointers(Tree *tree, Node *data, SentPointers *pointers) {
  Node *address = under_casts(data);
  if (node_is_unary(address, CXUnaryOperator_AddrOf))
    read_sent_pointers(tree, address->first, pointers);
  else if (type_is_array(cursor_type(address->cursor)))
    read_listed_pointers(tree, node_local(tree, address), pointers);
}

void read_copied_pointers(Tree *tree, Node *argument, SentPointers *pointers) {
  Node *object = under_casts(argument);
  if (object->cursor.kind == CXCursor_CallExpr && object->first && object->first == object->last &&
      clang_CXXConstructor_isCopyConstructor(clang_getCursorReferenced(object->cursor)) &&
      clang_CXXMethod_isDefaulted(clang_getCursorReferenced(object->cursor)))
    object = object->first;
  read_sent_pointers(tree, object, pointers);
}

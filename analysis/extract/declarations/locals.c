/* The values that locals are given. The order of the text stands in for the flow of control. */
#include "analysis/extract/declarations/runtime.h"
#include "analysis/extract/declarations/values.h"

typedef struct {
  Value value;
  int count;
  bool is_lost;
} Values;

static bool is_null_pointer(Node *node) {
  int64_t value = 1;
  Node *operand = under_casts(node);
  return cursor_type(node->cursor).kind == CXType_Pointer &&
         (operand->cursor.kind == CXCursor_CXXNullPtrLiteralExpr ||
          operand->cursor.kind == CXCursor_GNUNullExpr ||
          (cursor_integer(operand->cursor, &value) && !value));
}

static void add_value(Values *values, Value value) {
  if (value.expression && is_null_pointer(value.expression))
    return;
  values->value = value;
  values->count++;
}

static void note_address_taken(Values *values, const Node *address) {
  while (address->parent && (node_is_cast(address->parent) || node_user(address) != address->parent))
    address = address->parent;
  Node *call = address->parent;
  uint32_t argument;
  bool is_argument =
      call && call->cursor.kind == CXCursor_CallExpr && call_argument_index(call, address, &argument);
  if (is_argument && argument == 0 && allocation_origin(clang_getCursorReferenced(call->cursor)))
    add_value(values, (Value){.allocation = call});
  else if (!is_argument || !clang_isConstQualifiedType(clang_getPointeeType(cursor_type(address->cursor))))
    values->is_lost = true;
}

static void note_use(Values *values, const Node *use) {
  while (use->parent->cursor.kind == CXCursor_ParenExpr)
    use = use->parent;
  const Node *user = use->parent;
  if (node_is_assignment(user) && user->first == use)
    add_value(values, (Value){.expression = user->last});
  else if (node_is_unary(user, CXUnaryOperator_AddrOf))
    note_address_taken(values, user);
  else if (user->cursor.kind == CXCursor_MemberRefExpr) /* as dim3's x */
    values->is_lost |= user->parent->cursor.kind != CXCursor_UnexposedExpr;
  else if (user->cursor.kind != CXCursor_UnexposedExpr && user->cursor.kind != CXCursor_LambdaExpr)
    values->is_lost |= !clang_isConstQualifiedType(cursor_type(use->cursor));
}

typedef struct {
  Values *values;
  CXCursor field;
  Node *element;
} Pairing;

static enum CXVisitorResult pair_field(CXCursor field, CXClientData data) {
  Pairing *pairing = data;
  if (!pairing->element)
    return CXVisit_Break;
  /* Left-out braces, and designators after the first element, break the pairing by position. */
  CXType given = cursor_type(pairing->element->cursor);
  bool decays = type_is_array(given) && cursor_type(field).kind == CXType_Pointer;
  if (cursor_type(field).kind != given.kind && !decays) {
    pairing->values->is_lost = true;
    return CXVisit_Break;
  }
  if (declaration_key(field) == declaration_key(pairing->field))
    add_value(pairing->values, (Value){.expression = pairing->element});
  pairing->element = pairing->element->next;
  return CXVisit_Continue;
}

static enum CXChildVisitResult read_designator(CXCursor child, CXCursor parent, CXClientData field) {
  if (child.kind == CXCursor_MemberRef)
    *(CXCursor *)field = clang_getCursorReferenced(child);
  return CXChildVisit_Break;
}

/* The `cells` of `.cells = host`; else a null cursor. */
static CXCursor designated_field(const Node *element) {
  CXCursor field = clang_getNullCursor();
  if (element && element->cursor.kind == CXCursor_UnexposedExpr)
    clang_visitChildren(element->cursor, read_designator, &field);
  return field;
}

static void note_list(Values *values, const Node *list, CXCursor field) {
  if (clang_Cursor_isNull(designated_field(list->first))) {
    clang_Type_visitFields(cursor_type(list->cursor), pair_field, &(Pairing){values, field, list->first});
    return;
  }
  EACH_CHILD (element, list)
    if (clang_Cursor_isNull(designated_field(element)))
      values->is_lost = true;
    else if (declaration_key(designated_field(element)) == declaration_key(field))
      add_value(values, (Value){.expression = element->last});
}

static void note_initializer(Values *values, Node *initializer, CXCursor field) {
  Node *operand = node_operand(initializer);
  if (clang_Cursor_isNull(field))
    add_value(values, (Value){.expression = initializer});
  else if (operand->cursor.kind == CXCursor_InitListExpr)
    note_list(values, operand, field);
  else
    EACH_CHILD (argument, operand) /* a default one shows no operands */
      values->is_lost |= argument->first || argument->cursor.kind != CXCursor_UnexposedExpr;
}

Value listed_value(Node *list, CXCursor field) {
  Values values = {0};
  note_initializer(&values, list, field);
  return values.is_lost ? (Value){0} : values.value;
}

static Values values_of(const Local *local, CXCursor field) {
  Values values = {0};
  if (local->node && local->node->last && local->declaration.kind == CXCursor_VarDecl)
    note_initializer(&values, local->node->last, field);
  EACH (name, local->references) {
    Node *member = name->parent;
    if (clang_Cursor_isNull(field) || member->cursor.kind != CXCursor_MemberRefExpr) {
      int before = values.count;
      note_use(&values, name);
      values.is_lost |= !clang_Cursor_isNull(field) && values.count > before;
      continue;
    }
    CXCursor named = clang_getCursorReferenced(member->cursor);
    if (named.kind != CXCursor_FieldDecl)
      values.is_lost = true;
    else if (declaration_key(named) == declaration_key(field))
      note_use(&values, member);
  }
  return values;
}

/* In `n = n + 1` the value is not yet there where the name is read. */
static bool comes_before(const Node *giver, const Node *use) {
  if (!giver || giver->order >= use->order)
    return false;
  while (use && use != giver)
    use = use->parent;
  return !use;
}

Value local_value(const Tree *tree, const Local *local, CXCursor field, const Node *use) {
  if (!local || !local->node || local->declaration.kind != CXCursor_VarDecl ||
      local->node->parent->cursor.kind != CXCursor_DeclStmt)
    return (Value){0};
  if (type_is_reference(cursor_type(local->declaration)))
    return (Value){.expression = clang_Cursor_isNull(field) && comes_before(local->node->last, use)
                                     ? local->node->last
                                     : NULL};
  Values values = values_of(local, field);
  const Node *giver = values.value.expression ? values.value.expression : values.value.allocation;
  bool is_sure = !values.is_lost && values.count == 1 && comes_before(giver, use);
  return is_sure ? values.value : (Value){0};
}

int unchanged_parameter(const Tree *tree, const Node *name) {
  const Local *local = node_local(tree, name);
  if (!local || !local->node || local->declaration.kind != CXCursor_ParmDecl ||
      local->node->function != name->function)
    return NO_PARAMETER;
  Values values = values_of(local, clang_getNullCursor());
  bool is_unchanged =
      type_is_reference(cursor_type(local->declaration)) || (!values.is_lost && !values.count);
  return is_unchanged ? (int)parameter_position(local->node) : NO_PARAMETER;
}

bool is_ever_tested(const Local *local) {
  EACH (name, local->references)
    for (const Node *user = name->parent;
         user && clang_isExpression(user->cursor.kind) && user->cursor.kind != CXCursor_CallExpr;
         user = user->parent)
      if (cursor_type(user->cursor).kind == CXType_Bool)
        return true;
  return false;
}

bool is_loop_counter(const Tree *tree, Node *expression) {
  const Local *local = node_local(tree, node_operand(expression));
  if (local)
    EACH (name, local->references)
      if (name->parent->cursor.kind == CXCursor_UnaryOperator &&
          name->parent->parent->cursor.kind == CXCursor_ForStmt)
        return true;
  return false;
}

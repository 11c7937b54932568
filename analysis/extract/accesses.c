/* What code does with variables and with the objects behind its parameters. From each mention we climb the
 * expression until something reads, writes or takes the object, and go on through local pointers and
 * references. */
#include "analysis/extract/body.h"
#include "analysis/extract/runtime.h"

/* Whose uses are being collected: a variable's, or a parameter's. */
typedef struct {
  Tree *tree;
  Variable *variable;
  Span name;
  Parameter *parameter;
  Map followed; /* locals */
} Flow;

/* What the expression in hand is to that object. */
typedef struct {
  Node *node;
  bool is_pointer; /* it points into the object; otherwise it is the object or a part */
  bool is_uncertain;
} Place;

static void climb(Flow *flow, Place place);

static void record(Flow *flow, Place place, Effects effects, Handover handover) {
  Pass *pass = flow->tree->pass;
  const Node *node = place.node;
  if (node->is_pattern) {
    effects = EFFECT_READ | EFFECT_ESCAPE;
    handover = (Handover){0};
  }
  Sides sides = node_sides(flow->tree, node);
  if (!sides)
    return;
  if (flow->variable) {
    PUSH(pass->arena, pass->facts->accesses,
         (Access){.variable = flow->variable,
                  .function = node->function,
                  .name = flow->name,
                  .span = node_span(flow->tree, node),
                  .sides = sides,
                  .effects = effects,
                  .handover = handover,
                  .is_dead = node->is_dead,
                  .is_uncertain = place.is_uncertain || node->is_pattern});
    return;
  }
  if (node->is_dead)
    return;
  flow->parameter->effects |= effects;
  EACH (known, flow->parameter->handovers)
    if (known.callee == handover.callee && known.argument == handover.argument)
      return;
  if (handover.callee)
    PUSH(pass->arena, flow->parameter->handovers, handover);
}

static void affect(Flow *flow, Place place, Effects effects) {
  record(flow, place, effects, (Handover){0});
}

static bool is_assigned_to(const Node *name) {
  return node_is_assignment(name->parent) && name->parent->first == name;
}

/* The local now refers or points to the object. */
static void follow_local(Flow *flow, Local *local, Place from) {
  if (!map_add(&flow->tree->arena, &flow->followed, POINTER_KEY(local)))
    return;
  bool is_reference = type_is_reference(cursor_type(local->declaration));
  if (!is_reference) {
    int values = local->declaration.kind == CXCursor_ParmDecl || (local->node && local->node->first);
    EACH (name, local->references)
      values += is_assigned_to(name);
    from.is_uncertain |= values > 1;
  }
  EACH (name, local->references) {
    Place place = {name, !is_reference, from.is_uncertain};
    enum CXCursorKind user = name->parent->cursor.kind;
    bool is_address_taken = user == CXCursor_UnaryOperator &&
                            clang_getCursorUnaryOperatorKind(name->parent->cursor) == CXUnaryOperator_AddrOf;
    if (!is_reference && is_address_taken)
      affect(flow, place, EFFECT_ESCAPE);
    else if (is_reference || !is_assigned_to(name))
      climb(flow, place);
  }
}

static void store(Flow *flow, Place place, const Node *target) {
  Local *local = node_local(flow->tree, target);
  bool binds_reference =
      clang_isDeclaration(target->cursor.kind) && type_is_reference(cursor_type(target->cursor));
  bool is_plain_pointer = local && cursor_type(local->declaration).kind != CXType_LValueReference &&
                          cursor_type(target->cursor).kind == CXType_Pointer;
  if (!place.is_pointer && !binds_reference)
    affect(flow, place, EFFECT_READ);
  else if (local && (place.is_pointer ? is_plain_pointer : binds_reference))
    follow_local(flow, local, place);
  else
    affect(flow, place, EFFECT_ESCAPE);
}

/* A library's function has no summary, so its name and its parameter's type must tell. */
static Effects library_effects(CXCursor callee, uint32_t argument, Sides sides) {
  if (callee.kind == CXCursor_Constructor &&
      (clang_CXXConstructor_isCopyConstructor(callee) || clang_CXXConstructor_isMoveConstructor(callee)))
    return EFFECT_READ;
  if (cursor_is_named(callee, "operator="))
    return argument == ARGUMENT_THIS ? EFFECT_WRITE : EFFECT_READ;
  if (cursor_is_named(callee, "memcpy memmove memset strcpy strncpy"))
    return argument == 0 ? EFFECT_WRITE : EFFECT_READ;
  if (argument == 0 &&
      cursor_is_named(
          callee,
          "cudaMalloc cudaMallocManaged cudaMallocHost cudaMallocPitch cudaMallocAsync cudaHostAlloc"))
    return EFFECT_WRITE;
  if (takes_device_pointers(callee))
    return EFFECT_POINTER;
  if (sides & SIDE_HOST)
    return EFFECT_ESCAPE;
  CXType target = clang_getPointeeType(clang_getArgType(cursor_type(callee), argument));
  bool is_const =
      argument == ARGUMENT_THIS ? clang_CXXMethod_isConst(callee) : clang_isConstQualifiedType(target);
  return is_const ? EFFECT_READ : EFFECT_READ | EFFECT_ESCAPE;
}

static void hand_over(Flow *flow, Place place, Node *call, uint32_t argument) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  if (!cursor_is_function(callee)) {
    bool is_elided_copy = clang_Cursor_isNull(callee) && !place.is_pointer && call->first == call->last;
    affect(flow, place, is_elided_copy ? EFFECT_READ : EFFECT_ESCAPE);
    return;
  }
  const SymbolCall *symbol_call = find_symbol_call(callee);
  Function *function = extract_function(flow->tree->pass, callee);
  CXType parameter = clang_getArgType(cursor_type(callee), argument);
  if (symbol_call) {
    affect(flow, place, symbol_call->symbol == (int)argument ? symbol_call->effect : EFFECT_POINTER);
  } else if (launch_configuration(call)) {
    affect(flow, place, place.is_pointer ? EFFECT_POINTER : EFFECT_READ);
  } else if (!function && argument == 0 && clang_Cursor_getNumArguments(callee) == 1 &&
             cursor_is_named(callee, "addressof move forward as_const")) {
    climb(flow, (Place){call, place.is_pointer || cursor_is_named(callee, "addressof"), place.is_uncertain});
  } else if (place.is_pointer && type_is_reference(parameter)) {
    affect(flow, place, EFFECT_ESCAPE);
  } else if (function && function_parameter(function, argument)) {
    record(flow, place, 0, (Handover){function, argument});
  } else {
    affect(flow, place, library_effects(callee, argument, node_sides(flow->tree, call)));
  }
}

/* Each step_* takes the place up to its parent, or records what the parent does and returns false. */

/* libclang does not name a conversion's kind, but the types before and after it tell. */
static bool step_conversion(Flow *flow, Place *place) {
  const Node *conversion = place->node->parent;
  CXType from = cursor_type(place->node->cursor), to = cursor_type(conversion->cursor);
  if (to.kind == CXType_Void || (node_is_cast(conversion) && conversion->last != place->node))
    return false;
  if (to.kind == CXType_Dependent || conversion->first != conversion->last) {
    if (node_is_cast(conversion))
      return true;
    place->is_uncertain = true;
    affect(flow, *place, EFFECT_READ | EFFECT_ESCAPE); /* what remains of a statement with an error */
    return false;
  }
  if (place->is_pointer) {
    /* A parameter declared as an array shows its written type. */
    bool is_still_pointer = to.kind == CXType_Pointer || type_is_array(to);
    if (!is_still_pointer && to.kind != CXType_Bool)
      affect(flow, *place, EFFECT_ESCAPE);
    return is_still_pointer;
  }
  place->is_pointer = type_is_array(from) && to.kind == CXType_Pointer;
  if (place->is_pointer || node_is_cast(conversion) || to.kind == CXType_Record || type_is_array(to) ||
      clang_isConstQualifiedType(to) || clang_isVolatileQualifiedType(to))
    return true;
  affect(flow, *place, EFFECT_READ);
  return false;
}

static bool step_unary(Flow *flow, Place *place) {
  switch (clang_getCursorUnaryOperatorKind(place->node->parent->cursor)) {
  case CXUnaryOperator_AddrOf:
    place->is_pointer = true;
    return true;
  case CXUnaryOperator_Deref:
    place->is_pointer = false;
    return true;
  case CXUnaryOperator_PostInc:
  case CXUnaryOperator_PostDec:
  case CXUnaryOperator_PreInc:
  case CXUnaryOperator_PreDec:
    if (!place->is_pointer)
      affect(flow, *place, EFFECT_READ | EFFECT_WRITE);
    return place->is_pointer;
  default:
    return clang_getCursorUnaryOperatorKind(place->node->parent->cursor) != CXUnaryOperator_LNot;
  }
}

static bool step_binary(Flow *flow, Place *place) {
  Node *operation = place->node->parent;
  bool is_left = operation->first == place->node;
  if (node_is_assignment(operation)) {
    if (is_left)
      affect(flow, *place, EFFECT_WRITE);
    else
      store(flow, *place, node_operand(operation->first));
    return !is_left && place->is_pointer;
  }
  if (clang_getCursorBinaryOperatorKind(operation->cursor) == CXBinaryOperator_Comma)
    return !is_left;
  if (place->is_pointer)
    return cursor_type(operation->cursor).kind == CXType_Pointer ||
           type_is_array(cursor_type(operation->cursor));
  affect(flow, *place,
         operation->cursor.kind == CXCursor_CompoundAssignOperator ? EFFECT_READ | EFFECT_WRITE
                                                                   : EFFECT_READ);
  return false;
}

static bool use_member(Flow *flow, Place *place, Node *member) {
  CXCursor declaration = clang_getCursorReferenced(member->cursor);
  if (declaration.kind == CXCursor_FieldDecl && !type_is_reference(cursor_type(declaration))) {
    place->is_pointer = false;
    return true;
  }
  Node *call = node_user(member);
  if (declaration.kind == CXCursor_FieldDecl)
    affect(flow, *place, EFFECT_READ);
  else if (cursor_is_function(declaration) && !clang_CXXMethod_isStatic(declaration) && call)
    hand_over(flow, *place, call, ARGUMENT_THIS);
  else if (clang_Cursor_isNull(declaration))
    affect(flow, *place, EFFECT_ESCAPE);
  return false;
}

static void use_as_default(Flow *flow, Place place, const Node *parameter) {
  uint32_t index = 0;
  for (const Node *sibling = parameter->parent->first; sibling != parameter; sibling = sibling->next)
    index += sibling->cursor.kind == CXCursor_ParmDecl;
  record(flow, place, parameter->function ? 0 : EFFECT_ESCAPE, (Handover){parameter->function, index});
}

static void use_as_range(Flow *flow, Place place) {
  CXType element = cursor_type(place.node->parent->first->cursor);
  bool may_write = type_is_reference(element) && !clang_isConstQualifiedType(clang_getPointeeType(element));
  affect(flow, place, may_write ? EFFECT_READ | EFFECT_ESCAPE : EFFECT_READ);
}

static bool step(Flow *flow, Place *place) {
  Node *node = place->node, *parent = node->parent;
  uint32_t argument;
  if (node_is_cast(parent))
    return step_conversion(flow, place);
  switch (parent->cursor.kind) {
  case CXCursor_ParenExpr:
    return true;
  case CXCursor_UnexposedExpr:
    return step_conversion(flow, place);
  case CXCursor_UnaryOperator:
    return step_unary(flow, place);
  case CXCursor_BinaryOperator:
  case CXCursor_CompoundAssignOperator:
    return step_binary(flow, place);
  case CXCursor_ArraySubscriptExpr:
    place->is_pointer = false;
    return true;
  case CXCursor_MemberRefExpr:
    return use_member(flow, place, parent);
  case CXCursor_ConditionalOperator:
    return parent->first != node;
  case CXCursor_CallExpr:
    if (call_argument_index(parent, node, &argument))
      hand_over(flow, *place, parent, argument);
    return false;
  case CXCursor_VarDecl:
    store(flow, *place, parent);
    return false;
  case CXCursor_ParmDecl:
    use_as_default(flow, *place, parent);
    return false;
  case CXCursor_CXXForRangeStmt:
    if (node->next)
      use_as_range(flow, *place);
    return false;
  case CXCursor_LambdaExpr: /* a capture: the body's own mentions tell what happens */
    return false;
  default:
    if (!clang_isStatement(parent->cursor.kind) || parent->cursor.kind == CXCursor_ReturnStmt ||
        parent->cursor.kind == CXCursor_GCCAsmStmt)
      affect(flow, *place, EFFECT_ESCAPE);
    return false;
  }
}

static void climb(Flow *flow, Place place) {
  while (place.node->parent && step(flow, &place))
    place.node = place.node->parent;
}

static void follow_parameter(Tree *tree, Node *node) {
  CXType type = cursor_type(node->cursor);
  if (!node->function || (type.kind != CXType_Pointer && !type_is_reference(type) && !type_is_array(type)))
    return;
  uint32_t index = 0;
  for (const Node *sibling = node->parent->first; sibling != node; sibling = sibling->next)
    index += sibling->cursor.kind == CXCursor_ParmDecl;
  Flow flow = {.tree = tree, .parameter = (Parameter *)function_parameter(node->function, index)};
  if (flow.parameter)
    follow_local(&flow, node_local(tree, node), (Place){0});
}

/* `this` is not in the tree where it is implicit. */
static void follow_this(Tree *tree, Node *node) {
  Function *method = tree->root->function;
  if (!method)
    return;
  Flow flow = {.tree = tree, .parameter = &method->this_object};
  Place place = {.node = node, .is_pointer = true};
  if (node->cursor.kind == CXCursor_CXXThisExpr || use_member(&flow, &place, node))
    climb(&flow, place);
}

void extract_accesses(Tree *tree) {
  EACH (node, tree->nodes) {
    enum CXCursorKind kind = node->cursor.kind;
    bool is_name = kind == CXCursor_DeclRefExpr || kind == CXCursor_MemberRefExpr;
    CXCursor named = is_name ? clang_getCursorReferenced(node->cursor) : clang_getNullCursor();
    Variable *variable = cursor_is_variable(named) ? extract_variable(tree->pass, named) : NULL;
    if (variable && variable->placement != PLACED_AS_LOCAL) {
      Flow flow = {.tree = tree,
                   .variable = variable,
                   .name = locate_name(&tree->pass->locator, node->cursor, variable->name)};
      climb(&flow, (Place){.node = node});
    } else if (kind == CXCursor_ParmDecl && !node->is_pattern) {
      follow_parameter(tree, node);
    } else if (kind == CXCursor_CXXThisExpr || (kind == CXCursor_MemberRefExpr && !node->first)) {
      follow_this(tree, node);
    }
  }
}

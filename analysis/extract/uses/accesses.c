/* What code does with variables and with the objects behind its parameters. From each mention we climb the
 * expression until something reads, writes or takes the object, and go on through local pointers and
 * references. */
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/declarations/variables.h"
#include "analysis/extract/uses/body.h"
#include "analysis/extract/uses/library.h"
#include "analysis/extract/uses/runtime.h"

/* Whose uses are being collected: a variable's, or a parameter's. */
typedef struct {
  Tree *tree;
  Variable *variable;
  Span name;
  Parameter *parameter;
  Arena *arena; /* the parameter's */
  Map followed; /* locals */
} Climber;

/* What the expression in hand is to that object. */
typedef struct {
  Node *node;
  bool is_pointer; /* it points into the object; otherwise it is the object or a part */
  bool is_uncertain, is_bound, is_indirect, goes_to_kernel;
} Lvalue;

static void climb(Climber *climber, Lvalue place);

/* Whether the compiler needs only the value: in a constant's initializer, or as part of a call that folds. */
static bool is_folded(const Node *node) {
  for (; node && !clang_isStatement(node->cursor.kind); node = node->parent) {
    CXCursor cursor = node->cursor;
    bool is_constant = cursor_is_variable(cursor) && clang_isConstQualifiedType(cursor_type(cursor));
    if (is_constant ? cursor_declares_with(cursor, "constexpr") || cursor_evaluates(cursor)
                    : cursor.kind == CXCursor_CallExpr && cursor_evaluates(cursor))
      return true;
  }
  if (!node || node->cursor.kind == CXCursor_CaseStmt)
    return node != NULL;
  bool branches = node->cursor.kind == CXCursor_IfStmt || node->cursor.kind == CXCursor_SwitchStmt;
  return branches && clang_isExpression(node->first->cursor.kind) && cursor_evaluates(node->first->cursor);
}

static void record_access(Climber *climber, Lvalue place, Effects effects, Handover handover, Sides sides) {
  Pass *pass = climber->tree->pass;
  const Node *node = place.node;
  Variable *variable = climber->variable;
  variable->is_used = true;
  /* A host unit sees no specifiers, so any of its external variables may be a symbol. */
  bool may_be_symbol = pass->job->unit.language == LANGUAGE_CUDA
                           ? variable->space != SPACE_HOST || pass->sides != SIDE_BOTH
                           : variable->is_external;
  if (!may_be_symbol && !(sides & SIDE_DEVICE))
    return;
  PUSH(pass->arena, pass->facts->accesses,
       (Access){.variable = variable,
                .function = node->function,
                .name = climber->name,
                .span = node_span(climber->tree, node),
                .sides = sides,
                .effects = effects,
                .handover = handover,
                .is_indirect = place.is_indirect,
                .goes_to_kernel = place.goes_to_kernel,
                .is_dead = node->is_dead,
                .is_uncertain = place.is_uncertain || node->is_pattern,
                .is_folded = variable->is_const && variable->space == SPACE_HOST && is_folded(node),
                .is_bound = place.is_bound});
}

static void record_for_parameter(Climber *climber, Effects effects, Handover handover) {
  Parameter *parameter = climber->parameter;
  parameter->effects |= effects;
  EACH (known, parameter->handovers)
    if (known.callee == handover.callee && known.argument == handover.argument)
      return;
  if (handover.callee)
    PUSH(climber->arena, parameter->handovers, handover);
}

static void record(Climber *climber, Lvalue place, Effects effects, Handover handover) {
  if (place.node->is_pattern) {
    effects = EFFECT_READ | EFFECT_ESCAPE;
    handover = (Handover){0};
  }
  Sides sides = node_sides(climber->tree, place.node);
  if (sides && climber->variable)
    record_access(climber, place, effects, handover, sides);
  else if (sides && !place.node->is_dead)
    record_for_parameter(climber, effects, handover);
}

static void affect(Climber *climber, Lvalue place, Effects effects) {
  record(climber, place, effects, (Handover){0});
}

static bool is_assigned_to(const Node *name) {
  return node_is_assignment(name->parent) && name->parent->first == name;
}

/* The local now refers or points to the object. */
static void follow_local(Climber *climber, Local *local, Lvalue from) {
  if (!map_add(&climber->tree->arena, &climber->followed, POINTER_KEY(local)))
    return;
  bool is_reference = type_is_reference(cursor_type(local->declaration));

  if (!is_reference) {
    int values = local->declaration.kind == CXCursor_ParmDecl || (local->node && local->node->first);
    EACH (name, local->references)
      values += is_assigned_to(name);
    from.is_uncertain |= values > 1;
  }
  EACH (name, local->references) {
    Lvalue place = {.node = name,
                    .is_pointer = !is_reference,
                    .is_uncertain = from.is_uncertain,
                    .is_indirect = from.is_indirect};
    if (!is_reference && node_is_unary(name->parent, CXUnaryOperator_AddrOf))
      affect(climber, place, EFFECT_ESCAPE);
    else if (is_reference || !is_assigned_to(name))
      climb(climber, place);
  }
}

static void store(Climber *climber, Lvalue place, const Node *target) {
  Local *local = node_local(climber->tree, target);
  bool binds_reference =
      clang_isDeclaration(target->cursor.kind) && type_is_reference(cursor_type(target->cursor));
  bool is_plain_pointer = local && cursor_type(local->declaration).kind != CXType_LValueReference &&
                          cursor_type(target->cursor).kind == CXType_Pointer;
  if (!place.is_pointer && !binds_reference)
    affect(climber, place, EFFECT_READ);
  else if (local && (place.is_pointer ? is_plain_pointer : binds_reference))
    follow_local(climber, local, place);
  else
    affect(climber, place, EFFECT_ESCAPE);
}

static void hand_over(Climber *climber, Lvalue place, Node *call, uint32_t argument) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  if (!cursor_is_function(callee)) {
    bool is_elided_copy = clang_Cursor_isNull(callee) && !place.is_pointer && call->first == call->last;
    affect(climber, place, is_elided_copy ? EFFECT_READ : EFFECT_ESCAPE);
    return;
  }
  Effects of_symbol_call = symbol_call_effects(callee, argument);
  Function *function = extract_function(climber->tree->collector, callee);
  CXType parameter = clang_getArgType(cursor_type(callee), argument);
  place.is_bound = !place.is_pointer && type_is_reference(parameter) && callee.kind != CXCursor_Constructor &&
                   !cursor_is_named(callee, "operator= move forward");
  if (of_symbol_call) {
    affect(climber, place, of_symbol_call);
  } else if (launch_configuration(call)) {
    place.goes_to_kernel = true;
    affect(climber, place, place.is_pointer ? EFFECT_POINTER : EFFECT_READ);
  } else if (!function && argument == 0 && clang_Cursor_getNumArguments(callee) == 1 &&
             cursor_is_named(callee, "addressof move forward as_const")) {
    place.node = call;
    place.is_bound = false;
    place.is_pointer |= cursor_is_named(callee, "addressof");
    climb(climber, place);
  } else if (place.is_pointer && type_is_reference(parameter)) {
    affect(climber, place, EFFECT_ESCAPE);
  } else if (function && function_parameter(function, argument)) {
    record(climber, place, 0, (Handover){function, argument});
  } else {
    affect(climber, place, library_effects(call, argument, node_sides(climber->tree, call)));
  }
}

/* Each step_* takes the place up to its parent, or records what the parent does and returns false. */

/* libclang does not name a conversion's kind, but the types before and after it tell. */
static bool step_conversion(Climber *climber, Lvalue *place) {
  const Node *conversion = place->node->parent;
  CXType from = cursor_type(place->node->cursor), to = cursor_type(conversion->cursor);
  if (node_is_cast(conversion) ? to.kind == CXType_Void || conversion->last != place->node
                               : to.kind == CXType_Void && conversion->first == conversion->last)
    return false;
  if (to.kind == CXType_Dependent || conversion->first != conversion->last) {
    if (node_is_cast(conversion))
      return true;
    place->is_uncertain = true;
    affect(climber, *place, EFFECT_READ | EFFECT_ESCAPE); /* what remains of a statement with an error */
    return false;
  }
  if (place->is_pointer) {
    /* A parameter declared as an array shows its written type. */
    bool is_still_pointer = to.kind == CXType_Pointer || type_is_array(to);
    if (!is_still_pointer && to.kind != CXType_Bool)
      affect(climber, *place, EFFECT_ESCAPE);

    return is_still_pointer;
  }
  place->is_pointer = type_is_array(from) && to.kind == CXType_Pointer;
  place->is_indirect |= place->is_pointer;
  if (place->is_pointer || node_is_cast(conversion) || to.kind == CXType_Record || type_is_array(to) ||
      clang_isConstQualifiedType(to) || clang_isVolatileQualifiedType(to))
    return true;
  affect(climber, *place, EFFECT_READ);
  return false;
}

static bool step_unary(Climber *climber, Lvalue *place) {
  switch (clang_getCursorUnaryOperatorKind(place->node->parent->cursor)) {
  case CXUnaryOperator_AddrOf:
    place->is_pointer = place->is_indirect = true;
    return true;
  case CXUnaryOperator_Deref:
    place->is_pointer = false;
    return true;
  case CXUnaryOperator_PostInc:
  case CXUnaryOperator_PostDec:
  case CXUnaryOperator_PreInc:
  case CXUnaryOperator_PreDec:
    if (!place->is_pointer)
      affect(climber, *place, EFFECT_READ | EFFECT_WRITE);
    return place->is_pointer;
  default:
    return clang_getCursorUnaryOperatorKind(place->node->parent->cursor) != CXUnaryOperator_LNot;
  }
}

static bool step_binary(Climber *climber, Lvalue *place) {
  Node *operation = place->node->parent;
  bool is_left = operation->first == place->node;
  if (node_is_assignment(operation)) {
    if (is_left)
      affect(climber, *place, EFFECT_WRITE);
    else
      store(climber, *place, node_operand(operation->first));
    return !is_left && place->is_pointer;
  }
  if (clang_getCursorBinaryOperatorKind(operation->cursor) == CXBinaryOperator_Comma)
    return !is_left;
  if (place->is_pointer)
    return type_target(cursor_type(operation->cursor)).kind != CXType_Invalid;
  affect(climber, *place,
         operation->cursor.kind == CXCursor_CompoundAssignOperator ? EFFECT_READ | EFFECT_WRITE
                                                                   : EFFECT_READ);
  return false;
}

static bool use_member(Climber *climber, Lvalue *place, Node *member) {
  CXCursor declaration = clang_getCursorReferenced(member->cursor);
  if (declaration.kind == CXCursor_FieldDecl && !type_is_reference(cursor_type(declaration))) {
    place->is_pointer = false;

    return true;
  }
  Node *call = node_user(member);
  if (declaration.kind == CXCursor_FieldDecl)
    affect(climber, *place, EFFECT_READ);
  else if (cursor_is_function(declaration) && !clang_CXXMethod_isStatic(declaration) && call)
    hand_over(climber, *place, call, ARGUMENT_THIS);
  else if (clang_Cursor_isNull(declaration))
    affect(climber, *place, EFFECT_ESCAPE);
  return false;
}

static void use_as_default(Climber *climber, Lvalue place, const Node *parameter) {
  record(climber, place, parameter->function ? 0 : EFFECT_ESCAPE,
         (Handover){parameter->function, parameter_position(parameter)});
}

static void use_as_range(Climber *climber, Lvalue place) {
  place.is_indirect = true;
  CXType element = cursor_type(place.node->parent->first->cursor);
  bool may_write = type_is_reference(element) && !clang_isConstQualifiedType(clang_getPointeeType(element));
  Local *local = node_local(climber->tree, place.node->parent->first);
  if (may_write && local && type_is_array(cursor_type(place.node->cursor)))
    follow_local(climber, local, place);
  else
    affect(climber, place, may_write ? EFFECT_READ | EFFECT_ESCAPE : EFFECT_READ);
}

/* __device__ const Params &params() { return constant_params; }  gives its callers no way to write. */
static bool is_device_accessor(const Climber *climber, const Node *result) {
  const Node *root = climber->tree->root;
  CXType target = clang_getPointeeType(clang_getCanonicalType(clang_getCursorResultType(root->cursor)));
  return climber->variable && climber->variable->space == SPACE_CONSTANT && result->function &&
         result->function == root->function && result->function->sides == SIDE_DEVICE &&
         clang_isConstQualifiedType(target) && target.kind != CXType_Void;
}

/* libclang shows a braced list as it was written, with none of its conversions. */
static bool step_list(Climber *climber, Lvalue place, const Node *list) {
  CXType given = cursor_type(place.node->cursor);
  /* float &same{symbol}; */
  if (list->first == list->last &&
      clang_equalTypes(clang_getUnqualifiedType(given), clang_getUnqualifiedType(cursor_type(list->cursor))))
    return true;
  bool is_copied = !place.is_pointer && !type_is_array(given) && type_only_copies(given) &&
                   type_only_copies(cursor_type(list->cursor));
  affect(climber, place, is_copied ? EFFECT_READ : EFFECT_ESCAPE);
  return false;
}

static bool step(Climber *climber, Lvalue *place) {
  Node *node = place->node, *parent = node->parent;
  uint32_t argument;
  if (node_is_cast(parent))
    return step_conversion(climber, place);
  switch (parent->cursor.kind) {
  case CXCursor_ParenExpr:
    return true;
  case CXCursor_InitListExpr:
    return step_list(climber, *place, parent);
  case CXCursor_UnexposedExpr:
    if (parent->parent->cursor.kind != CXCursor_InitListExpr ||
        cursor_type(parent->cursor).kind != CXType_Void)
      return step_conversion(climber, place);
    return step_list(climber, *place, parent->parent); /* after a designator */
  case CXCursor_UnaryOperator:
    return step_unary(climber, place);
  case CXCursor_BinaryOperator:
  case CXCursor_CompoundAssignOperator:
    return step_binary(climber, place);
  case CXCursor_ArraySubscriptExpr:
    place->is_pointer = false;
    place->is_indirect = true;
    return true;
  case CXCursor_MemberRefExpr:
    return use_member(climber, place, parent);
  case CXCursor_ConditionalOperator:

    place->is_uncertain |= place->is_pointer;
    return parent->first != node;
  case CXCursor_CallExpr:
    if (call_argument_index(parent, node, &argument))
      hand_over(climber, *place, parent, argument);
    return false;
  case CXCursor_VarDecl:
    store(climber, *place, parent);
    return false;
  case CXCursor_ParmDecl:
    use_as_default(climber, *place, parent);
    return false;
  case CXCursor_CXXForRangeStmt:
    if (node->next)
      use_as_range(climber, *place);
    return false;
  case CXCursor_ReturnStmt:
    affect(climber, *place, is_device_accessor(climber, node) ? EFFECT_READ : EFFECT_ESCAPE);
    return false;
  case CXCursor_LambdaExpr: /* a capture: the body's own mentions tell what happens */
    return false;
  default:
    if (!clang_isStatement(parent->cursor.kind) || parent->cursor.kind == CXCursor_GCCAsmStmt)
      affect(climber, *place, EFFECT_ESCAPE);
    return false;
  }
}

static void climb(Climber *climber, Lvalue place) {
  while (place.node->parent && step(climber, &place))
    place.node = place.node->parent;
}

static void follow_parameter(Tree *tree, Node *node) {
  CXType type = cursor_type(node->cursor);
  if (!node->function || (type.kind != CXType_Pointer && !type_is_reference(type) && !type_is_array(type)))
    return;
  Climber climber = {.tree = tree,
                     .parameter = (Parameter *)function_parameter(node->function, parameter_position(node)),
                     .arena = tree->pass->arena};
  if (climber.parameter)
    follow_local(&climber, node_local(tree, node), (Lvalue){0});
}

/* `this` is not in the tree where it is implicit. */
static void follow_this(Tree *tree, Node *node) {
  Function *method = tree->root->function;
  if (!method)
    return;
  Climber climber = {.tree = tree, .parameter = &method->this_object, .arena = tree->pass->arena};
  Lvalue place = {.node = node, .is_pointer = true};
  if (node->cursor.kind == CXCursor_CXXThisExpr || use_member(&climber, &place, node))
    climb(&climber, place);
}

void extract_accesses(Tree *tree) {
  EACH (node, tree->nodes) {
    enum CXCursorKind kind = node->cursor.kind;
    bool is_name = kind == CXCursor_DeclRefExpr || kind == CXCursor_MemberRefExpr;
    CXCursor named = is_name ? clang_getCursorReferenced(node->cursor) : clang_getNullCursor();
    Variable *variable = cursor_is_variable(named) ? extract_variable(tree->collector, named) : NULL;
    if (variable && variable->placement != PLACED_AS_LOCAL) {
      Climber climber = {.tree = tree,
                         .variable = variable,
                         .name = locate_name(&tree->pass->locator, node->cursor, variable->name)};
      climb(&climber, (Lvalue){.node = node});
    } else if (kind == CXCursor_ParmDecl && !node->is_pattern) {
      follow_parameter(tree, node);
    } else if (kind == CXCursor_CXXThisExpr || (kind == CXCursor_MemberRefExpr && !node->first)) {
      follow_this(tree, node);
    }
  }
}

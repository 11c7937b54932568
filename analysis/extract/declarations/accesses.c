/* What code does with variables and with the objects behind its parameters. From each mention we climb the
 * expression until something reads, writes or takes the object, and go on through local pointers and
 * references. */
#include "analysis/extract/declarations/body.h"
#include "analysis/extract/declarations/branches.h"
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/declarations/landing.h"
#include "analysis/extract/declarations/library.h"
#include "analysis/extract/declarations/runtime.h"
#include "analysis/extract/declarations/variables.h"

/* Whose uses are being collected: a variable's, or a parameter's. */
typedef struct {
  Tree *tree;
  Variable *variable;
  Span name;
  Parameter *parameter;
  Arena *arena; /* the parameter's */
  Map followed; /* locals */
} Flow;

/* What the expression in hand is to that object. */
typedef struct {
  Node *node;
  bool is_pointer; /* it points into the object; otherwise it is the object or a part */
  bool is_uncertain, is_bound;
  Course course;
} Lvalue;

static void climb(Flow *flow, Lvalue place);

/* Whether the compiler needs only the value: in a constant's initializer, or as part of a call that folds. */
static bool is_folded(const Node *node) {
  for (; node && !clang_isStatement(node->cursor.kind); node = node->parent) {
    CXCursor cursor = node->cursor;
    bool is_constant = cursor_is_variable(cursor) && clang_isConstQualifiedType(cursor_type(cursor));
    if (is_constant ? cursor_declares_with(cursor, "constexpr") || cursor_evaluates(cursor)
                    : cursor.kind == CXCursor_CallExpr && cursor_evaluates(cursor))
      return true;
  }
  return node && (node->is_decided || node->cursor.kind == CXCursor_CaseStmt);
}

static void record_access(Flow *flow, Lvalue place, Effects effects, Handover handover, Sides sides) {
  Pass *pass = flow->tree->pass;
  const Node *node = place.node;
  Variable *variable = flow->variable;
  variable->is_used = true;
  /* A host unit sees no specifiers, so any of its external variables may be a symbol. */
  bool may_be_symbol = pass->job->unit.language == LANGUAGE_CUDA
                           ? variable->space != SPACE_HOST || pass->sides != SIDE_BOTH
                           : variable->is_external;
  if (!may_be_symbol && !(sides & SIDE_DEVICE))
    return;
  /* A function for both sides may be told by its caller which one it is on. */
  place.is_uncertain |= variable_is_symbol(variable) && node->function &&
                        node->function->sides == SIDE_BOTH && may_be_switched_off(node);
  Landing landing = course_end(&place.course, variable, !place.is_pointer);
  if (landing.bound && is_in_uniform_branch(flow->tree, node))
    landing.bound = 0;
  PUSH(pass->arena, pass->facts->accesses,
       (Access){.variable = variable,
                .function = node->function,
                .name = flow->name,
                .span = node_span(flow->tree, node),
                .sides = sides,
                .effects = effects,
                .handover = handover,
                .landing = landing,
                .is_dead = node->is_dead,
                .is_uncertain = place.is_uncertain || node->is_pattern || node->is_doubtful,
                .is_folded = variable->is_const && variable->space == SPACE_HOST && is_folded(node),
                .is_bound = place.is_bound});
}

static void record_for_parameter(Flow *flow, Lvalue place, Effects effects, Handover handover) {
  Parameter *parameter = flow->parameter;
  uint32_t needed = place.course.landing.needed_alignment;
  if (effects & EFFECT_WRITE && may_be_switched_off(place.node))
    effects = (effects ^ EFFECT_WRITE) | EFFECT_ESCAPE;
  parameter->effects |= effects;
  parameter->is_always_written |= effects & EFFECT_WRITE && !place.node->is_conditional &&
                                  !place.node->is_doubtful && !place.is_uncertain;
  if (!place.is_pointer && !place.node->is_conditional && !place.is_uncertain && !place.course.landing.skew &&
      !place.course.landing.member.path && needed > parameter->needed_alignment)
    parameter->needed_alignment = needed;
  EACH (known, parameter->handovers)
    if (known.callee == handover.callee && known.argument == handover.argument)
      return;
  if (handover.callee)
    PUSH(flow->arena, parameter->handovers, handover);
}

static void record(Flow *flow, Lvalue place, Effects effects, Handover handover) {
  if (place.node->is_pattern) {
    effects = EFFECT_READ | EFFECT_ESCAPE;
    handover = (Handover){0};
  }
  Sides sides = node_sides(flow->tree, place.node);
  if (sides && flow->variable)
    record_access(flow, place, effects, handover, sides);
  else if (sides && !place.node->is_dead)
    record_for_parameter(flow, place, effects, handover);
}

static void affect(Flow *flow, Lvalue place, Effects effects) {
  record(flow, place, effects, (Handover){0});
}

static bool is_assigned_to(const Node *name) {
  return node_is_assignment(name->parent) && name->parent->first == name;
}

/* The local now refers or points to the object. */
static void follow_local(Flow *flow, Local *local, Lvalue from) {
  if (!map_add(&flow->tree->arena, &flow->followed, POINTER_KEY(local)))
    return;
  bool is_reference = type_is_reference(cursor_type(local->declaration));
  bool is_stepped = false;
  if (!is_reference) {
    int values = local->declaration.kind == CXCursor_ParmDecl || (local->node && local->node->first);
    EACH (name, local->references) {
      values += is_assigned_to(name);
      is_stepped |= name->parent->cursor.kind != CXCursor_UnexposedExpr && !is_assigned_to(name);
    }
    from.is_uncertain |= values > 1;
  }
  EACH (name, local->references) {
    Lvalue place = {
        .node = name, .is_pointer = !is_reference, .is_uncertain = from.is_uncertain, .course = from.course};
    place.course.is_vague |= is_stepped;
    place.course.array_count = 0;
    if (!is_reference && node_is_unary(name->parent, CXUnaryOperator_AddrOf))
      affect(flow, place, EFFECT_ESCAPE);
    else if (is_reference || !is_assigned_to(name))
      climb(flow, place);
  }
}

static void store(Flow *flow, Lvalue place, const Node *target) {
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

static void hand_over(Flow *flow, Lvalue place, Node *call, uint32_t argument) {
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  if (!cursor_is_function(callee)) {
    bool is_elided_copy = clang_Cursor_isNull(callee) && !place.is_pointer && call->first == call->last;
    affect(flow, place, is_elided_copy ? EFFECT_READ : EFFECT_ESCAPE);
    return;
  }
  const RuntimeCall *runtime = find_runtime_call(callee);
  Function *function = extract_function(flow->tree->collector, callee);
  CXType parameter = clang_getArgType(cursor_type(callee), argument);
  place.is_bound = !place.is_pointer && type_is_reference(parameter) && callee.kind != CXCursor_Constructor &&
                   !cursor_is_named(callee, "operator= move forward");
  if (runtime && runtime->effect) {
    bool is_result = runtime->kind == TRANSFER_QUERY && argument == 0;
    affect(flow, place,
           symbol_argument(runtime) == (int)argument ? runtime->effect
           : is_result                               ? EFFECT_WRITE
                                                     : EFFECT_POINTER);
  } else if (launch_configuration(call)) {
    affect(flow, place, place.is_pointer ? EFFECT_POINTER : EFFECT_READ);
  } else if (!function && argument == 0 && clang_Cursor_getNumArguments(callee) == 1 &&
             cursor_is_named(callee, "addressof move forward as_const")) {
    place.node = call;
    place.is_bound = false;
    place.is_pointer |= cursor_is_named(callee, "addressof");
    climb(flow, place);
  } else if (place.is_pointer && type_is_reference(parameter)) {
    affect(flow, place, EFFECT_ESCAPE);
  } else if (function && function_parameter(function, argument)) {
    record(flow, place, 0, (Handover){function, argument});
  } else {
    affect(flow, place, library_effects(call, argument, node_sides(flow->tree, call)));
  }
}

/* Each step_* takes the place up to its parent, or records what the parent does and returns false. */

/* libclang does not name a conversion's kind, but the types before and after it tell. */
static bool step_conversion(Flow *flow, Lvalue *place) {
  const Node *conversion = place->node->parent;
  CXType from = cursor_type(place->node->cursor), to = cursor_type(conversion->cursor);
  if (node_is_cast(conversion) ? to.kind == CXType_Void || conversion->last != place->node
                               : to.kind == CXType_Void && conversion->first == conversion->last)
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
    if (is_still_pointer)
      course_cast(&place->course, from, to);
    return is_still_pointer;
  }
  place->is_pointer = type_is_array(from) && to.kind == CXType_Pointer;
  if (place->is_pointer)
    course_decay(&place->course, from);
  else if (node_is_cast(conversion) && to.kind == CXType_Record && !clang_equalTypes(from, to))
    place->course.landing.needed_alignment = (uint32_t)type_alignment(to); /* a cast to a reference */
  if (place->is_pointer || node_is_cast(conversion) || to.kind == CXType_Record || type_is_array(to) ||
      clang_isConstQualifiedType(to) || clang_isVolatileQualifiedType(to))
    return true;
  affect(flow, *place, EFFECT_READ);
  return false;
}

static bool step_unary(Flow *flow, Lvalue *place) {
  switch (clang_getCursorUnaryOperatorKind(place->node->parent->cursor)) {
  case CXUnaryOperator_AddrOf:
    place->is_pointer = place->course.landing.is_indirect = true;
    if (place->course.landing.index == place->course.landing.bound)
      place->course.landing.bound = 0; /* one past the end is a valid address */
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

static bool step_binary(Flow *flow, Lvalue *place) {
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
  if (place->is_pointer) {
    CXType element = type_target(cursor_type(operation->cursor));
    bool subtracts = clang_getCursorBinaryOperatorKind(operation->cursor) == CXBinaryOperator_Sub;
    if (element.kind != CXType_Invalid)
      course_advance(&place->course, flow->tree, is_left ? operation->last : operation->first, element,
                     subtracts ? -1 : 1);
    /* What a later step adds may bring the address back inside. */
    place->course.landing.bound = 0;
    return element.kind != CXType_Invalid;
  }
  affect(flow, *place,
         operation->cursor.kind == CXCursor_CompoundAssignOperator ? EFFECT_READ | EFFECT_WRITE
                                                                   : EFFECT_READ);
  return false;
}

static bool use_member(Flow *flow, Lvalue *place, Node *member) {
  CXCursor declaration = clang_getCursorReferenced(member->cursor);
  if (declaration.kind == CXCursor_FieldDecl && !type_is_reference(cursor_type(declaration))) {
    place->is_pointer = false;
    course_member(&place->course, flow->tree, declaration);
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

static void use_as_default(Flow *flow, Lvalue place, const Node *parameter) {
  record(flow, place, parameter->function ? 0 : EFFECT_ESCAPE,
         (Handover){parameter->function, parameter_position(parameter)});
}

static void use_as_range(Flow *flow, Lvalue place) {
  place.course.landing.is_indirect = true;
  CXType element = cursor_type(place.node->parent->first->cursor);
  bool may_write = type_is_reference(element) && !clang_isConstQualifiedType(clang_getPointeeType(element));
  Local *local = node_local(flow->tree, place.node->parent->first);
  if (may_write && local && type_is_array(cursor_type(place.node->cursor))) {
    place.course.is_vague = true;
    follow_local(flow, local, place);
  } else {
    affect(flow, place, may_write ? EFFECT_READ | EFFECT_ESCAPE : EFFECT_READ);
  }
}

/* __device__ const Params &params() { return constant_params; }  gives its callers no way to write. */
static bool is_device_accessor(const Flow *flow, const Node *result) {
  const Node *root = flow->tree->root;
  CXType target = clang_getPointeeType(clang_getCanonicalType(clang_getCursorResultType(root->cursor)));
  return flow->variable && flow->variable->space == SPACE_CONSTANT && result->function &&
         result->function == root->function && result->function->sides == SIDE_DEVICE &&
         clang_isConstQualifiedType(target) && target.kind != CXType_Void;
}

/* libclang shows a braced list as it was written, with none of its conversions. */
static bool step_list(Flow *flow, Lvalue place, const Node *list) {
  CXType given = cursor_type(place.node->cursor);
  /* float &same{symbol}; */
  if (list->first == list->last &&
      clang_equalTypes(clang_getUnqualifiedType(given), clang_getUnqualifiedType(cursor_type(list->cursor))))
    return true;
  bool is_copied = !place.is_pointer && !type_is_array(given) && type_only_copies(given) &&
                   type_only_copies(cursor_type(list->cursor));
  affect(flow, place, is_copied ? EFFECT_READ : EFFECT_ESCAPE);
  return false;
}

static bool step(Flow *flow, Lvalue *place) {
  Node *node = place->node, *parent = node->parent;
  uint32_t argument;
  if (node_is_cast(parent))
    return step_conversion(flow, place);
  switch (parent->cursor.kind) {
  case CXCursor_ParenExpr:
    return true;
  case CXCursor_InitListExpr:
    return step_list(flow, *place, parent);
  case CXCursor_UnexposedExpr:
    if (parent->parent->cursor.kind != CXCursor_InitListExpr ||
        cursor_type(parent->cursor).kind != CXType_Void)
      return step_conversion(flow, place);
    return step_list(flow, *place, parent->parent); /* after a designator */
  case CXCursor_UnaryOperator:
    return step_unary(flow, place);
  case CXCursor_BinaryOperator:
  case CXCursor_CompoundAssignOperator:
    return step_binary(flow, place);
  case CXCursor_ArraySubscriptExpr:
    place->is_pointer = false;
    course_advance(&place->course, flow->tree, parent->first == node ? parent->last : parent->first,
                   cursor_type(parent->cursor), 1);
    return true;
  case CXCursor_MemberRefExpr:
    return use_member(flow, place, parent);
  case CXCursor_ConditionalOperator:
    place->course.array_count = 0;
    place->is_uncertain |= place->is_pointer;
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
  case CXCursor_ReturnStmt:
    affect(flow, *place, is_device_accessor(flow, node) ? EFFECT_READ : EFFECT_ESCAPE);
    return false;
  case CXCursor_LambdaExpr: /* a capture: the body's own mentions tell what happens */
    return false;
  default:
    if (!clang_isStatement(parent->cursor.kind) || parent->cursor.kind == CXCursor_GCCAsmStmt)
      affect(flow, *place, EFFECT_ESCAPE);
    return false;
  }
}

static void climb(Flow *flow, Lvalue place) {
  while (place.node->parent && step(flow, &place))
    place.node = place.node->parent;
}

static void follow_parameter(Tree *tree, Node *node) {
  CXType type = cursor_type(node->cursor);
  if (!node->function || (type.kind != CXType_Pointer && !type_is_reference(type) && !type_is_array(type)))
    return;
  Flow flow = {.tree = tree,
               .parameter = (Parameter *)function_parameter(node->function, parameter_position(node)),
               .arena = tree->pass->arena};
  if (flow.parameter)
    follow_local(&flow, node_local(tree, node), (Lvalue){0});
}

/* `this` is not in the tree where it is implicit. */
static void follow_this(Tree *tree, Node *node) {
  Function *method = tree->root->function;
  if (!method)
    return;
  Flow flow = {.tree = tree, .parameter = &method->this_object, .arena = tree->pass->arena};
  Lvalue place = {.node = node, .is_pointer = true};
  if (node->cursor.kind == CXCursor_CXXThisExpr || use_member(&flow, &place, node))
    climb(&flow, place);
}

/* `name` is a pointer in a symbol, in a symbol's array or in a struct: is the memory behind it used on the
 * device? */
static void follow_stored_pointer(Tree *tree, Node *name, Variable *variable, CXCursor declaration) {
  Pass *pass = tree->pass;
  if (variable && type_is_array(cursor_type(declaration)) && node_user(name) &&
      node_user(name)->cursor.kind == CXCursor_ArraySubscriptExpr)
    name = node_user(name);
  if (cursor_type(name->cursor).kind != CXType_Pointer || !(node_sides(tree, name) & SIDE_DEVICE) ||
      name->parent->cursor.kind != CXCursor_UnexposedExpr || name->is_pattern)
    return;
  Parameter pointer = {0};
  Flow flow = {.tree = tree, .parameter = &pointer, .arena = &tree->arena};
  climb(&flow, (Lvalue){.node = name->parent, .is_pointer = true});
  Dereference found = {
      variable, variable ? 0 : cursor_id(declaration), name->function, node_span(tree, name), {0}};
  if (pointer.effects & (EFFECT_READ | EFFECT_WRITE))
    PUSH(pass->arena, pass->facts->dereferences, found);
  else
    EACH (handover, pointer.handovers) {
      found.handover = handover;
      PUSH(pass->arena, pass->facts->dereferences, found);
    }
}

void extract_accesses(Tree *tree) {
  EACH (node, tree->nodes) {
    enum CXCursorKind kind = node->cursor.kind;
    bool is_name = kind == CXCursor_DeclRefExpr || kind == CXCursor_MemberRefExpr;
    CXCursor named = is_name ? clang_getCursorReferenced(node->cursor) : clang_getNullCursor();
    Variable *variable = cursor_is_variable(named) ? extract_variable(tree->collector, named) : NULL;
    if (variable ? variable_is_symbol(variable)
                 : named.kind == CXCursor_FieldDecl && tree->collector->symbols.count)
      follow_stored_pointer(tree, node, variable, named);
    if (variable && variable->placement != PLACED_AS_LOCAL) {
      Flow flow = {.tree = tree,
                   .variable = variable,
                   .name = locate_name(&tree->pass->locator, node->cursor, variable->name)};
      uint32_t alignment = variable->alignment > 0 ? (uint32_t)variable->alignment : 0;
      climb(&flow, (Lvalue){.node = node, .course.landing.promised_alignment = alignment});
    } else if (kind == CXCursor_ParmDecl && !node->is_pattern) {
      follow_parameter(tree, node);
    } else if (kind == CXCursor_CXXThisExpr || (kind == CXCursor_MemberRefExpr && !node->first)) {
      follow_this(tree, node);
    }
  }
}

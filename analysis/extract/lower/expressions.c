#include "analysis/extract/lower/expressions.h"
#include "analysis/extract/lower/calls.h"
#include "analysis/extract/lower/locations.h"
#include "analysis/extract/lower/objects.h"
#include "analysis/extract/lower/types.h"
#include <string.h>

static enum CXBinaryOperatorKind binary_kind(const Syntax *syntax) {
  return syntax->kind == CXCursor_BinaryOperator || syntax->kind == CXCursor_CompoundAssignOperator
             ? clang_getCursorBinaryOperatorKind(syntax->cursor)
             : CXBinaryOperator_Invalid;
}

static bool operation_of(enum CXBinaryOperatorKind kind, Operation *operation) {
  static const struct {
    enum CXBinaryOperatorKind plain, assigning;
    Operation operation;
  } operations[] = {{CXBinaryOperator_Add, CXBinaryOperator_AddAssign, OPERATION_ADD},
                    {CXBinaryOperator_Sub, CXBinaryOperator_SubAssign, OPERATION_SUBTRACT},
                    {CXBinaryOperator_Mul, CXBinaryOperator_MulAssign, OPERATION_MULTIPLY},
                    {CXBinaryOperator_Div, CXBinaryOperator_DivAssign, OPERATION_DIVIDE},
                    {CXBinaryOperator_Rem, CXBinaryOperator_RemAssign, OPERATION_REMAINDER},
                    {CXBinaryOperator_And, CXBinaryOperator_AndAssign, OPERATION_AND},
                    {CXBinaryOperator_Or, CXBinaryOperator_OrAssign, OPERATION_OR},
                    {CXBinaryOperator_Xor, CXBinaryOperator_XorAssign, OPERATION_XOR},
                    {CXBinaryOperator_Shl, CXBinaryOperator_ShlAssign, OPERATION_SHIFT_LEFT},
                    {CXBinaryOperator_Shr, CXBinaryOperator_ShrAssign, OPERATION_SHIFT_RIGHT},
                    {CXBinaryOperator_EQ, CXBinaryOperator_EQ, OPERATION_EQUAL},
                    {CXBinaryOperator_NE, CXBinaryOperator_NE, OPERATION_UNEQUAL},
                    {CXBinaryOperator_LT, CXBinaryOperator_LT, OPERATION_LESS},
                    {CXBinaryOperator_GE, CXBinaryOperator_GE, OPERATION_AT_LEAST},
                    {CXBinaryOperator_GT, CXBinaryOperator_GT, OPERATION_GREATER},
                    {CXBinaryOperator_LE, CXBinaryOperator_LE, OPERATION_AT_MOST}};
  for (size_t i = 0; i < COUNT_OF(operations); i++)
    if (operations[i].plain == kind || operations[i].assigning == kind) {
      *operation = operations[i].operation;
      return true;
    }
  return false;
}

static bool has_two_operands(Syntax *syntax) {
  return syntax_operands(syntax).count == 2 && syntax->type.kind != CXType_Dependent;
}

/* A cast to a value has a conversion below it; one to a reference takes the object itself. */
static bool is_reference_cast(Syntax *cast) {
  Syntax *operand = is_written_cast(cast) ? last_operand(cast) : NULL;
  while (operand && operand->kind == CXCursor_ParenExpr && first_operand(operand))
    operand = first_operand(operand);
  if (!operand || cast->type.kind == CXType_Void)
    return false;
  return operand->kind == CXCursor_UnexposedExpr ? operand->type.kind == CXType_Record && is_object(operand)
                                                 : is_object(operand);
}

bool is_object(Syntax *expression) {
  switch (expression->kind) {
  case CXCursor_DeclRefExpr: {
    enum CXCursorKind named = clang_getCursorReferenced(expression->cursor).kind;
    return named == CXCursor_VarDecl || named == CXCursor_ParmDecl || named == CXCursor_UnexposedDecl;
  }
  case CXCursor_MemberRefExpr:
    return clang_getCursorReferenced(expression->cursor).kind != CXCursor_EnumConstantDecl;
  case CXCursor_ArraySubscriptExpr:
  case CXCursor_StringLiteral:
    return true;
  case CXCursor_UnaryOperator:
    return is_unary(expression, CXUnaryOperator_Deref) && expression->type.kind != CXType_FunctionProto;
  case CXCursor_CallExpr:
    return type_is_reference(call_result_type(expression));
  case CXCursor_ConditionalOperator:
    return syntax_operands(expression).count == 3 && is_object(expression->operands.items[1]) &&
           is_object(expression->operands.items[2]);
  case CXCursor_ParenExpr:
  case CXCursor_UnexposedExpr:
    return is_wrapper(expression) && first_operand(expression)->scalar == expression->scalar &&
           (expression->scalar || first_operand(expression)->type.kind == expression->type.kind) &&
           is_object(first_operand(expression));
  default:
    return is_reference_cast(expression);
  }
}

static void lower_or_bury(Builder *builder, Syntax *syntax, void (*lower)(Builder *, Syntax *, Location),
                          Location target) {
  /* A temporary that only one path makes is never destroyed: too late is silent, too early is not. */
  uint32_t cleanups = builder->cleanups.count;
  if (builder->is_reachable)
    lower(builder, syntax, target);
  else
    mark_dead(builder, syntax);
  builder->cleanups.count = cleanups;
}

void lower_branch(Builder *builder, Syntax *condition, bool sense, Label *label, uint8_t flags) {
  if (!builder->is_reachable) {
    mark_dead(builder, condition);
    return;
  }
  Syntax *inner = condition;
  while (is_wrapper(inner) && first_operand(inner)->scalar &&
         (inner->scalar == SCALAR_BOOL || first_operand(inner)->scalar == SCALAR_BOOL ||
          inner->scalar == first_operand(inner)->scalar))
    inner = first_operand(inner);
  enum CXBinaryOperatorKind kind = has_two_operands(inner) ? binary_kind(inner) : CXBinaryOperator_Invalid;
  uint32_t cleanups = builder->cleanups.count;
  Operation comparison;
  if (is_unary(inner, CXUnaryOperator_LNot) && first_operand(inner)) {
    lower_branch(builder, first_operand(inner), !sense, label, flags);
  } else if (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr) {
    bool settles = kind == CXBinaryOperator_LOr; /* the left value that settles the whole */
    Label *settled = settles == sense ? label : new_label(builder);
    lower_branch(builder, first_operand(inner), settles, settled, settled == label ? flags : 0);
    lower_branch(builder, last_operand(inner), sense, label, 0);
    if (settled != label)
      place_label(builder, settled);
  } else if (operation_of(kind, &comparison) && comparison >= OPERATION_EQUAL &&
             first_operand(inner)->scalar) {
    Result left = lower_value(builder, first_operand(inner)),
           right = lower_value(builder, last_operand(inner));
    stand_at(builder, inner);
    emit_branch(builder, sense ? comparison : opposite(comparison), left, right, label, flags);
  } else {
    Result value = lower_value(builder, inner);
    value.scalar = value.scalar ? value.scalar : SCALAR_BOOL;
    stand_at(builder, inner);
    emit_branch(builder, sense ? OPERATION_UNEQUAL : OPERATION_EQUAL, value,
                make_integer(builder, value.scalar, 0), label, flags);
  }
  builder->cleanups.count = cleanups;
}

void lower_choice(Builder *builder, Syntax *choice, void (*lower_arm)(Builder *, Syntax *, Location),
                  Location target) {
  Syntaxes operands = syntax_operands(choice);
  Label *other = new_label(builder), *done = new_label(builder);
  lower_branch(builder, operands.items[0], false, other, 0);
  lower_or_bury(builder, operands.items[1], lower_arm, target);
  if (other->jumps.count)
    emit_jump(builder, done);
  place_label(builder, other);
  if (other->jumps.count)
    lower_or_bury(builder, operands.items[2], lower_arm, target);
  else
    mark_dead(builder, operands.items[2]);
  place_label(builder, done);
}

static void move_value(Builder *builder, Syntax *arm, Location target) {
  emit_move(builder, target.base, lower_value(builder, arm), 0);
}

static void move_address(Builder *builder, Syntax *arm, Location target) {
  emit_move(builder, target.base, address_of(builder, lower_location(builder, arm)), 0);
}

/* With no branch left, the one move that remains may hold a constant. */
static Result unwrap_move(Builder *builder, Result result, uint32_t start) {
  const Instruction *last =
      builder->body.instructions.count == start + 1 ? &LAST(builder->body.instructions) : NULL;
  return last && last->opcode == OP_MOVE && last->a & CONSTANT_OPERAND ? (Result){last->a, result.scalar}
                                                                       : result;
}

static Result value_of_choice(Builder *builder, Syntax *choice) {
  uint32_t start = builder->body.instructions.count;
  Result result = {new_register(builder), choice->scalar};
  lower_choice(builder, choice, move_value, (Location){.base = result.operand});
  return unwrap_move(builder, result, start);
}

static Result value_of_logic(Builder *builder, Syntax *logic) {
  Result result = {new_register(builder), SCALAR_BOOL};
  uint32_t start = builder->body.instructions.count;
  Label *fails = new_label(builder), *done = new_label(builder);
  lower_branch(builder, logic, false, fails, 0);
  if (builder->body.instructions.count == start ||
      (!builder->is_reachable && builder->body.instructions.count == start + 1)) {
    bool holds = builder->is_reachable;
    place_label(builder, fails);
    return make_integer(builder, SCALAR_BOOL, holds);
  }
  emit_move(builder, result.operand, make_integer(builder, SCALAR_BOOL, 1), 0);
  emit_jump(builder, done);
  place_label(builder, fails);
  emit_move(builder, result.operand, make_integer(builder, SCALAR_BOOL, 0), 0);
  place_label(builder, done);
  return result;
}

static Result step_pointer(Builder *builder, Result pointer, Result steps, CXType element, bool is_backward) {
  if (is_backward)
    steps = emit_calculation(builder, OPERATION_SUBTRACT, make_integer(builder, SCALAR_I64, 0), steps);
  return address_of(builder, element_at(builder, pointer, steps, element, 0));
}

static Result combine(Builder *builder, Operation operation, Result left, CXType left_type, Result right,
                      CXType right_type) {
  bool is_left = left.scalar == SCALAR_POINTER, is_right = right.scalar == SCALAR_POINTER;
  if (operation > OPERATION_SUBTRACT || (!is_left && !is_right))
    return emit_calculation(builder, operation, left, right);
  if (is_left != is_right)
    return is_left
               ? step_pointer(builder, left, right, type_target(left_type), operation == OPERATION_SUBTRACT)
               : step_pointer(builder, right, left, type_target(right_type), false);
  int64_t size = size_of(builder, type_target(left_type));
  Result bytes = emit_calculation(builder, OPERATION_SUBTRACT, (Result){left.operand, SCALAR_I64}, right);
  return size == 1 ? bytes
                   : emit_calculation(builder, OPERATION_DIVIDE, bytes,
                                      size > 0 ? make_integer(builder, SCALAR_I64, size)
                                               : emit_unknown(builder, SCALAR_I64));
}

/* Saves the MOVE where the last instruction can set the variable itself. */
static void assign(Builder *builder, Location target, Result value, uint32_t first_temporary) {
  Instruction *last =
      builder->is_reachable && builder->body.instructions.count ? &LAST(builder->body.instructions) : NULL;
  bool is_fresh = !(value.operand & CONSTANT_OPERAND) && value.operand >= first_temporary && last &&
                  last->opcode == OP_CALCULATE && last->result == value.operand;
  if (!is_fresh || !target.is_register || target.base & CONSTANT_OPERAND) {
    emit_store(builder, target, value);
    return;
  }
  last->result = target.base;
  ((Binding *)map_get(&builder->bindings, target.variable))->is_unchanged_parameter = false;
}

static Result lower_assignment(Builder *builder, Syntax *assignment, Location *target) {
  Syntax *left = first_operand(assignment), *right = last_operand(assignment);
  Operation operation;
  if (!left->scalar) { /* a struct, in C */
    *target = lower_location(builder, left);
    lower_into(builder, right, *target);
    return address_of(builder, *target);
  }
  uint32_t first_temporary = builder->registers;
  Result value = lower_value(builder, right);
  *target = lower_location(builder, left);
  if (operation_of(binary_kind(assignment), &operation)) {
    stand_at(builder, left);
    Result old = emit_load(builder, *target, left->scalar);
    bool is_shift = operation == OPERATION_SHIFT_LEFT || operation == OPERATION_SHIFT_RIGHT;
    if (left->scalar != SCALAR_POINTER && !is_shift)
      old = emit_conversion(builder, old, value.scalar);
    stand_at(builder, assignment);
    value = emit_conversion(builder, combine(builder, operation, old, left->type, value, right->type),
                            left->scalar);
  }
  stand_at(builder, left);
  assign(builder, *target, value, first_temporary);
  return target->is_register ? (Result){target->base, left->scalar} : value;
}

static Result lower_step(Builder *builder, Syntax *step, enum CXUnaryOperatorKind kind, Location *target) {
  Syntax *operand = first_operand(step);
  *target = lower_location(builder, operand);
  stand_at(builder, operand);
  Result old = emit_load(builder, *target, operand->scalar);
  if (target->is_register && kind <= CXUnaryOperator_PostDec)
    old = emit_result(builder, (Instruction){.opcode = OP_MOVE, .scalar = old.scalar, .a = old.operand});
  uint32_t first_temporary = builder->registers;
  bool adds = kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PreInc;
  Result one = make_integer(builder, old.scalar == SCALAR_POINTER ? SCALAR_I64 : old.scalar, 1);
  Result value =
      combine(builder, adds ? OPERATION_ADD : OPERATION_SUBTRACT, old, operand->type, one, operand->type);
  assign(builder, *target, value, first_temporary);
  return kind <= CXUnaryOperator_PostDec ? old
         : target->is_register           ? (Result){target->base, old.scalar}
                                         : value;
}

/* What remains of an error, or syntax that has no lowering: it may do anything to what it names. */
static Result value_of_unread(Builder *builder, Syntax *expression) {
  Callee unread = {.kind = CALLS_UNREAD, .name = ""};
  Syntaxes operands = syntax_operands(expression);
  EACH (operand, operands) {
    if (operand->type.kind == CXType_Overload ||
        (operand->kind == CXCursor_DeclRefExpr && !is_object(operand)))
      continue;
    Argument argument = is_object(operand)
                            ? address_argument(builder, lower_location(builder, operand))
                            : lower_argument(builder, operand, (CXType){.kind = CXType_Invalid});
    PUSH(builder->arena, unread.arguments, argument);
  }
  stand_at(builder, expression);
  return unread.arguments.count ? emit_plain_call(builder, unread, expression->scalar)
                                : emit_unknown(builder, expression->scalar);
}

static Result value_of_unary(Builder *builder, Syntax *unary) {
  enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(unary->cursor);
  Syntax *operand = first_operand(unary);
  Location target;
  if (!operand || unary->type.kind == CXType_Dependent || unary->scalar == SCALAR_WIDE)
    return value_of_unread(builder, unary);
  if (kind <= CXUnaryOperator_PreDec)
    return lower_step(builder, unary, kind, &target);
  if (kind == CXUnaryOperator_AddrOf && operand->type.kind != CXType_FunctionProto)
    return address_of(builder, lower_location(builder, operand));
  Result value = lower_value(builder, operand);
  stand_at(builder, unary);
  if (kind == CXUnaryOperator_Minus)
    return emit_calculation(builder, OPERATION_SUBTRACT,
                            make_constant(builder, value.scalar, (Constant){.kind = CONSTANT_LITERAL}),
                            value);
  if (kind == CXUnaryOperator_Not)
    return emit_calculation(builder, OPERATION_XOR, value,
                            make_integer(builder, value.scalar, scalar_wrap(value.scalar, -1)));
  return kind == CXUnaryOperator_LNot
             ? emit_calculation(builder, OPERATION_EQUAL, value, make_integer(builder, value.scalar, 0))
             : value;
}

static Result value_of_binary(Builder *builder, Syntax *binary) {
  enum CXBinaryOperatorKind kind = has_two_operands(binary) ? binary_kind(binary) : CXBinaryOperator_Invalid;
  Operation operation;
  Location target;
  if (kind >= CXBinaryOperator_Assign && kind <= CXBinaryOperator_OrAssign)
    return lower_assignment(builder, binary, &target);
  if (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr)
    return value_of_logic(builder, binary);
  if (kind != CXBinaryOperator_Comma && (!operation_of(kind, &operation) || !first_operand(binary)->scalar))
    return value_of_unread(builder, binary);
  Result left = lower_value(builder, first_operand(binary)),
         right = lower_value(builder, last_operand(binary));
  if (kind == CXBinaryOperator_Comma)
    return right;
  stand_at(builder, binary);
  return combine(builder, operation, left, first_operand(binary)->type, right, last_operand(binary)->type);
}

static Result convert_pointer(Builder *builder, Result pointer, Syntax *conversion, CXType from) {
  CXType to = type_target(conversion->type);
  bool is_widened = is_written_cast(conversion) && from.kind != CXType_Void && to.kind != CXType_Void &&
                    type_alignment(to) > type_alignment(from);
  if (is_widened)
    stand_at(builder, conversion);
  if ((is_widened || (from.kind == CXType_Void) != (to.kind == CXType_Void)) &&
      !constant_of(builder, pointer))
    emit(builder, (Instruction){.opcode = OP_VIEW,
                                .flags = is_widened ? IS_WIDENED : 0,
                                .a = pointer.operand,
                                .index = type_index(builder, from.kind == CXType_Void ? to : from)});
  if (from.kind != CXType_Record || to.kind != CXType_Record ||
      conversion->kind == CXCursor_CXXReinterpretCastExpr || is_same_type(from, to))
    return pointer;
  bool is_related = conversion->kind != CXCursor_CStyleCastExpr ||
                    base_offset_in(builder_classes(builder), from, to) != UNKNOWN ||
                    base_offset_in(builder_classes(builder), to, from) != UNKNOWN;
  CXType wanted = conversion->kind == CXCursor_CXXDynamicCastExpr ? (CXType){.kind = CXType_Invalid} : to;
  return is_related ? address_of(builder, convert_to_class(builder, location_at(pointer, from), wanted))
                    : pointer;
}

static Result value_of_conversion(Builder *builder, Syntax *conversion) {
  Syntax *operand = last_operand(conversion);
  if (operand->kind == CXCursor_InitListExpr && conversion->scalar)
    operand = last_operand(operand) ? last_operand(operand) : operand;
  Result value = is_array(operand) ? address_of(builder, lower_location(builder, operand))
                                   : lower_value(builder, operand);
  if (!conversion->scalar || operand->type.kind == CXType_FunctionProto)
    return value;
  if (value.scalar == SCALAR_POINTER && conversion->scalar == SCALAR_POINTER)
    return convert_pointer(builder, value, conversion, type_target(operand->type));
  if (value.scalar != conversion->scalar)
    stand_at(builder, conversion);
  return value.scalar ? emit_conversion(builder, value, conversion->scalar)
                      : emit_unknown(builder, conversion->scalar);
}

static Result value_of_name(Builder *builder, Syntax *name) {
  CXCursor named = clang_getCursorReferenced(name->cursor);
  Result value;
  if (cursor_is_function(named))
    return lower_function_address(builder, named);
  if (name->kind == CXCursor_MemberRefExpr && lower_thread_figure(builder, name, &value))
    return value;
  bool is_bound = clang_isDeclaration(named.kind) && map_get(&builder->bindings, declaration_key(named));
  bool may_fold = !is_object(name) ||
                  (!is_bound && clang_isConstQualifiedType(name->type) && named.kind != CXCursor_FieldDecl);
  if (may_fold && lower_folded(builder, name, &value))
    return value;
  /* In an instance, a template's value parameter is a name of nothing, around the argument itself. */
  if (!is_object(name))
    return last_operand(name) ? lower_value(builder, last_operand(name))
                              : emit_unknown(builder, name->scalar);
  Location location = lower_location(builder, name);
  return emit_load(builder, location, name->scalar);
}

static bool has_constant_operands(Syntax *syntax) {
  if (syntax->kind == CXCursor_DeclRefExpr || syntax->kind == CXCursor_MemberRefExpr)
    return syntax->kind == CXCursor_DeclRefExpr &&
           (!is_object(syntax) || clang_isConstQualifiedType(syntax->type));
  Syntaxes operands = syntax->kind == CXCursor_UnaryExpr ? (Syntaxes){0} : syntax_operands(syntax);
  EACH (operand, operands)
    if (!has_constant_operands(operand))
      return false;
  return true;
}

static Result value_of_call(Builder *builder, Syntax *call) {
  Result value;
  CXCursor callee = clang_getCursorReferenced(call->cursor);
  /* The workspace's arithmetic is run, and not folded, since how a count came about matters. */
  bool may_fold = cursor_is_function(callee) && (call->scalar == SCALAR_BOOL || !cursor_is_own(callee)) &&
                  clang_Cursor_isFunctionInlined(callee);
  if (may_fold && has_constant_operands(call) && lower_folded(builder, call, &value))
    return value;
  value = lower_call(builder, call, NULL);
  return call->scalar && is_object(call) ? emit_load(builder, location_at(value, call->type), call->scalar)
                                         : value;
}

Result value_of_expression(Builder *builder, Syntax *expression) {
  Result value;
  if (expression->kind == CXCursor_DeclRefExpr || expression->kind == CXCursor_MemberRefExpr)
    return value_of_name(builder, expression);
  if (is_wrapper(expression) ||
      (is_written_cast(expression) && last_operand(expression) && !is_reference_cast(expression)))
    return value_of_conversion(builder, expression);
  if (expression->kind == CXCursor_CallExpr)
    return value_of_call(builder, expression);
  if (expression->kind == CXCursor_ConditionalOperator && syntax_operands(expression).count == 3)
    return value_of_choice(builder, expression);
  if (is_object(expression) || expression->kind == CXCursor_LambdaExpr) {
    Location location = lower_location(builder, expression);
    return emit_load(builder, location, expression->scalar);
  }
  switch (expression->kind) {
  case CXCursor_UnaryOperator:
    return value_of_unary(builder, expression);
  case CXCursor_BinaryOperator:
  case CXCursor_CompoundAssignOperator:
    return value_of_binary(builder, expression);
  case CXCursor_CXXThisExpr:
    return address_of(builder, location_of_this(builder));
  case CXCursor_CXXNewExpr:
    return lower_new(builder, expression);
  case CXCursor_CXXDeleteExpr:
    lower_delete(builder, expression);
    return make_integer(builder, SCALAR_NONE, 0);
  case CXCursor_CXXThrowExpr:
    if (first_operand(expression))
      lower_value(builder, first_operand(expression));
    emit_stop(builder);
    return make_integer(builder, SCALAR_NONE, 0);
  case CXCursor_CXXNullPtrLiteralExpr:
  case CXCursor_GNUNullExpr:
    return make_constant(builder, expression->scalar, (Constant){.kind = CONSTANT_LITERAL});
  case CXCursor_StmtExpr:
    return builder->descent->block_value(builder, syntax_children(expression).items[0]);
  case CXCursor_InitListExpr:
    if (expression->scalar)
      return last_operand(expression)
                 ? emit_conversion(builder, lower_value(builder, last_operand(expression)),
                                   expression->scalar)
                 : make_integer(builder, expression->scalar, 0);
    return address_of(builder, lower_location(builder, expression));
  case CXCursor_UnaryExpr:
  case CXCursor_CXXTypeidExpr:
    return lower_folded(builder, expression, &value) ? value : emit_unknown(builder, expression->scalar);
  default:
    return lower_folded(builder, expression, &value) ? value : value_of_unread(builder, expression);
  }
}

static Location location_of_string(Builder *builder, Syntax *literal) {
  enum { LONGEST_KEPT = 80 };
  const char *quoted = cursor_name(builder->arena, literal->cursor);
  size_t length = strlen(quoted);
  /* __FILE__ would tie the code to the workspace's folder, and only a name can matter to a rule. */
  bool is_kept = length >= 2 && length < LONGEST_KEPT && *quoted == '"' && !strpbrk(quoted, "/\\ ");
  stand_at(builder, literal);
  Instruction string = {
      .opcode = OP_STRING,
      .scalar = SCALAR_POINTER,
      .index = name_index(builder, is_kept ? arena_strndup(builder->arena, quoted + 1, length - 2) : NULL)};
  return location_at(emit_result(builder, string), literal->type);
}

static Location location_of_object_expression(Builder *builder, Syntax *expression) {
  Location location;
  switch (expression->kind) {
  case CXCursor_DeclRefExpr:
    return location_of_name(builder, expression);
  case CXCursor_MemberRefExpr:
    return location_of_member(builder, expression);
  case CXCursor_ArraySubscriptExpr:
    return syntax_operands(expression).count == 2 ? location_of_element(builder, expression)
                                                  : unknown_location(builder, expression->type);
  case CXCursor_StringLiteral:
    return location_of_string(builder, expression);
  case CXCursor_UnaryOperator:
    location = first_operand(expression)
                   ? location_at(lower_value(builder, first_operand(expression)), expression->type)
                   : unknown_location(builder, expression->type);
    stand_at(builder, expression);
    return location;
  case CXCursor_CallExpr:
    return location_at(lower_call(builder, expression, NULL), expression->type);
  case CXCursor_ConditionalOperator:
    location = (Location){.base = new_register(builder), .type = expression->type};
    lower_choice(builder, expression, move_address, location);
    return location;
  default:
    location = lower_location(builder, last_operand(expression));
    if (is_same_type(location.type, expression->type) || (expression->scalar && !is_written_cast(expression)))
      return location;
    if (location.type.kind == CXType_Record && expression->type.kind == CXType_Record &&
        (!is_written_cast(expression) || expression->kind == CXCursor_CXXStaticCastExpr))
      return convert_to_class(builder, location, expression->type);
    stand_at(builder, expression);
    return location_at(address_of(builder, location), expression->type);
  }
}

Location location_of_expression(Builder *builder, Syntax *expression) {
  enum CXBinaryOperatorKind kind =
      has_two_operands(expression) ? binary_kind(expression) : CXBinaryOperator_Invalid;
  Location location;
  if (is_object(expression))
    return location_of_object_expression(builder, expression);
  if (kind >= CXBinaryOperator_Assign && kind <= CXBinaryOperator_OrAssign) {
    lower_assignment(builder, expression, &location);
    return location;
  }
  if (is_wrapper(expression) && first_operand(expression)->type.kind == CXType_Record &&
      expression->type.kind == CXType_Record)
    return convert_to_class(builder, lower_location(builder, first_operand(expression)), expression->type);
  if (expression->type.kind == CXType_FunctionProto)
    return location_at(lower_value(builder, expression), expression->type);
  if (expression->scalar) {
    Result value = lower_value(builder, expression);
    stand_at(builder, expression);
    location = new_object(builder,
                          is_array(expression) || !type_is_array(expression->type)
                              ? expression->type
                              : (CXType){.kind = CXType_Invalid},
                          "");
    emit_store(builder, location, value);
    return location;
  }
  stand_at(builder, expression);
  location = new_temporary(builder, expression->type);
  lower_into(builder, expression, location);
  return location;
}

#include "analysis/extract/lower/locations.h"
#include "analysis/extract/declarations/types.h"
#include "analysis/extract/lower/objects.h"
#include "analysis/extract/lower/types.h"

/* The operand of the sizeof that an expression holds, through the constants that it names; else NULL. */
static Syntax *find_sizeof(Syntax *syntax, int depth) {
  enum { DEEPEST_NAME = 4 };
  if (syntax->kind == CXCursor_UnaryExpr)
    return syntax;
  CXCursor named = syntax->kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(syntax->cursor)
                                                        : clang_getNullCursor();
  if (cursor_is_variable(named) && depth < DEEPEST_NAME && cursor_is_own(named)) {
    Syntax *initializer = syntax_initializer(syntax_of(syntax->arena, named));
    return initializer ? find_sizeof(initializer, depth + 1) : NULL;
  }
  Syntaxes operands = syntax_operands(syntax);
  Syntax *found = NULL;
  EACH (operand, operands)
    found = found ? found : find_sizeof(operand, depth);
  return found;
}

static enum CXChildVisitResult find_unsized(CXCursor cursor, CXCursor parent, CXClientData collector) {
  bool is_name = cursor.kind == CXCursor_TypeRef || cursor.kind == CXCursor_DeclRefExpr;
  return is_name && extract_type(collector, clang_getCursorType(cursor))->size == UNKNOWN
             ? CXChildVisit_Break
             : CXChildVisit_Recurse;
}

/* libclang shows no type for the operand of sizeof(float *), so its last token has to tell. */
static ConstantKind kind_of_size(Builder *builder, Syntax *size, int64_t bytes) {
  Syntax *operand = last_operand(size);
  Span span = syntax_span(builder, size);
  Bytes text = pass_text(builder_pass(builder), span.path);
  uint32_t end = span.end <= text.length && !span.in_macro ? span.end : span.begin;
  while (end > span.begin && (text.bytes[end - 1] == ')' || text.bytes[end - 1] == ' '))
    end--;
  if (bytes == scalar_size(SCALAR_POINTER) &&
      (operand ? operand->scalar == SCALAR_POINTER : end > span.begin && text.bytes[end - 1] == '*'))
    return CONSTANT_POINTER_SIZE;
  bool is_container = operand && operand->type.kind == CXType_Record &&
                      class_of(builder_classes(builder), operand->type)->is_library &&
                      !is_trivial(builder_classes(builder), operand->type, ROLE_DESTROY);
  return is_container ? CONSTANT_CONTAINER_SIZE : CONSTANT_SIZE;
}

static bool evaluate(Syntax *expression, int64_t *number) {
  if (!scalar_is_float(expression->scalar))
    return scalar_is_integer(expression->scalar) && cursor_integer(expression->cursor, number);
  CXEvalResult result =
      expression->kind == CXCursor_InitListExpr ? NULL : clang_Cursor_Evaluate(expression->cursor);
  bool is_number = result && clang_EvalResult_getKind(result) == CXEval_Float;
  if (is_number)
    *number = float_bits(clang_EvalResult_getAsDouble(result));
  clang_EvalResult_dispose(result);
  return is_number;
}

bool lower_folded(Builder *builder, Syntax *expression, Result *value) {
  Constant constant = {0};
  if (!evaluate(expression, &constant.number))
    return false;
  Syntax *size = expression->kind == CXCursor_IntegerLiteral || expression->kind == CXCursor_FloatingLiteral
                     ? NULL
                     : find_sizeof(expression, 0);
  int64_t unit = 0;
  if (size && builder_pass(builder)->facts->problems.count &&
      clang_visitChildren(size->cursor, find_unsized, builder->lowering->collector)) {
    *value = emit_unknown(builder, expression->scalar);
    return true;
  }
  if (size && cursor_integer(size->cursor, &unit) && unit > 0 && constant.number % unit == 0) {
    constant.kind = kind_of_size(builder, size, unit);
    constant.unit = unit < INT32_MAX ? (uint32_t)unit : 0;
  } else if (expression->kind == CXCursor_IntegerLiteral && !syntax_span(builder, expression).in_macro) {
    constant.kind = CONSTANT_LITERAL;
  }
  constant.number = scalar_wrap(expression->scalar, constant.number);
  *value = make_constant(builder, expression->scalar, constant);
  return true;
}

static bool names_thread_figure(CXCursor variable, ThreadFigure *figure) {
  static const char *const names[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
  /* Some programs declare these again themselves, to calm their editor. */
  if (!is_global(variable) || cursor_is_own(clang_getCanonicalCursor(variable)))
    return false;
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (cursor_is_named(variable, names[i])) {
      *figure = (ThreadFigure)i;
      return true;
    }
  return false;
}

static Result emit_thread_figure(Builder *builder, ThreadFigure figure, int64_t axis) {
  return emit_result(
      builder, (Instruction){.opcode = OP_THREAD, .scalar = SCALAR_U32, .index = figure, .number = axis});
}

bool lower_thread_figure(Builder *builder, Syntax *member, Result *value) {
  Syntax *base = member->scalar == SCALAR_U32 ? first_operand(member) : NULL;
  ThreadFigure figure;
  if (!base || base->kind != CXCursor_DeclRefExpr ||
      !names_thread_figure(clang_getCursorReferenced(base->cursor), &figure))
    return false;
  int64_t offset = field_offset(builder_classes(builder), clang_getCursorReferenced(member->cursor));
  *value = emit_thread_figure(builder, figure, offset == UNKNOWN ? 0 : offset / 4 % 3);
  return true;
}

/* A reference is stored as a pointer. */
static Location referent(Builder *builder, Location stored, CXType type) {
  if (!type_is_reference(stored.type))
    return stored;
  Location location = location_at(emit_load(builder, stored, SCALAR_POINTER), type);
  location.is_named = true;
  return location;
}

static bool find_capture(Builder *builder, uint64_t variable, Location *field) {
  if (builder->self.captures)
    EACH (capture, *builder->self.captures)
      if (capture.variable == variable) {
        *field = (Location){.base = builder->self.address,
                            .offset = capture.field.offset,
                            .type = capture.field.type,
                            .is_whole = true,
                            .is_named = true};
        return true;
      }
  return false;
}

Location location_of_this(Builder *builder) {
  Location field;
  if (find_capture(builder, 0, &field))
    return field.type.kind == CXType_Record
               ? field
               : location_at(emit_load(builder, field, SCALAR_POINTER), type_target(field.type));
  if (builder->self.captures || builder->self.class.kind != CXType_Record)
    return unknown_location(builder, builder->self.class);
  return (Location){.base = builder->self.address, .type = builder->self.class};
}

Location location_of_variable(Builder *builder, CXCursor declaration, CXType type) {
  const Binding *binding = map_get(&builder->bindings, declaration_key(declaration));
  Location location;
  ThreadFigure figure;
  if (binding)
    return binding->location;
  if (names_thread_figure(declaration, &figure)) {
    location = new_object(builder, type, "");
    for (int64_t axis = 0; axis < 3; axis++)
      emit_store(builder, location_within(location, axis * 4, type),
                 emit_thread_figure(builder, figure, axis));
    return location;
  }
  if (is_global(declaration)) {
    Instruction global = {
        .opcode = OP_GLOBAL, .scalar = SCALAR_POINTER, .index = global_index(builder, declaration)};
    location = (Location){.base = emit_result(builder, global).operand,
                          .type = cursor_type(declaration),
                          .is_whole = true,
                          .is_named = true};
  } else if (!find_capture(builder, declaration_key(declaration), &location)) {
    return unknown_location(builder, type);
  }
  return referent(builder, location, type);
}

Location location_of_name(Builder *builder, Syntax *name) {
  stand_at(builder, name);
  Location location = location_of_variable(builder, clang_getCursorReferenced(name->cursor), name->type);
  location.type = name->scalar == SCALAR_POINTER && type_is_array(name->type) ? location.type : name->type;
  return location;
}

Location location_of_object(Builder *builder, Syntax *member) {
  Syntax *base = first_operand(member);
  if (!base)
    return location_of_this(builder);
  /* The class is converted later, from the type that the object is known to have. */
  while (is_wrapper(base) && first_operand(base)->scalar == base->scalar &&
         (base->scalar ? type_target(first_operand(base)->type) : first_operand(base)->type).kind ==
             CXType_Record)
    base = first_operand(base);
  return base->scalar == SCALAR_POINTER ? location_at(lower_value(builder, base), type_target(base->type))
                                        : lower_location(builder, base);
}

Location location_of_member(Builder *builder, Syntax *member) {
  CXCursor field = clang_getCursorReferenced(member->cursor);
  if (field.kind != CXCursor_FieldDecl)
    return cursor_is_variable(field) ? location_of_name(builder, member)
                                     : unknown_location(builder, member->type);
  CXType holder = field_holder(field);
  int64_t offset = field_offset(builder_classes(builder), field);
  Location object = convert_to_class(builder, location_of_object(builder, member), holder);
  stand_at(builder, member);
  if (offset == UNKNOWN)
    return convert_to_class(builder, object, (CXType){.kind = CXType_Invalid});
  Location location = location_within(object, offset, cursor_type(field));
  location.is_bit_field = clang_Cursor_isBitField(field);
  location.is_named = true;
  if (member->scalar && class_of(builder_classes(builder), holder)->is_library && type_size(holder) > 32)
    location.member = cursor_name(builder->arena, field);
  location = referent(builder, location, member->type);
  location.type = member->type;
  return location;
}

Location location_of_element(Builder *builder, Syntax *subscript) {
  Syntax *base = first_operand(subscript), *index = last_operand(subscript);
  if (base == index || (base->scalar != SCALAR_POINTER && index->scalar != SCALAR_POINTER))
    return unknown_location(builder, subscript->type);
  if (base->scalar != SCALAR_POINTER) {
    index = base;
    base = last_operand(subscript);
  }
  Syntax *array = without_wrappers(base);
  int64_t bound = 0;
  Result start;
  if (is_array(array)) {
    Location whole = lower_location(builder, array);
    /* Code runs on from one row into the next, and past a last member of one element. */
    bool is_open_ended = array->kind == CXCursor_MemberRefExpr && clang_getArraySize(array->type) == 1;
    bound = whole.is_whole && !is_open_ended ? clang_getArraySize(array->type) : 0;
    if (array->kind == CXCursor_ArraySubscriptExpr && whole.element)
      builder->body.instructions.items[whole.element - 1].flags |= IS_ACCESSED;
    start = address_of(builder, whole);
  } else {
    start = lower_value(builder, base);
  }
  Result steps = lower_value(builder, index);
  stand_at(builder, subscript);
  return element_at(builder, start, steps, subscript->type, bound);
}

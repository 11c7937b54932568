#include "analysis/extract/lower/initializers.h"
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/lower/calls.h"
#include "analysis/extract/lower/expressions.h"
#include "analysis/extract/lower/locations.h"
#include "analysis/extract/lower/objects.h"
#include "analysis/extract/lower/types.h"
#include "base/strings.h"

/* Longer tables are data, which the interpreter does without. */
enum { LONGEST_LIST = 64 };

/* libclang shows a list as it was written, so left-out braces are put back here. */
typedef struct {
  Syntaxes elements;
  uint32_t next;
} Elements;

Location location_of_part(Builder *builder, Part part, Location whole) {
  if (part.offset != UNKNOWN)
    return location_within(whole, part.offset, part.type);
  if (clang_Cursor_isNull(part.field))
    return convert_to_class(builder, whole, part.type);
  int64_t offset = field_offset(builder_classes(builder), part.field);
  Location location = location_within(whole, offset == UNKNOWN ? 0 : offset, part.type);
  location.is_bit_field = true;
  return location;
}

void initialize_part(Builder *builder, Part part, Location whole) {
  Syntax *initializer =
      part.has_initializer ? syntax_initializer(syntax_of(builder->arena, part.field)) : NULL;
  if (!initializer && is_trivial(builder_classes(builder), part.type, ROLE_CONSTRUCT))
    return;
  Location target = location_of_part(builder, part, whole);
  if (!initializer) {
    emit_special(builder, ROLE_CONSTRUCT, target, target);
    return;
  }
  __typeof__(builder->self) outer = builder->self;
  builder->self = (__typeof__(outer)){whole.type, address_of(builder, whole).operand, NULL};
  lower_into(builder, initializer, target);
  builder->self = outer;
}

static bool is_designated(Syntax *element) {
  return element->kind == CXCursor_UnexposedExpr && element->type.kind == CXType_Void &&
         syntax_children(element).count > 1;
}

static void fill_aggregate(Builder *builder, Elements *elements, Location target);

static bool is_aggregate(Builder *builder, CXType type) {
  if (type.kind != CXType_Record)
    return type_is_array(type);
  const Class *class = class_of(builder_classes(builder), type);
  return !class->is_opaque && (class->is_library ? clang_isPODType(type) : type_only_copies(type));
}

static void fill_from(Builder *builder, Elements *elements, Location target) {
  Syntax *element = elements->elements.items[elements->next];
  bool fits = element->kind == CXCursor_InitListExpr || is_same_type(element->type, target.type) ||
              element->kind == CXCursor_StringLiteral;
  if (!fits && is_aggregate(builder, target.type)) {
    fill_aggregate(builder, elements, target);
    return;
  }
  elements->next++;
  lower_into(builder, element, target);
}

static void fill_array(Builder *builder, Elements *elements, Location target) {
  CXType element = type_target(target.type);
  int64_t size = size_of(builder, element), count = clang_getArraySize(target.type), i = 0;
  for (; i < count && size != UNKNOWN && elements->next < elements->elements.count; i++)
    fill_from(builder, elements, location_within(target, i * size, element));
  for (; i < count && i < LONGEST_LIST && size != UNKNOWN &&
         !is_trivial(builder_classes(builder), element, ROLE_CONSTRUCT);
       i++)
    emit_special(builder, ROLE_CONSTRUCT, location_within(target, i * size, element), target);
}

static void fill_aggregate(Builder *builder, Elements *elements, Location target) {
  uint32_t first = elements->next;
  if (type_is_array(target.type)) {
    fill_array(builder, elements, target);
  } else {
    const Class *class = class_of(builder_classes(builder), target.type);
    EACH (part, class->parts) {
      Syntax *element =
          elements->next < elements->elements.count ? elements->elements.items[elements->next] : NULL;
      CXCursor designator = element && is_designated(element)
                                ? clang_getCursorReferenced(element->children.items[0]->cursor)
                                : clang_getNullCursor();
      if (element && !is_designated(element)) {
        fill_from(builder, elements, location_of_part(builder, part, target));
      } else if (element && element->children.count == 2 && !clang_Cursor_isNull(part.field) &&
                 designator.data[0] == part.field.data[0]) {
        elements->next++;
        lower_into(builder, last_operand(element), location_of_part(builder, part, target));
      } else {
        initialize_part(builder, part, target);
      }
      if (class->declaration.kind == CXCursor_UnionDecl && elements->next > first)
        break;
    }
  }
  elements->next += elements->next == first && first < elements->elements.count;
}

/* Whatever these point to is lost with them. */
static void give_up_on(Builder *builder, Syntaxes elements, Location target) {
  Callee unknown = {.kind = CALLS_LIBRARY, .name = "(initializer)"};
  PUSH(builder->arena, unknown.arguments, address_argument(builder, target));
  EACH (element, elements) {
    Syntax *value = is_designated(element) ? last_operand(element) : element;
    if (value->scalar > SCALAR_NONE && value->scalar != SCALAR_POINTER && elements.count > LONGEST_LIST)
      continue;
    if (value->kind == CXCursor_InitListExpr && elements.count > LONGEST_LIST)
      continue;
    Argument argument = value->scalar ? lower_argument(builder, value, (CXType){.kind = CXType_Invalid})
                                      : address_argument(builder, lower_location(builder, value));
    PUSH(builder->arena, unknown.arguments, argument);
  }
  if (unknown.arguments.count > 1)
    emit_plain_call(builder, unknown, SCALAR_NONE);
  else
    emit_fill(builder, OP_FORGET, target);
}

static void initialize_from_list(Builder *builder, Syntax *list, Location target) {
  Elements elements = {syntax_operands(list), 0};
  Syntax *only = elements.elements.count == 1 ? elements.elements.items[0] : NULL;
  stand_at(builder, list);
  if (only && (scalar_of_type(target.type) || is_same_type(only->type, target.type))) {
    lower_into(builder, only, target);
    return;
  }
  bool is_long = elements.elements.count > LONGEST_LIST ||
                 (elements.elements.count && type_is_array(target.type) &&
                  size_of(builder, target.type) > INT64_C(64) * LONGEST_LIST && elements.elements.count > 4);
  if (scalar_of_type(target.type) || !elements.elements.count) {
    emit_fill(builder, OP_CLEAR, target);
    emit_special(builder, ROLE_CONSTRUCT, target, target);
    return;
  }
  if (!is_long && (is_aggregate(builder, target.type) ||
                   (is_same_type(list->type, target.type) && target.type.kind == CXType_Record))) {
    emit_fill(builder, OP_CLEAR, target);
    fill_aggregate(builder, &elements, target);
  }
  if (elements.next < elements.elements.count)
    give_up_on(builder, elements.elements, target);
}

/* A closure's field stands where its capture is written, or else where the body first names the variable. */
static Syntax *find_capturing_name(Syntax *syntax, CXSourceLocation location) {
  if ((syntax->kind == CXCursor_VariableRef || syntax->kind == CXCursor_DeclRefExpr) &&
      clang_equalLocations(clang_getCursorLocation(syntax->cursor), location))
    return syntax;
  Syntaxes children = syntax_children(syntax);
  Syntax *found = NULL;
  EACH (child, children)
    found = found ? found : find_capturing_name(child, location);
  return found;
}

static void capture_variable(Builder *builder, CXCursor variable, Location field) {
  /* [n = size + 1] declares its own. */
  bool is_outer = map_get(&builder->bindings, declaration_key(variable)) != NULL;
  if (builder->self.captures)
    EACH (capture, *builder->self.captures)
      is_outer |= capture.variable == declaration_key(variable);
  Syntax *initializer = is_outer ? NULL : syntax_initializer(syntax_of(builder->arena, variable));
  if (initializer) {
    lower_into(builder, initializer, field);
    return;
  }
  Location source = location_of_variable(builder, variable, clang_getNonReferenceType(field.type));
  if (type_is_reference(field.type))
    emit_store(builder, field, address_of(builder, source));
  else if (source.is_register)
    emit_store(
        builder, field,
        emit_load(builder, source, type_is_array(field.type) ? SCALAR_POINTER : scalar_of_type(field.type)));
  else
    emit_special(builder, ROLE_COPY, field, source);
}

static void initialize_closure(Builder *builder, Syntax *lambda, Location target) {
  Lowering *lowering = builder->lowering;
  Arena *arena = lowering->classes.arena;
  const Class *class = class_of(&lowering->classes, lambda->type);
  Captures *captures = NEW(arena, Captures);
  stand_at(builder, lambda);
  EACH (part, class->parts) {
    if (part.offset == UNKNOWN)
      continue;
    Syntax *name = find_capturing_name(lambda, clang_getCursorLocation(part.field));
    CXCursor variable = name ? clang_getCursorReferenced(name->cursor) : clang_getNullCursor();
    Location field = location_within(target, part.offset, part.type);
    PUSH(arena, *captures, (Capture){name ? declaration_key(variable) : 0, part});
    if (name)
      capture_variable(builder, variable, field);
    else if (part.type.kind == CXType_Pointer)
      emit_store(builder, field, address_of(builder, location_of_this(builder)));
    else
      emit_special(builder, ROLE_COPY, field, location_of_this(builder));
  }
  map_put(arena, &lowering->captures, POINTER_KEY(class), captures);
  CXCursor method = lambda_operator(lambda->cursor);
  const Function *function =
      cursor_is_function(method) ? extract_function(lowering->collector, method) : NULL;
  if (function)
    want_routine(builder, function->id, (Wanted){method, ROLE_NONE});
}

/* std::initializer_list is the address of an array and its length. */
static void initialize_list_view(Builder *builder, Syntax *array, Location target) {
  Result address = address_of(builder, lower_location(builder, array));
  emit_store(builder, target, address);
  emit_store(builder, location_within(target, scalar_size(SCALAR_POINTER), target.type),
             make_integer(builder, SCALAR_U64, clang_getArraySize(array->type)));
}

void initialize_object(Builder *builder, Syntax *initializer, Location target) {
  Scalar scalar =
      target.is_register && type_is_array(target.type) ? SCALAR_POINTER : scalar_of_type(target.type);
  Syntax *inner = is_wrapper(initializer) || (is_written_cast(initializer) && !is_object(initializer)) ||
                          initializer->kind == CXCursor_CompoundLiteralExpr
                      ? last_operand(initializer)
                      : NULL;
  if (type_is_reference(target.type) && initializer->kind != CXCursor_InitListExpr) {
    Result address = address_of(builder, lower_location(builder, initializer));
    emit_store(builder, target, address);
  } else if (initializer->kind == CXCursor_InitListExpr) {
    initialize_from_list(builder, initializer, target);
  } else if (scalar) {
    Result value = is_array(initializer) ? address_of(builder, lower_location(builder, initializer))
                                         : lower_value(builder, initializer);
    bool is_number =
        initializer->scalar || is_array(initializer) || initializer->type.kind == CXType_FunctionProto;
    stand_at(builder, initializer);
    emit_store(builder, target,
               is_number ? emit_conversion(builder, value, scalar) : emit_unknown(builder, scalar));
  } else if (inner && is_same_type(inner->type, target.type)) {
    lower_into(builder, inner, target);
  } else if (inner && is_array(inner) && target.type.kind == CXType_Record) {
    initialize_list_view(builder, inner, target);
  } else if (!is_same_type(initializer->type, target.type) || initializer->kind == CXCursor_StringLiteral) {
    give_up_on(builder, (Syntaxes){&initializer, initializer->type.kind != CXType_Dependent, 0}, target);
  } else if (is_object(initializer)) {
    emit_special(builder, ROLE_COPY, target, lower_location(builder, initializer));
  } else if (initializer->kind == CXCursor_LambdaExpr) {
    initialize_closure(builder, initializer, target);
  } else if (initializer->kind == CXCursor_ConditionalOperator && syntax_operands(initializer).count == 3) {
    lower_choice(builder, initializer, initialize_object, target);
  } else if (initializer->kind != CXCursor_CallExpr) {
    give_up_on(builder, syntax_operands(initializer), target);
  } else if (clang_Cursor_isNull(clang_getCursorReferenced(initializer->cursor)) &&
             syntax_operands(initializer).count == 1 &&
             is_same_type(first_operand(initializer)->type, target.type)) {
    lower_into(builder, first_operand(initializer), target); /* a copy that the compiler leaves out */
  } else {
    lower_call(builder, initializer, &target);
  }
}

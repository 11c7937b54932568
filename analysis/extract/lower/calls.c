#include "analysis/extract/lower/calls.h"
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/lower/locations.h"
#include "analysis/extract/lower/objects.h"
#include "analysis/extract/lower/types.h"
#include "base/strings.h"
#include <string.h>

static const CXType no_type = {.kind = CXType_Invalid};

static bool is_void(CXType type) {
  while (type.kind == CXType_Pointer)
    type = type_target(type);
  return type.kind == CXType_Void;
}

static CXType pointee_before_casts(Syntax *pointer) {
  while (is_void(type_target(pointer->type)) && (is_wrapper(pointer) || is_written_cast(pointer)) &&
         last_operand(pointer) && type_target(last_operand(pointer)->type).kind != CXType_Invalid)
    pointer = last_operand(pointer);
  return type_target(pointer->type);
}

static int64_t extent_of(Builder *builder, Syntax *pointer) {
  Syntax *object = without_casts(pointer);
  if (is_unary(object, CXUnaryOperator_AddrOf))
    object = without_wrappers(first_operand(object));
  else if (!is_array(object))
    return 0;
  bool is_whole = object->kind == CXCursor_DeclRefExpr || object->kind == CXCursor_MemberRefExpr ||
                  object->scalar == SCALAR_POINTER;
  return is_whole && size_of(builder, object->type) > 0 ? size_of(builder, object->type) : 0;
}

static uint32_t handed_on_parameter(Builder *builder, Syntax *argument) {
  Syntax *name = without_casts(argument);
  /* A struct is handed on as a copy. */
  if (name->kind == CXCursor_CallExpr && name->type.kind == CXType_Record && syntax_operands(name).count == 1)
    name = without_casts(first_operand(name));
  const Binding *binding =
      name->kind == CXCursor_DeclRefExpr
          ? map_get(&builder->bindings, declaration_key(clang_getCursorReferenced(name->cursor)))
          : NULL;
  return binding && binding->is_unchanged_parameter ? binding->location.base : 0;
}

static Argument lower_reference(Builder *builder, Syntax *argument, bool may_copy) {
  Location location = lower_location(builder, argument);
  if (!location.is_register || !may_copy)
    return address_argument(builder, location);
  /* A copy keeps the variable in its register. */
  const Binding *binding = map_get(&builder->bindings, location.variable);
  Location copy =
      new_object(builder, location.type, binding ? cursor_name(builder->arena, binding->declaration) : "");
  emit_store(builder, copy, emit_load(builder, location, argument->scalar));
  return address_argument(builder, copy);
}

static Argument pass_argument(Builder *builder, Syntax *argument, CXType parameter, bool is_for_library) {
  Argument lowered;
  if (type_is_reference(parameter)) {
    bool is_const = clang_isConstQualifiedType(type_without_arrays(type_target(parameter))) ||
                    clang_isConstQualifiedType(type_target(parameter));
    lowered = lower_reference(builder, argument, is_const && is_for_library);
    lowered.is_read_only = is_const;
  } else if (argument->type.kind == CXType_Record) {
    Location copy = new_temporary(builder, argument->type);
    lower_into(builder, argument, copy);
    lowered = address_argument(builder, copy);
    lowered.is_record = true;
    lowered.is_reference = false;
  } else if (argument->scalar == SCALAR_POINTER) {
    lowered = (Argument){.value = lower_value(builder, argument).operand,
                         .type = type_index(builder, pointee_before_casts(argument)),
                         .extent = extent_of(builder, argument),
                         .is_address = true,
                         .is_read_only = clang_isConstQualifiedType(type_target(argument->type))};
  } else {
    Result value = lower_value(builder, argument);
    lowered = (Argument){.value = value.operand,
                         .type = is_for_library ? type_index(builder, without_wrappers(argument)->type) : 0};
  }
  lowered.parameter = handed_on_parameter(builder, argument);
  lowered.place = place_of(builder, argument);
  return lowered;
}

Argument lower_argument(Builder *builder, Syntax *argument, CXType parameter) {
  return pass_argument(builder, argument, parameter, false);
}

/* libclang shows nothing of a default argument where it is used. */
static Syntax *default_for(Builder *builder, Syntax *argument, CXCursor function, int position) {
  if (argument->kind != CXCursor_UnexposedExpr || syntax_children(argument).count ||
      !cursor_is_function(function) || clang_Range_isNull(clang_getCursorExtent(argument->cursor)) == 0)
    return NULL;
  return syntax_initializer(
      syntax_of(builder->arena, clang_Cursor_getArgument(function, (unsigned)position)));
}

static void add_arguments(Builder *builder, Callee *callee, Syntax *call, CXCursor function, CXType type,
                          int first) {
  for (int i = first; i < clang_Cursor_getNumArguments(call->cursor); i++) {
    Syntax *argument = syntax_argument(call, i),
           *fallback = argument ? default_for(builder, argument, function, i - first) : NULL;
    if (!argument)
      continue;
    bool was_fixed = builder->is_place_fixed;
    if (fallback) {
      builder->place = (Place){0};
      builder->is_place_fixed = true;
    }
    CXType parameter = clang_getCanonicalType(clang_getArgType(type, (unsigned)(i - first)));
    Argument lowered =
        pass_argument(builder, fallback ? fallback : argument, parameter, callee->kind == CALLS_LIBRARY);
    builder->is_place_fixed = was_fixed;
    PUSH(builder->arena, callee->arguments, lowered);
  }
}

static Callee callee_for(Builder *builder, CXCursor function) {
  Lowering *lowering = builder->lowering;
  bool is_method = function.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(function);
  /* A program may declare a library's function again, and may define one in its place. */
  bool is_own = cursor_is_own(clang_getCanonicalCursor(function)) ||
                (!clang_Cursor_isNull(clang_getCursorDefinition(function)) &&
                 cursor_is_own(clang_getCursorDefinition(function)));
  const Function *own = is_own ? extract_function(lowering->collector, function) : NULL;
  if (own)
    return (Callee){.kind = CALLS_ROUTINE, .id = own->id, .name = own->name, .is_method = is_method};
  const char *name = map_get(&lowering->names, POINTER_KEY(function.data[0]));
  if (!name)
    map_put(lowering->classes.arena, &lowering->names, POINTER_KEY(function.data[0]),
            name = library_name(lowering->classes.arena, function));
  return (Callee){.kind = is_own ? CALLS_ROUTINE : CALLS_LIBRARY, .name = name, .is_method = is_method};
}

Result lower_function_address(Builder *builder, CXCursor function) {
  PUSH(builder->arena, builder->body.callees, callee_for(builder, function));
  return emit_result(builder, (Instruction){.opcode = OP_FUNCTION,
                                            .scalar = SCALAR_POINTER,
                                            .index = builder->body.callees.count - 1});
}

static Place name_place(Builder *builder, Syntax *call) {
  Syntax *name = first_operand(call) ? without_wrappers(first_operand(call)) : call;
  bool is_name = name->kind == CXCursor_DeclRefExpr || name->kind == CXCursor_MemberRefExpr;
  return is_name ? place_of_span(builder, locate_name(&builder_pass(builder)->locator, name->cursor, "("))
                 : place_of(builder, call);
}

static Result finish_call(Builder *builder, Syntax *call, Callee callee, const Location *slot,
                          Operand pointer) {
  CXType result = call_result_type(call);
  Operand address = RESULT_REGISTER;
  stand_at(builder, call);
  if (result.kind == CXType_Record)
    address = address_of(builder, slot ? *slot : new_temporary(builder, result)).operand;
  if (callee.kind == CALLS_LIBRARY || result.kind == CXType_Record)
    callee.result_type = type_index(builder, type_is_reference(result) ? type_target(result) : result);
  callee.name_place = name_place(builder, call);
  Result value = emit_call(builder, callee, scalar_of_type(result), address, pointer);
  if (result.kind == CXType_Record)
    return (Result){address, SCALAR_POINTER};
  /* A call that clang could not resolve has no type, and its register would read as zero. */
  return value.scalar || result.kind == CXType_Void ? value : emit_unknown(builder, SCALAR_NONE);
}

static Result lower_launch(Builder *builder, Syntax *call, Syntax *configuration) {
  CXCursor kernel = clang_getCursorReferenced(call->cursor),
           configure = clang_getCursorReferenced(configuration->cursor);
  Callee callee = {.kind = CALLS_KERNEL, .name = cursor_name(builder->arena, call->cursor)};
  Result address = lower_value(builder, first_operand(call));
  add_arguments(builder, &callee, configuration, configure, cursor_type(configure), 0);
  if (callee.arguments.count != LAUNCH_ARGUMENTS)
    callee.kind = CALLS_UNREAD;
  add_arguments(builder, &callee, call, kernel, type_target(first_operand(call)->type), 0);
  return finish_call(builder, call, callee, NULL, address.operand);
}

static Result lower_construction(Builder *builder, Syntax *call, CXCursor constructor, Location target) {
  SpecialRole role = role_of(constructor);
  Syntax *source = syntax_argument(call, 0);
  /* One whose parameters all have defaults, as dim3's have, may be given arguments all the same. */
  bool is_library_role = role != ROLE_NONE && !cursor_is_own(constructor) &&
                         (role == ROLE_CONSTRUCT ? !source || default_for(builder, source, constructor, 0)
                                                 : clang_Cursor_getNumArguments(constructor) == 1);
  if (type_is_array(target.type) || clang_CXXMethod_isDefaulted(constructor) || is_library_role) {
    bool has_source = source && role != ROLE_CONSTRUCT;
    Location from = has_source ? lower_location(builder, source) : target;
    stand_at(builder, call);
    /* T() zeroes what no constructor sets, and a bare declaration shows no type of its own. */
    if (!has_source && syntax_children(call).count && clang_CXXMethod_isDefaulted(constructor))
      emit_fill(builder, OP_CLEAR, target);
    emit_special(builder, role == ROLE_NONE ? ROLE_CONSTRUCT : role, target, from);
    return address_of(builder, target);
  }
  Callee callee = callee_for(builder, constructor);
  if (callee.kind == CALLS_LIBRARY)
    callee.name = arena_printf(builder->arena, "%s::(construct)",
                               class_of(builder_classes(builder), call->type)->family);
  PUSH(builder->arena, callee.arguments, address_argument(builder, target));
  add_arguments(builder, &callee, call, constructor, cursor_type(constructor), 0);
  stand_at(builder, call);
  emit_plain_call(builder, callee, SCALAR_NONE);
  return (Result){callee.arguments.items[0].value, SCALAR_POINTER};
}

typedef struct {
  int count;
  int matches;
  CXCursor found;
} ConstructorSearch;

static enum CXChildVisitResult find_constructor(CXCursor member, CXCursor parent, CXClientData data) {
  ConstructorSearch *search = data;
  if (member.kind == CXCursor_Constructor && clang_Cursor_getNumArguments(member) == search->count &&
      role_of(member) != ROLE_COPY && role_of(member) != ROLE_MOVE) {
    search->matches++;
    search->found = member;
  }
  return CXChildVisit_Continue;
}

static Result emit_allocation(Builder *builder, CXType type, Result count, bool is_array_form) {
  int64_t size = size_of(builder, type);
  Result unit = size == UNKNOWN
                    ? emit_unknown(builder, SCALAR_U64)
                    : make_constant(builder, SCALAR_U64,
                                    (Constant){size, CONSTANT_SIZE, size < INT32_MAX ? (uint32_t)size : 0});
  bool is_replaced = type.kind == CXType_Record && class_of(builder_classes(builder), type)->has_own_new;
  Callee callee = {.kind = CALLS_LIBRARY,
                   .name = is_replaced     ? "(own new)"
                           : is_array_form ? "(new[])"
                                           : "(new)"};
  Result bytes = emit_calculation(builder, OPERATION_MULTIPLY, unit, count);
  PUSH(builder->arena, callee.arguments, (Argument){.value = bytes.operand, .place = builder->place});
  Result address = emit_plain_call(builder, callee, SCALAR_POINTER);
  emit(builder, (Instruction){.opcode = OP_VIEW, .a = address.operand, .index = type_index(builder, type)});
  return address;
}

/* The constructor that make_unique runs lies in a body that we do not read. */
static bool lower_maker(Builder *builder, Syntax *call, Callee maker, const Location *slot, Result *result) {
  CXType type = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(call->type, 0));
  if (type.kind != CXType_Record || class_of(builder_classes(builder), type)->is_library)
    return false;
  ConstructorSearch search = {.count = clang_Cursor_getNumArguments(call->cursor)};
  clang_visitChildren(class_of(builder_classes(builder), type)->declaration, find_constructor, &search);
  if (search.count && search.matches != 1)
    return false;
  for (int i = 0; i < search.count; i++) {
    CXType parameter = clang_getArgType(cursor_type(search.found), (unsigned)i);
    Syntax *argument = syntax_argument(call, i);
    if (!argument || (type_is_reference(parameter) ? !is_same_type(type_target(parameter), argument->type)
                                                   : !argument->scalar || !scalar_of_type(parameter)))
      return false;
  }
  stand_at(builder, call);
  Location object =
      location_at(emit_allocation(builder, type, make_integer(builder, SCALAR_U64, 1), false), type);
  if (search.count) {
    Callee constructor = callee_for(builder, search.found);
    PUSH(builder->arena, constructor.arguments, address_argument(builder, object));
    for (int i = 0; i < search.count; i++) {
      CXType parameter = clang_getArgType(cursor_type(search.found), (unsigned)i);
      Syntax *given = syntax_argument(call, i);
      Argument argument = lower_argument(builder, given, parameter);
      if (!type_is_reference(parameter))
        argument.value =
            emit_conversion(builder, (Result){argument.value, given->scalar}, scalar_of_type(parameter))
                .operand;
      PUSH(builder->arena, constructor.arguments, argument);
    }
    stand_at(builder, call);
    emit_plain_call(builder, constructor, SCALAR_NONE);
  } else {
    emit_fill(builder, OP_CLEAR, object);
    emit_special(builder, ROLE_CONSTRUCT, object, object);
  }
  maker.name =
      arena_printf(builder->arena, "%s::(adopt)", class_of(builder_classes(builder), call->type)->family);
  PUSH(builder->arena, maker.arguments, address_argument(builder, object));
  *result = finish_call(builder, call, maker, slot, RESULT_REGISTER);
  return true;
}

/* `Base::step()` names its function; `step()` leaves the choice to the object. */
static bool is_dispatched(Syntax *member, CXCursor method) {
  if (!clang_CXXMethod_isVirtual(method))
    return false;
  Syntaxes children = member ? syntax_children(member) : (Syntaxes){0};
  EACH (child, children)
    if (clang_isReference(child->kind))
      return false;
  return true;
}

static Result lower_method_call(Builder *builder, Syntax *call, CXCursor method, Callee callee,
                                const Location *slot) {
  Syntax *first = first_operand(call), *operand = syntax_argument(call, 0);
  bool is_operator = operand && operand == first;
  Syntax *member = is_operator || !first ? NULL : without_wrappers(first);
  CXType class = cursor_type(clang_getCursorSemanticParent(method));
  SpecialRole role = role_of(method);
  bool is_special =
      role != ROLE_NONE && (clang_CXXMethod_isDefaulted(method) || callee.kind == CALLS_LIBRARY);
  /* The right side of an assignment comes first. */
  Syntax *right = is_special ? syntax_argument(call, is_operator) : NULL;
  Location source = right ? lower_location(builder, right) : (Location){0};
  Location object = is_operator
                        ? lower_location(builder, without_wrappers(operand)->type.kind == CXType_Record
                                                      ? without_wrappers(operand)
                                                      : operand)
                    : member ? location_of_object(builder, member)
                             : unknown_location(builder, class);
  Location converted = convert_to_class(builder, object, class);
  if (is_special) {
    stand_at(builder, call);
    emit_special(builder, role, converted, right ? source : converted);
    return address_of(builder, converted);
  }
  if (callee.kind == CALLS_LIBRARY && class_of(builder_classes(builder), object.type)->is_library)
    converted.type = object.type;
  builder->place = place_of(builder, is_operator                       ? operand
                                     : member && first_operand(member) ? first_operand(member)
                                                                       : call);
  PUSH(builder->arena, callee.arguments, address_argument(builder, converted));
  LAST(callee.arguments).is_read_only = clang_CXXMethod_isConst(method);
  if (callee.kind == CALLS_ROUTINE && is_dispatched(member, method)) {
    callee.kind = CALLS_VIRTUAL;
    callee.id = signature_id(method);
  }
  add_arguments(builder, &callee, call, method, cursor_type(method), is_operator);
  return finish_call(builder, call, callee, slot, RESULT_REGISTER);
}

static bool never_returns(Builder *builder, CXCursor function) {
  CXType type = cursor_type(function);
  return clang_getResultType(type).kind == CXType_Void &&
         strstr(type_spelling(builder->arena, type), "((noreturn))");
}

Result lower_call(Builder *builder, Syntax *call, const Location *slot) {
  CXCursor function = clang_getCursorReferenced(call->cursor);
  Syntaxes operands = syntax_operands(call);
  Result result;
  if (operands.count > 1 && operands.items[1]->kind == CXCursor_CallExpr &&
      cursor_is_named(operands.items[1]->cursor, "__cudaPushCallConfiguration cudaConfigureCall"))
    return lower_launch(builder, call, operands.items[1]);
  if (function.kind == CXCursor_Constructor)
    return lower_construction(builder, call, function, slot ? *slot : new_temporary(builder, call->type));
  if (!cursor_is_function(function)) {
    Callee callee = {.kind = CALLS_POINTER, .name = ""};
    Syntax *pointer =
        operands.count && operands.items[0]->scalar == SCALAR_POINTER ? operands.items[0] : NULL;
    if (!pointer && operands.count) {
      Syntax *object = first_operand(without_wrappers(operands.items[0])); /* (object.*method)() */
      if (object)
        PUSH(builder->arena, callee.arguments,
             lower_argument(builder, object,
                            object->scalar ? no_type : (CXType){.kind = CXType_LValueReference}));
    }
    Result address = pointer ? lower_value(builder, pointer) : emit_unknown(builder, SCALAR_POINTER);
    add_arguments(builder, &callee, call, function, pointer ? type_target(pointer->type) : no_type, 0);
    return finish_call(builder, call, callee, slot, address.operand);
  }
  CXCursor class = clang_getCursorSemanticParent(function);
  if (function.kind == CXCursor_ConversionFunction && cursor_name_starts_with(class, "(lambda") &&
      class_call_operator(class).kind == CXCursor_CXXMethod)
    return lower_function_address(builder, class_call_operator(class));
  Callee callee = callee_for(builder, function);
  if (callee.kind == CALLS_LIBRARY && !callee.is_method && cursor_is_record(class))
    callee.owner_type = type_index(builder, cursor_type(class));
  if (callee.is_method)
    return lower_method_call(builder, call, function, callee, slot);
  if (callee.kind == CALLS_LIBRARY && is_word_in(callee.name, "std::make_unique std::make_shared") &&
      lower_maker(builder, call, callee, slot, &result))
    return result;
  add_arguments(builder, &callee, call, function, cursor_type(function), 0);
  result = finish_call(builder, call, callee, slot, RESULT_REGISTER);
  if (never_returns(builder, function))
    emit_stop(builder);
  return result;
}

static char character_before(Builder *builder, Syntax *syntax) {
  Span span = syntax_span(builder, syntax);
  Bytes text = pass_text(builder_pass(builder), span.path);
  uint32_t at = span.begin <= text.length ? span.begin : 0;
  while (at && text.bytes[at - 1] == ' ')
    at--;
  return at ? text.bytes[at - 1] : '\0';
}

/* libclang does not say which operand is the length. It is a size_t, which only one of a size_t could be too.
 */
static Syntax *length_of_new(Builder *builder, Syntax *made, CXType type) {
  Syntax *length = NULL;
  Syntaxes operands = syntax_operands(made);
  EACH (operand, operands)
    if (scalar_is_integer(operand->scalar) &&
        (character_before(builder, operand) == '[' || !is_same_type(operand->type, type)))
      length = operand;
  return length;
}

Result lower_new(Builder *builder, Syntax *made) {
  CXType type = type_target(made->type);
  Syntax *length = length_of_new(builder, made, type), *initializer = last_operand(made),
         *first = first_operand(made);
  initializer = initializer && initializer != length &&
                        is_same_type(type_without_arrays(initializer->type), type_without_arrays(type))
                    ? initializer
                    : NULL;
  Result count = length ? emit_conversion(builder, lower_value(builder, length), SCALAR_U64)
                        : make_integer(builder, SCALAR_U64, 1);
  bool is_placed = first && first != initializer && first->scalar == SCALAR_POINTER;
  stand_at(builder, made);
  Result address =
      is_placed ? lower_value(builder, first) : emit_allocation(builder, type, count, length != NULL);
  if (initializer && !length) {
    lower_into(builder, initializer, location_at(address, type));
  } else if (initializer && !is_trivial(builder_classes(builder), type, ROLE_CONSTRUCT)) {
    CountedLoop loop = begin_counting(builder, count);
    Location element = element_at(builder, address, loop.counter, type, 0);
    emit_special(builder, ROLE_CONSTRUCT, element, element);
    end_counting(builder, loop);
  }
  return address;
}

void lower_delete(Builder *builder, Syntax *deletion) {
  Syntax *operand = first_operand(deletion);
  if (!operand || operand->scalar != SCALAR_POINTER)
    return;
  Argument pointer = lower_argument(builder, operand, no_type);
  Location object = {.base = pointer.value, .type = type_target(operand->type)};
  const Class *class =
      object.type.kind == CXType_Record ? class_of(builder_classes(builder), object.type) : NULL;
  bool is_array_form = character_before(builder, operand) == ']';
  stand_at(builder, deletion);
  if (class && !is_array_form && !is_trivial(builder_classes(builder), object.type, ROLE_DESTROY)) {
    Label *done = new_label(builder);
    emit_branch(builder, OPERATION_EQUAL, (Result){pointer.value, SCALAR_POINTER},
                make_integer(builder, SCALAR_POINTER, 0), done, 0);
    Callee destructor = {.kind = CALLS_VIRTUAL, .id = ROLE_DESTROY, .name = "", .is_method = true};
    PUSH(builder->arena, destructor.arguments, pointer);
    if (class->is_polymorphic && !class->is_library)
      emit_plain_call(builder, destructor, SCALAR_NONE);
    else
      emit_special(builder, ROLE_DESTROY, object, object);
    place_label(builder, done);
  }
  Callee release = {.kind = CALLS_LIBRARY,
                    .name = class && (class->has_own_new || class->is_polymorphic) ? "(own delete)"
                            : is_array_form                                        ? "(delete[])"
                                                                                   : "(delete)"};
  PUSH(builder->arena, release.arguments, pointer);
  emit_plain_call(builder, release, SCALAR_NONE);
}

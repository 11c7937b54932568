#include "analysis/extract/lower/variables.h"
#include "analysis/extract/lower/initializers.h"
#include "analysis/extract/lower/locations.h"
#include "analysis/extract/lower/objects.h"
#include "analysis/extract/lower/types.h"

static void stand_at_name(Builder *builder, CXCursor declaration) {
  builder->place = place_of_span(builder, locate_name(&builder_pass(builder)->locator, declaration, "("));
}

static bool lives_in_register(Builder *builder, Syntax *declaration) {
  return declaration->scalar && !map_get(builder->in_memory, declaration_key(declaration->cursor));
}

/* auto [width, height] = size; */
static void bind_parts(Builder *builder, Syntax *decomposition, Location whole) {
  const Class *class =
      whole.type.kind == CXType_Record ? class_of(builder_classes(builder), whole.type) : NULL;
  Syntaxes children = syntax_children(decomposition);
  uint32_t count = 0;
  EACH (child, children)
    count += child->kind == CXCursor_UnexposedDecl;
  if (!class || class->is_library || class->parts.count != count) {
    convert_to_class(builder, whole, (CXType){.kind = CXType_Invalid});
    return;
  }
  const Part *part = class->parts.items;
  EACH (child, children)
    if (child->kind == CXCursor_UnexposedDecl && !type_is_reference(part++->type))
      bind_variable(builder, child->cursor, location_of_part(builder, part[-1], whole));
}

Location declare_variable(Builder *builder, Syntax *declaration) {
  CXCursor cursor = declaration->cursor;
  Location location = {.type = declaration->type, .is_register = true};
  stand_at_name(builder, cursor);
  if (declaration_key(cursor) == builder->result.variable) {
    location = (Location){.base = RESULT_REGISTER, .type = declaration->type, .is_whole = true};
  } else if (lives_in_register(builder, declaration)) {
    location.base = new_register(builder);
  } else {
    location = new_object(builder, declaration->type, cursor_name(builder->arena, cursor));
    Attributes attributes = cursor_attributes(cursor);
    if (attributes.is_aligned && builder->is_reachable)
      LAST(builder->body.instructions).flags |= IS_ALIGNED;
  }
  return bind_variable(builder, cursor, location)->location;
}

void declare_reference(Builder *builder, Syntax *declaration, Result address) {
  stand_at_name(builder, declaration->cursor);
  Result kept =
      emit_result(builder, (Instruction){.opcode = OP_MOVE, .scalar = SCALAR_POINTER, .a = address.operand});
  Location location =
      bind_variable(builder, declaration->cursor, location_at(kept, type_target(declaration->type)))
          ->location;
  if (declaration->kind == CXCursor_UnexposedDecl)
    bind_parts(builder, declaration, location);
}

void declare_parameter(Builder *builder, CXCursor cursor, Operand given) {
  Syntax *declaration = syntax_of(builder->arena, cursor);
  bool is_reference = type_is_reference(declaration->type);
  Location location = {.base = given,
                       .type = is_reference ? type_target(declaration->type) : declaration->type};
  location.is_register = !is_reference && declaration->scalar;
  location.is_whole = !is_reference;
  if (location.is_register && !lives_in_register(builder, declaration))
    emit_store(builder, declare_variable(builder, declaration), (Result){given, declaration->scalar});
  else
    bind_variable(builder, cursor, location)->is_unchanged_parameter = true;
}

static void lower_static_local(Builder *builder, Syntax *declaration, Syntax *initializer) {
  uint32_t index = global_index(builder, declaration->cursor);
  if (!initializer || !builder->body.globals.items[index].is_static_local ||
      builder->body.globals.items[index].space != SPACE_HOST)
    return;
  stand_at_name(builder, declaration->cursor);
  Result address =
      emit_result(builder, (Instruction){.opcode = OP_GLOBAL, .scalar = SCALAR_POINTER, .index = index});
  Result is_first = emit_result(
      builder, (Instruction){.opcode = OP_FIRST_VISIT, .scalar = SCALAR_BOOL, .a = address.operand});
  Label *done = new_label(builder);
  emit_branch(builder, OPERATION_EQUAL, is_first, make_integer(builder, SCALAR_BOOL, 0), done, 0);
  lower_into(builder, initializer, location_at(address, declaration->type));
  builder->cleanups.count = done->cleanups;
  place_label(builder, done);
}

static void initialize_scalar(Builder *builder, Syntax *declaration, Syntax *initializer, Location target) {
  Result value = lower_value(builder, initializer);
  value = initializer->scalar ? emit_conversion(builder, value, declaration->scalar)
                              : emit_unknown(builder, declaration->scalar);
  stand_at_name(builder, declaration->cursor);
  emit_store(builder, target, value);
  if (target.is_register && constant_of(builder, value) && clang_isConstQualifiedType(declaration->type)) {
    Constant named = *constant_of(builder, value);
    named.kind = named.kind == CONSTANT_LITERAL ? CONSTANT_PLAIN : named.kind;
    ((Binding *)map_get(&builder->bindings, target.variable))->location.base =
        make_constant(builder, value.scalar, named).operand;
  }
}

/* As `size_t bytes = bytes;` does. */
static bool names_variable(Syntax *syntax, uint64_t variable) {
  if (syntax->kind == CXCursor_DeclRefExpr)
    return declaration_key(clang_getCursorReferenced(syntax->cursor)) == variable;
  Syntaxes operands = syntax_operands(syntax);
  EACH (operand, operands)
    if (names_variable(operand, variable))
      return true;
  return false;
}

void lower_declaration(Builder *builder, Syntax *declaration) {
  if (declaration->kind != CXCursor_VarDecl && declaration->kind != CXCursor_UnexposedDecl)
    return;
  Syntax *initializer = syntax_initializer(declaration);
  if (is_global(declaration->cursor)) {
    lower_static_local(builder, declaration, initializer);
    return;
  }
  if (clang_isInvalidDeclaration(declaration->cursor) ||
      (!initializer && declaration->kind == CXCursor_UnexposedDecl) ||
      map_get(&builder->jumps.declared_early, declaration_key(declaration->cursor)))
    return;
  if (type_is_reference(declaration->type)) {
    /* Its temporaries live as long as it does. */
    if (initializer && initializer->kind == CXCursor_InitListExpr && syntax_operands(initializer).count == 1)
      initializer = first_operand(initializer);
    declare_reference(builder, declaration,
                      initializer ? address_of(builder, lower_location(builder, initializer))
                                  : emit_unknown(builder, SCALAR_POINTER));
    return;
  }
  Location target = declare_variable(builder, declaration);
  uint32_t registers = builder->registers, cleanups = builder->cleanups.count;
  if (target.is_register && (!initializer || names_variable(initializer, target.variable)))
    emit(builder, (Instruction){.opcode = OP_UNSET, .scalar = declaration->scalar, .result = target.base});
  if (initializer && declaration->scalar)
    initialize_scalar(builder, declaration, initializer, target);
  else if (initializer)
    lower_into(builder, initializer, target);
  emit_cleanups(builder, cleanups);
  builder->cleanups.count = cleanups;
  builder->registers = registers;
  if (target.base != RESULT_REGISTER && !target.is_register)
    add_cleanup(builder, target);
  if (declaration->kind == CXCursor_UnexposedDecl)
    bind_parts(builder, declaration, target);
}

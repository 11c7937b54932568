#include "analysis/extract/lower/lower.h"
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/declarations/variables.h"
#include "analysis/extract/lower/expressions.h"
#include "analysis/extract/lower/initializers.h"
#include "analysis/extract/lower/locations.h"
#include "analysis/extract/lower/objects.h"
#include "analysis/extract/lower/statements.h"
#include "analysis/extract/lower/types.h"
#include "analysis/extract/lower/unread.h"
#include "analysis/extract/lower/variables.h"
#include "base/strings.h"

static const Descent descent = {value_of_expression, location_of_expression, initialize_object,
                                lower_any_statement, lower_block};

/* One routine on its way. */
typedef struct {
  Routine routine;
  Syntax *declaration;
  SpecialRole role; /* if it is a member that the language gives `declaration`, a class */
  bool is_unread;
} RoutineTask;

static Operand add_parameter(Builder *builder, const char *name, CXType type, Scalar scalar) {
  CXType described = scalar == SCALAR_POINTER ? type_target(type) : type;
  PUSH(builder->arena, builder->body.parameters,
       (CodeParameter){name, scalar, scalar && scalar != SCALAR_POINTER ? 0 : type_index(builder, described),
                       builder->place});
  return new_register(builder);
}

static Location add_this(Builder *builder, CXType class) {
  builder->self.class = class;
  builder->self.address = add_parameter(builder, "this", class, SCALAR_NONE);
  builder->self.captures =
      map_get(&builder->lowering->captures, POINTER_KEY(class_of(builder_classes(builder), class)));
  return (Location){.base = builder->self.address, .type = class};
}

static void emit_vtable(Builder *builder, const Class *class, Location self) {
  if (!class->is_polymorphic)
    return;
  /* Only the first base's table is taken over, so calls through another have to be unknown. */
  EACH (part, class->parts)
    if (clang_Cursor_isNull(part.field) && part.offset > 0 &&
        class_of(builder_classes(builder), part.type)->is_polymorphic)
      emit(builder, (Instruction){.opcode = OP_FORGET,
                                  .a = address_of(builder, location_of_part(builder, part, self)).operand,
                                  .number = scalar_size(SCALAR_POINTER)});
  if (!class->is_opaque)
    special_routine(builder, class, ROLE_DESTROY);
  PUSH(builder->arena, builder->body.callees,
       (Callee){.kind = NAMES_CLASS,
                .id = class->id,
                .name = class->family,
                .virtual_names = class->virtual_names});
  emit(builder, (Instruction){.opcode = OP_VTABLE, .a = self.base, .index = builder->body.callees.count - 1});
}

/* What a constructor writes for a base or a member: the expression after its name. */
static Syntax *written_initializer(Syntax *constructor, CXCursor field, CXType type) {
  Syntaxes children = constructor ? syntax_children(constructor) : (Syntaxes){0};
  for (uint32_t i = 1; i < children.count; i++) {
    Syntax *before = children.items[i - 1], *child = children.items[i];
    bool is_member = before->kind == CXCursor_MemberRef;
    if (clang_isExpression(child->kind) &&
        (clang_Cursor_isNull(field)
             ? !is_member && is_same_type(child->type, type)
             : is_member && clang_getCursorReferenced(before->cursor).data[0] == field.data[0]))
      return child;
  }
  return NULL;
}

static void lower_full_expression(Builder *builder, Syntax *initializer, Location target) {
  uint32_t registers = builder->registers, cleanups = builder->cleanups.count;
  lower_into(builder, initializer, target);
  emit_cleanups(builder, cleanups);
  builder->registers = registers;
  builder->cleanups.count = cleanups;
}

static void construct_parts(Builder *builder, const Class *class, Syntax *constructor, Location self) {
  bool has_vtable = false;
  EACH (part, class->parts) {
    if (!clang_Cursor_isNull(part.field) && !has_vtable && (has_vtable = true))
      emit_vtable(builder, class, self);
    Syntax *initializer = written_initializer(constructor, part.field, part.type);
    if (initializer)
      lower_full_expression(builder, initializer, location_of_part(builder, part, self));
    else if (part.type.kind == CXType_Record &&
             clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(part.type)))
      construct_parts(builder, class_of(builder_classes(builder), part.type), constructor,
                      location_of_part(builder, part, self));
    else if (class->declaration.kind != CXCursor_UnionDecl || part.has_initializer)
      initialize_part(builder, part, self);
  }
  if (!has_vtable)
    emit_vtable(builder, class, self);
}

static void destroy_parts(Builder *builder, const Class *class, Location self) {
  for (uint32_t i = class->parts.count; i > 0 && class->declaration.kind != CXCursor_UnionDecl; i--)
    if (!is_trivial(builder_classes(builder), class->parts.items[i - 1].type, ROLE_DESTROY))
      emit_special(builder, ROLE_DESTROY, location_of_part(builder, class->parts.items[i - 1], self), self);
}

static void lower_implicit_member(Builder *builder, const Class *class, SpecialRole role) {
  Location self = add_this(builder, class->type);
  if (role == ROLE_DESTROY) {
    destroy_parts(builder, class, self);
  } else if (role == ROLE_CONSTRUCT) {
    if (class->is_opaque)
      emit_fill(builder, OP_FORGET, self);
    construct_parts(builder, class, NULL, self);
  } else {
    Location source = {.base = add_parameter(builder, "", class->type, SCALAR_NONE), .type = class->type};
    if (class->is_opaque)
      lower_unread_parameters(builder);
    EACH (part, class->parts) {
      Location to = location_of_part(builder, part, self);
      emit_special(builder, role, to, location_of_part(builder, part, source));
    }
    if (role == ROLE_COPY || role == ROLE_MOVE)
      emit_vtable(builder, class, self);
  }
}

static void lower_function(Builder *builder, Syntax *function, bool is_unread) {
  CXCursor cursor = function->cursor;
  CXType owner = cursor_type(clang_getCursorSemanticParent(cursor));
  const Class *class = cursor.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(cursor)
                           ? class_of(builder_classes(builder), owner)
                           : NULL;
  Location self = class ? add_this(builder, class->type) : (Location){0};
  Syntaxes children = syntax_children(function);
  Syntax *body = children.count && clang_isStatement(LAST(children)->kind) ? LAST(children) : NULL;
  int count = clang_Cursor_getNumArguments(cursor);
  for (int i = 0; i < count; i++) {
    Syntax *parameter = syntax_of(builder->arena, clang_Cursor_getArgument(cursor, (unsigned)i));
    builder->place =
        place_of_span(builder, locate_name(&builder_pass(builder)->locator, parameter->cursor, "("));
    add_parameter(builder, cursor_name(builder->arena, parameter->cursor), parameter->type,
                  parameter->scalar);
  }
  builder->place =
      (Place){0, (int32_t)(builder->anchor.end - builder->anchor.begin), builder->anchor.in_macro};
  builder->result.type = clang_getCanonicalType(clang_getCursorResultType(cursor));
  if (is_unread || !body || has_syntax_error(builder, syntax_span(builder, function))) {
    lower_unread_parameters(builder);
    return;
  }
  for (int i = 0; i < count; i++)
    declare_parameter(builder, clang_Cursor_getArgument(cursor, (unsigned)i),
                      (Operand)(1 + (class != NULL) + i));
  Syntax *delegate = cursor.kind == CXCursor_Constructor && class
                         ? written_initializer(function, clang_getNullCursor(), class->type)
                         : NULL;
  if (cursor.kind == CXCursor_Constructor && class &&
      (class->is_opaque ||
       problem_between(builder, builder->anchor.begin, syntax_span(builder, body).begin, NULL)))
    emit_fill(builder, OP_FORGET, self);
  if (delegate)
    lower_full_expression(builder, delegate, self);
  else if (cursor.kind == CXCursor_Constructor && class)
    construct_parts(builder, class, function, self);
  builder->result.variable = builder->result.type.kind == CXType_Record ? returned_variable(body) : 0;
  builder->result.label = new_label(builder);
  builder->result.label->registers = 1 + (class != NULL);
  lower_statement(builder, body);
  place_label(builder, builder->result.label);
  if (cursor.kind == CXCursor_Destructor && class)
    destroy_parts(builder, class, self);
}

static void lower_initializer(Builder *builder, Syntax *variable, bool is_unread) {
  Instruction global = {
      .opcode = OP_GLOBAL, .scalar = SCALAR_POINTER, .index = global_index(builder, variable->cursor)};
  Location target = location_at(emit_result(builder, global), variable->type);
  Syntax *initializer = syntax_initializer(variable);
  Span extent = syntax_span(builder, variable);
  if (is_unread || clang_isInvalidDeclaration(variable->cursor) ||
      problem_between(builder, extent.begin, extent.end + 2, NULL))
    emit_fill(builder, OP_FORGET, target);
  else if (initializer)
    lower_into(builder, initializer, target);
}

static Builder build(Lowering *lowering, Arena *arena, const RoutineTask *task, Map *in_memory) {
  Builder builder = {.lowering = lowering,
                     .descent = &descent,
                     .arena = arena,
                     .anchor = task->routine.anchor,
                     .is_reachable = true,
                     .in_memory = in_memory};
  builder.place.end = (int32_t)(builder.anchor.end - builder.anchor.begin);
  PUSH(arena, builder.body.types, (CodeType){.name = "", .size = UNKNOWN, .alignment = UNKNOWN});
  PUSH(arena, builder.body.names, "");
  new_register(&builder);
  if (task->role != ROLE_NONE)
    lower_implicit_member(&builder, class_of(&lowering->classes, task->declaration->type), task->role);
  else if (task->routine.kind == ROUTINE_INITIALIZER)
    lower_initializer(&builder, task->declaration, task->is_unread);
  else
    lower_function(&builder, task->declaration, task->is_unread);
  builder.is_reachable = true;
  emit(&builder, (Instruction){.opcode = OP_RETURN});
  MAP_EACH (entry, &builder.jumps.labels)
    builder.is_unreadable |= !((const Label *)entry->value)->is_placed;
  return builder;
}

static uint32_t *note_place(Arena *arena, Map *stored, Hash key, uint32_t place) {
  uint32_t *kept = NEW(arena, uint32_t);
  *kept = place;
  map_put(arena, stored, key, kept);
  return kept;
}

void resume_code(Facts *facts, Map *stored) {
  const UnitCode *code = &facts->code;
  for (uint32_t i = 0; i < code->bodies.count; i++)
    note_place(&facts->arena, stored, code->bodies.items[i].hash, i);
  for (uint32_t i = 0; i < code->routines.count; i++) {
    const Routine *routine = &code->routines.items[i];
    note_place(&facts->arena, stored, hash_combine(code->bodies.items[routine->body].hash, routine->id), i);
  }
}

void resume_lowering(Lowering *lowering) {
  Pass *pass = lowering->collector->pass;
  EACH_REF (routine, pass->facts->code.routines)
    if (routine->sides & pass->sides)
      map_add(&pass->scratch, &lowering->done, routine->id);
}

static void store(Lowering *lowering, Routine routine, Body *body) {
  Pass *pass = lowering->collector->pass;
  UnitCode *code = &pass->facts->code;
  Map *stored = &lowering->collector->merged->code;
  Buffer encoded = {0};
  body_encode(body, &encoded);
  Hash hash = hash_bytes(encoded.bytes, encoded.length);
  uint32_t *place = map_get(stored, hash);
  if (!place) {
    place = note_place(pass->arena, stored, hash, code->bodies.count);
    PUSH(pass->arena, code->bodies,
         (StoredBody){hash, {arena_strndup(pass->arena, encoded.bytes, encoded.length), encoded.length}});
  }
  buffer_release(&encoded);
  routine.body = *place;
  routine.sides = pass->sides;
  /* Most routines lower alike in both passes. */
  if ((place = map_get(stored, hash_combine(hash, routine.id)))) {
    code->routines.items[*place].sides |= pass->sides;
    return;
  }
  note_place(pass->arena, stored, hash_combine(hash, routine.id), code->routines.count);
  PUSH(pass->arena, code->routines, routine);
}

static bool describe_function(Lowering *lowering, CXCursor cursor, Routine *routine) {
  const Function *function = extract_function(lowering->collector, cursor);
  if (!function)
    return false;
  bool is_member = cursor.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(cursor);
  const Class *class =
      is_member ? class_of(&lowering->classes, cursor_type(clang_getCursorSemanticParent(cursor))) : NULL;
  *routine = (Routine){.id = function->id,
                       .owner = class ? class->id : 0,
                       .name = function->qualified_name,
                       .kind = function->is_kernel                              ? ROUTINE_KERNEL
                               : function->is_lambda                            ? ROUTINE_LAMBDA
                               : cursor.kind == CXCursor_Constructor            ? ROUTINE_CONSTRUCTOR
                               : cursor.kind == CXCursor_Destructor             ? ROUTINE_DESTRUCTOR
                               : is_member                                      ? ROUTINE_METHOD
                               : string_equal(function->qualified_name, "main") ? ROUTINE_MAIN
                                                                                : ROUTINE_FUNCTION,
                       .spaces = function->sides,
                       .is_external = function->is_external,
                       .max_threads = function->max_threads > 0 && function->max_threads < INT32_MAX
                                          ? (uint32_t)function->max_threads
                                          : 0};
  if (class && role_of(cursor) != ROLE_NONE)
    routine->alias = special_id(class, role_of(cursor));
  else if (class && function->is_virtual)
    routine->alias = hash_combine(class->id, signature_id(cursor));
  return true;
}

static bool describe(Lowering *lowering, Wanted wanted, Routine *routine) {
  Pass *pass = lowering->collector->pass;
  if (wanted.role != ROLE_NONE) {
    const Class *class = class_of(&lowering->classes, cursor_type(wanted.declaration));
    *routine = (Routine){.id = special_id(class, wanted.role),
                         .owner = class->id,
                         .name = arena_strdup(pass->arena, class->family),
                         .kind = ROUTINE_IMPLICIT,
                         .spaces = SIDE_BOTH};
    return cursor_is_record(wanted.declaration);
  }
  if (cursor_is_function(wanted.declaration))
    return describe_function(lowering, wanted.declaration, routine);
  const Variable *variable =
      is_global(wanted.declaration) ? extract_variable(lowering->collector, wanted.declaration) : NULL;
  if (variable)
    *routine = (Routine){.id = variable->id,
                         .name = variable->qualified_name,
                         .kind = ROUTINE_INITIALIZER,
                         .spaces = SIDE_HOST,
                         .is_external = variable->is_external};
  return variable != NULL;
}

static void lower_described(Lowering *lowering, Wanted wanted, Routine routine) {
  enum { MOST_ROUNDS = 4 };
  Arena arena = {0};
  Map in_memory = {0};
  routine.anchor = locate_name(&lowering->collector->pass->locator, wanted.declaration, "(");
  RoutineTask task = {routine, syntax_of(&arena, wanted.declaration), wanted.role, false};
  for (int round = 0; round <= MOST_ROUNDS; round++) {
    uint32_t known = in_memory.count;
    Builder builder = build(lowering, &arena, &task, &in_memory);
    if (in_memory.count == known && !builder.is_unreadable) {
      store(lowering, routine, &builder.body);
      break;
    }
    task.is_unread |= builder.is_unreadable || round + 1 == MOST_ROUNDS;
    if (task.is_unread)
      lowering->dead = (Map){0};
  }
  arena_release(&arena);
}

void lower_routine(Lowering *lowering, CXCursor definition) {
  Arena *arena = lowering->classes.arena = &lowering->collector->pass->scratch;
  lowering->classes.pass = lowering->collector->pass;
  Routine routine;
  lowering->dead = (Map){0};
  if (describe(lowering, (Wanted){definition, ROLE_NONE}, &routine) &&
      map_add(arena, &lowering->done, routine.id))
    lower_described(lowering, (Wanted){definition, ROLE_NONE}, routine);
  while (lowering->wanted.count) {
    Wanted wanted = lowering->wanted.items[--lowering->wanted.count];
    if (describe(lowering, wanted, &routine))
      lower_described(lowering, wanted, routine);
  }
}

bool is_dead_code(const Lowering *lowering, CXCursor cursor) {
  return !clang_isDeclaration(cursor.kind) && map_get(&lowering->dead, POINTER_KEY(cursor.data[1]));
}

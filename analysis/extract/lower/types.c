#include "analysis/extract/lower/types.h"
#include "analysis/extract/declarations/functions.h"
#include "analysis/extract/declarations/types.h"
#include "analysis/extract/declarations/variables.h"
#include "base/strings.h"

int64_t size_of(Builder *builder, CXType type) {
  if (type_is_reference(type))
    return scalar_size(SCALAR_POINTER);
  if (builder_pass(builder)->facts->problems.count && type_without_arrays(type).kind == CXType_Record)
    return extract_type(builder->lowering->collector, type)->size;
  return type_size(type);
}

Id special_routine(Builder *builder, const Class *class, SpecialRole role) {
  role = role_in(class, role);
  if (!(class->written & 1 << role))
    want_routine(builder, special_id(class, role), (Wanted){class->declaration, role});
  return special_id(class, role);
}

/* float4 and __half2 are numbers side by side. */
static Scalar scalar_within(Classes *classes, const Class *class) {
  if (is_word_in(class->family, "__half __half2 __nv_bfloat16 __nv_bfloat162"))
    return SCALAR_F16;
  bool is_vector =
      class->is_library && class->parts.count && cursor_is_named(class->parts.items[0].field, "x");
  return is_vector ? scalar_of_type(class->parts.items[0].type) : SCALAR_NONE;
}

static int64_t first_number_argument(CXCursor instance) {
  for (int i = 0; i < clang_Cursor_getNumTemplateArguments(instance); i++)
    if (clang_Cursor_getTemplateArgumentKind(instance, (unsigned)i) == CXTemplateArgumentKind_Integral)
      return (int32_t)clang_Cursor_getTemplateArgumentValue(instance, (unsigned)i);
  return 0;
}

static CodeType describe(Builder *builder, CXType type) {
  Classes *classes = builder_classes(builder);
  CodeType described = {.name = type_spelling(classes->arena, type),
                        .size = size_of(builder, type),
                        .alignment = type_alignment(type),
                        .scalar = scalar_of_type(type),
                        .is_array = type_is_array(type),
                        .is_record = type.kind == CXType_Record,
                        .is_enum = type.kind == CXType_Enum,
                        .is_trivial =
                            is_trivial(classes, type, ROLE_COPY) && is_trivial(classes, type, ROLE_DESTROY)};
  if (described.is_array)
    described.count = clang_getArraySize(type);
  if (!described.is_record)
    return described;
  const Class *class = class_of(classes, type);
  described.id = class->id;
  described.is_library = class->is_library;
  described.scalar = scalar_within(classes, class);
  if (class->is_library)
    described.count = first_number_argument(class->declaration);
  return described;
}

static CXType template_argument(CXType instance, int position) {
  return position < clang_Type_getNumTemplateArguments(instance)
             ? clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(instance, (unsigned)position))
             : (CXType){.kind = CXType_Invalid};
}

/* A library's template runs the destructor of what it holds, and calls its deleter. */
static uint32_t held_type_index(Builder *builder, CXType type) {
  uint32_t index = type_index(builder, type);
  const Class *class = type.kind == CXType_Record ? class_of(builder_classes(builder), type) : NULL;
  if (!class || class->is_library || class->is_opaque)
    return index;
  if (!is_trivial(builder_classes(builder), type, ROLE_DESTROY))
    builder->body.types.items[index].destructor = special_routine(builder, class, ROLE_DESTROY);
  return index;
}

static void describe_arguments(Builder *builder, CXType instance, CodeType *described) {
  CXType policy = template_argument(instance, 1);
  described->element = held_type_index(builder, template_argument(instance, 0));
  bool is_default =
      policy.kind == CXType_Record &&
      is_word_in(class_of(builder_classes(builder), policy)->family,
                 "std::allocator std::default_delete std::char_traits thrust::device_allocator");
  described->policy = is_default ? 0 : type_index(builder, policy);
}

uint32_t type_index(Builder *builder, CXType type) {
  if (type.kind == CXType_Invalid || type.kind == CXType_Void || type.kind == CXType_Dependent ||
      type.kind == CXType_FunctionProto)
    return 0;
  type = clang_getUnqualifiedType(type);
  uint64_t key = POINTER_KEY(type.data[0]);
  uint32_t *index = map_get(&builder->types, key);
  if (index)
    return *index;
  Lowering *lowering = builder->lowering;
  CodeType *known = map_get(&lowering->types, key);
  if (!known) {
    map_put(lowering->classes.arena, &lowering->types, key, known = NEW(lowering->classes.arena, CodeType));
    *known = describe(builder, type);
    CXCursor call = known->is_record && !known->is_library
                        ? class_call_operator(clang_getTypeDeclaration(type))
                        : clang_getNullCursor();
    known->call = call.kind == CXCursor_CXXMethod ? function_id(call) : 0;
  }
  CodeType described = *known;
  if (described.is_library)
    describe_arguments(builder, type, &described);
  else if (!described.is_record)
    described.element = type_index(builder, type_target(type));
  if (described.is_array)
    described.scalar = builder->body.types.items[described.element].scalar;
  map_put(builder->arena, &builder->types, key, index = NEW(builder->arena, uint32_t));
  *index = builder->body.types.count;
  PUSH(builder->arena, builder->body.types, described);
  return *index;
}

bool is_global(CXCursor variable) {
  return cursor_is_variable(variable) && clang_Cursor_hasVarDeclGlobalStorage(variable) == 1;
}

static Global describe_global(Builder *builder, CXCursor cursor) {
  const Variable *variable = extract_variable(builder->lowering->collector, cursor);
  if (!variable)
    return (Global){.id = cursor_id(cursor),
                    .name = cursor_name(builder->arena, cursor),
                    .alignment = UNKNOWN,
                    .is_external = true,
                    .is_library = true};
  bool is_local = variable->placement == PLACED_AS_STATIC_LOCAL;
  Global global = {
      .id = variable->id,
      .name = variable->name,
      .space = variable->space_sides & builder_pass(builder)->sides ? variable->space : SPACE_HOST,
      .alignment = variable->alignment,
      .is_external = is_local && variable->owner ? variable->owner->is_external : variable->is_external,
      .is_const = variable->is_const,
      .is_in_function = is_local,
      .is_static_local = is_local && !variable->is_const};
  global.type =
      variable->is_invalid || (variable->type->size == UNKNOWN && !type_is_array(cursor_type(cursor)))
          ? 0
          : type_index(builder, cursor_type(cursor));
  CXCursor definition = clang_getCursorDefinition(cursor);
  if (clang_Cursor_isNull(definition) && !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(cursor)))
    definition = cursor;
  if (!clang_Cursor_isNull(definition) && !global.is_static_local && global.space != SPACE_SHARED)
    want_routine(builder, global.id, (Wanted){definition, ROLE_NONE});
  return global;
}

uint32_t global_index(Builder *builder, CXCursor variable) {
  uint32_t *index = map_get(&builder->globals, declaration_key(variable));
  if (!index) {
    Global global = describe_global(builder, variable);
    map_put(builder->arena, &builder->globals, declaration_key(variable),
            index = NEW(builder->arena, uint32_t));
    *index = builder->body.globals.count;
    PUSH(builder->arena, builder->body.globals, global);
  }
  return *index;
}

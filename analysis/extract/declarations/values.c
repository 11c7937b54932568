#include "analysis/extract/declarations/values.h"
#include "analysis/extract/declarations/types.h"
#include "analysis/extract/declarations/variables.h"

#include "analysis/extract/declarations/runtime.h"
#include "base/strings.h"

static Traced object_of(Tree *tree, Node *node);
static Traced target_of(Tree *tree, Node *node);

static Traced from(OldOrigin origin) {
  return (Traced){.operand = {.origin = origin, .name = "", .size = UNKNOWN}, .parameter = NO_PARAMETER};
}

static Traced named(Tree *tree, OldOrigin origin, const Node *name, CXCursor declaration) {
  Traced traced = from(origin);
  traced.operand.name = cursor_name(tree->pass->arena, declaration);
  traced.operand.mention = node_span(tree, name);
  traced.operand.source = locate_name(&tree->pass->locator, declaration, traced.operand.name);
  traced.operand.size = extract_type(tree->collector, clang_getCursorType(declaration))->size;
  if (declaration.kind == CXCursor_ParmDecl && type_is_array(cursor_type(declaration)))
    traced.operand.size = UNKNOWN;
  return traced;
}

static Traced made_by(Tree *tree, OldOrigin origin, const Node *node) {
  Traced traced = from(origin);
  traced.operand.source = node_span(tree, node);
  return traced;
}

Node *under_casts(Node *node) {
  for (node = node_operand(node); node_is_cast(node) && node->last;)
    node = node_operand(node->last);
  return node;
}

Node *origin_of(const Tree *tree, Node *node) {
  Node *name = under_casts(node);
  return local_value(tree, node_local(tree, name), clang_getNullCursor(), name).expression;
}

Node *follow_locals(Tree *tree, Node *expression) {
  for (Node *origin; (origin = origin_of(tree, expression));)
    expression = origin;
  return expression;
}

static Traced shifted(Traced traced, int64_t steps, int64_t stride) {
  int64_t *offset = &traced.operand.offset, bytes;
  if (*offset == UNKNOWN || steps == UNKNOWN || stride == UNKNOWN ||
      __builtin_mul_overflow(steps, stride, &bytes) || __builtin_add_overflow(*offset, bytes, offset) ||
      *offset < 0)
    *offset = UNKNOWN;
  return traced;
}

/* Memory of `count` times `element` bytes. */
static Traced sized(Traced traced, int64_t count, int64_t element) {
  if (count <= 0 || element <= 0 || __builtin_mul_overflow(count, element, &traced.operand.size))
    traced.operand.size = UNKNOWN;
  return traced;
}

static Traced object_named(Tree *tree, Node *name) {
  CXCursor declaration = clang_getCursorReferenced(name->cursor);
  const Local *local = node_local(tree, name);
  Traced traced = from(OLD_ORIGIN_UNKNOWN);
  if (type_is_reference(cursor_type(declaration))) {
    Value value = local_value(tree, local, clang_getNullCursor(), name);
    traced.parameter = unchanged_parameter(tree, name);
    traced.is_reference = true;
    return value.expression ? object_of(tree, value.expression) : traced;
  }
  Variable *variable =
      cursor_is_variable(declaration) ? extract_variable(tree->collector, declaration) : NULL;
  if (variable || local)
    traced = named(tree, variable ? OLD_ORIGIN_VARIABLE : OLD_ORIGIN_LOCAL, name, declaration);
  traced.operand.variable = variable;
  return traced;
}

static Traced member_of(Tree *tree, Node *member) {
  CXCursor field = clang_getCursorReferenced(member->cursor);
  if (field.kind != CXCursor_FieldDecl)
    return object_named(tree, member);
  Node *base = member->last;
  if (type_is_reference(cursor_type(field)))
    return from(OLD_ORIGIN_UNKNOWN);
  bool is_arrow = !base || cursor_type(base->cursor).kind == CXType_Pointer;
  Traced traced = !base ? from(OLD_ORIGIN_UNKNOWN) : is_arrow ? target_of(tree, base) : object_of(tree, base);
  if (traced.operand.origin == OLD_ORIGIN_UNKNOWN && traced.parameter == NO_PARAMETER) {
    traced = named(tree, OLD_ORIGIN_MEMBER, member, field);
    traced.operand.holder =
        extract_type(tree->collector, clang_getCursorType(clang_getCursorSemanticParent(field)));
    traced.operand.size = UNKNOWN; /* a copy may go on into the members after it */
    return traced;
  }
  /* A conversion to a base class moves the address by an amount that libclang does not give. */
  bool is_inherited = base && base->cursor.kind == CXCursor_UnexposedExpr && base->first && !is_arrow &&
                      !clang_equalTypes(clang_getUnqualifiedType(cursor_type(base->cursor)),
                                        clang_getUnqualifiedType(cursor_type(base->first->cursor)));
  long long bits = clang_Cursor_getOffsetOfField(field);
  return shifted(traced, bits < 0 || is_inherited ? UNKNOWN : bits / 8, 1);
}

/* The length that a local vector was made with, if nothing can change it. */
static int64_t fixed_length(Tree *tree, const Local *vector) {
  if (!vector || !vector->node || !vector->node->last)
    return UNKNOWN;
  Node *made = node_operand(vector->node->last);
  CXCursor constructor = clang_getCursorReferenced(made->cursor);
  if (constructor.kind != CXCursor_Constructor ||
      clang_getCanonicalType(clang_getArgType(cursor_type(constructor), 0)).kind != CXType_ULong)
    return UNKNOWN;
  EACH (name, vector->references)
    if (!cursor_is_named(node_user(name)->cursor, "data size begin end at front back empty operator[]"))
      return UNKNOWN;
  return constant_count(tree, call_argument(made, 0));
}

static Traced vector_storage(Tree *tree, Node *vector) {
  Node *name = node_operand(vector);
  Traced traced = made_by(tree, OLD_ORIGIN_VECTOR, vector);
  traced.operand.name = cursor_name(tree->pass->arena, name->cursor);
  return sized(traced, fixed_length(tree, node_local(tree, name)),
               type_size(clang_Type_getTemplateArgumentAsType(cursor_type(name->cursor), 0)));
}

/* The workspace's classes may have an operator new or a deleter for memory that the device reaches. */
static bool owns_plain_memory(CXType unique_pointer) {
  CXType type =
      type_without_arrays(clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(unique_pointer, 0)));
  return type.kind != CXType_Record || !cursor_is_own(clang_getTypeDeclaration(type));
}

/* The storage of `container` in container.data(), container.get() or container[i]. */
static Traced storage_of(Tree *tree, Node *call) {
  Node *container = call_argument(call, ARGUMENT_THIS);
  if (!container || cursor_is_own(clang_getCursorReferenced(call->cursor)))
    return from(OLD_ORIGIN_UNKNOWN);
  const char *type = type_spelling(&tree->arena, clang_getUnqualifiedType(cursor_type(container->cursor)));
  if (starts_with(type, "std::array<"))
    return object_of(tree, container);
  /* A second argument is a deleter or an allocator, which may stand for pinned memory. */
  if (starts_with(type, "std::unique_ptr<") && !strchr(type, ',') &&
      owns_plain_memory(cursor_type(container->cursor)))
    return made_by(tree, OLD_ORIGIN_NEW, container);
  bool is_plain_vector =
      starts_with(type, "std::vector<") && (!strchr(type, ',') || strstr(type, "std::allocator<"));
  if (is_plain_vector)
    return vector_storage(tree, container);
  return string_equal(type, "std::basic_string<char>") ? made_by(tree, OLD_ORIGIN_VECTOR, container)
                                                       : from(OLD_ORIGIN_UNKNOWN);
}

static bool is_pointer_value(const Node *node) {
  enum CXCursorKind kind = node->cursor.kind;
  return cursor_type(node->cursor).kind == CXType_Pointer &&
         (kind == CXCursor_BinaryOperator || node_is_cast(node) ||
          node_is_unary(node, CXUnaryOperator_AddrOf) ||
          (kind == CXCursor_CallExpr && cursor_is_named(node->cursor, "addressof data c_str")));
}

static Traced object_of(Tree *tree, Node *node) {
  node = node_operand(node);
  if (is_pointer_value(node))
    return from(OLD_ORIGIN_TEMPORARY);
  if (node_is_unary(node, CXUnaryOperator_Deref))
    return target_of(tree, node->first);
  switch (node->cursor.kind) {
  case CXCursor_DeclRefExpr:
    return object_named(tree, node);
  case CXCursor_MemberRefExpr:
    return member_of(tree, node);
  case CXCursor_ArraySubscriptExpr: {
    Traced array = target_of(tree, node->first);
    array.operand.is_stepped |= is_loop_counter(tree, node->last) && !node->is_conditional &&
                                clang_getArraySize(cursor_type(node_operand(node->first)->cursor)) > 1;
    return shifted(array, constant_count(tree, node->last), type_size(cursor_type(node->cursor)));
  }
  case CXCursor_StringLiteral: {
    Traced traced = made_by(tree, OLD_ORIGIN_STRING, node);
    const char *quoted = cursor_name(&tree->arena, node->cursor);
    traced.operand.name =
        strlen(quoted) < 2 ? "" : arena_strndup(tree->pass->arena, quoted + 1, strlen(quoted) - 2);
    return traced;
  }
  case CXCursor_CallExpr:
    return cursor_is_named(node->cursor, "operator[] front") ? shifted(storage_of(tree, node), UNKNOWN, 1)
                                                             : from(OLD_ORIGIN_UNKNOWN);
  default:
    return from(OLD_ORIGIN_UNKNOWN);
  }
}

static Traced allocated_by(Tree *tree, Node *call) {
  Traced traced = made_by(tree, allocation_origin(clang_getCursorReferenced(call->cursor)), call);
  Node *symbol = cursor_is_named(call->cursor, "cudaGetSymbolAddress") ? call_argument(call, 1) : NULL;
  if (symbol)
    traced.operand.variable = object_of(tree, symbol).operand.variable;
  return traced;
}

static Traced target_of_value(Tree *tree, Value value) {
  return value.expression   ? target_of(tree, value.expression)
         : value.allocation ? allocated_by(tree, value.allocation)
                            : from(OLD_ORIGIN_UNKNOWN);
}

/* const char *const NAME = "gain"; */
static Traced target_of_constant(Tree *tree, CXCursor declaration) {
  if (declaration.kind != CXCursor_VarDecl || space_of(cursor_attributes(declaration)) != SPACE_HOST)
    return from(OLD_ORIGIN_UNKNOWN);
  Tree initializer;
  tree_build(&initializer, tree->collector, declaration);
  Node *value = initializer.root->last ? under_casts(initializer.root->last) : NULL;
  Traced traced = value && value->cursor.kind == CXCursor_StringLiteral ? object_of(&initializer, value)
                                                                        : from(OLD_ORIGIN_UNKNOWN);
  tree_release(&initializer);
  return traced;
}

static Traced target_of_name(Tree *tree, Node *name) {
  const Local *local = node_local(tree, name);
  if (!local && clang_isConstQualifiedType(cursor_type(name->cursor)))
    return target_of_constant(tree, clang_getCursorReferenced(name->cursor));
  if (!local || type_is_reference(cursor_type(local->declaration)))
    return from(OLD_ORIGIN_UNKNOWN);
  Traced traced = target_of_value(tree, local_value(tree, local, clang_getNullCursor(), name));
  if (local->declaration.kind == CXCursor_ParmDecl)
    traced.parameter = unchanged_parameter(tree, name);
  if (traced.operand.origin == OLD_ORIGIN_MALLOC || traced.operand.origin == OLD_ORIGIN_NEW)
    traced.operand.name = cursor_name(tree->pass->arena, local->declaration);
  return traced;
}

static Traced target_of_call(Tree *tree, Node *call) {
  Node *first = call_argument(call, 0);
  if (cursor_is_own(clang_getCursorReferenced(call->cursor)))
    return from(OLD_ORIGIN_UNKNOWN);
  if (first && cursor_is_named(call->cursor, "addressof"))
    return object_of(tree, first);
  if (cursor_is_named(call->cursor, "malloc calloc"))
    return sized(made_by(tree, OLD_ORIGIN_MALLOC, call), constant_count(tree, first),
                 cursor_is_named(call->cursor, "calloc") ? constant_count(tree, call_argument(call, 1)) : 1);
  if (cursor_is_named(call->cursor, "realloc aligned_alloc"))
    return made_by(tree, OLD_ORIGIN_MALLOC, call);
  return cursor_is_named(call->cursor, "data c_str get") ? storage_of(tree, call) : from(OLD_ORIGIN_UNKNOWN);
}

/* libclang does not say whether a `new` makes an array, but the text before its first operand does. */
static Node *array_length(Tree *tree, const Node *made) {
  Span length = made->first ? node_span(tree, made->first) : (Span){0};
  Bytes text = pass_text(tree->pass, length.path);
  return length.begin && length.begin < text.length && text.bytes[length.begin - 1] == '[' ? made->first
                                                                                           : NULL;
}

/* A class's own operator new, or a placement, may give memory that the device reaches. */
static Traced target_of_new(Tree *tree, const Node *made) {
  CXType type = type_target(cursor_type(made->cursor));
  bool is_placed = false;
  EACH_CHILD (child, made)
    is_placed |= cursor_type(child->cursor).kind == CXType_Pointer;
  return is_placed || (type.kind == CXType_Record && class_has_method(type, "operator new"))
             ? from(OLD_ORIGIN_UNKNOWN)
             : sized(made_by(tree, OLD_ORIGIN_NEW, made), constant_count(tree, array_length(tree, made)),
                     type_size(type));
}

static Traced target_of(Tree *tree, Node *node) {
  node = under_casts(node);
  CXType type = cursor_type(node->cursor);
  /* A parameter that is declared as an array is a pointer. */
  bool is_parameter = node->cursor.kind == CXCursor_DeclRefExpr &&
                      type_is_array(cursor_type(clang_getCursorReferenced(node->cursor))) &&
                      clang_getCursorReferenced(node->cursor).kind == CXCursor_ParmDecl;
  if (type_is_array(type) && !is_parameter && node->cursor.kind != CXCursor_BinaryOperator)
    return object_of(tree, node);
  if (node_is_unary(node, CXUnaryOperator_AddrOf))
    return object_of(tree, node->first);
  switch (node->cursor.kind) {
  case CXCursor_DeclRefExpr:
    return target_of_name(tree, node);
  case CXCursor_CallExpr:
    return target_of_call(tree, node);
  case CXCursor_CXXNewExpr:
    return target_of_new(tree, node);
  case CXCursor_BinaryOperator:
    if (clang_getCursorBinaryOperatorKind(node->cursor) != CXBinaryOperator_Add)
      return from(OLD_ORIGIN_UNKNOWN);
    return shifted(target_of(tree, node->first), constant_count(tree, node->last),
                   type_size(type_target(type)));
  default:
    return from(OLD_ORIGIN_UNKNOWN);
  }
}

static Type *pointee_type(Tree *tree, Node *pointer) {
  for (; pointer; pointer = node_is_cast(pointer)              ? pointer->last
                            : node_operand(pointer) != pointer ? pointer->first
                                                               : NULL) {
    CXType target = type_target(cursor_type(pointer->cursor));
    CXType written = clang_getPointeeType(clang_getCursorType(pointer->cursor));
    if (target.kind != CXType_Void)
      return target.kind == CXType_Invalid
                 ? NULL
                 : extract_type(tree->collector, written.kind == CXType_Invalid ? target : written);
  }
  return NULL;
}

static Traced placed(Tree *tree, Traced traced, Node *argument) {
  Node *core = under_casts(argument);
  traced.operand.span = node_span(tree, argument);
  traced.operand.core =
      node_span(tree, node_is_unary(core, CXUnaryOperator_AddrOf) ? node_operand(core->first) : core);
  return traced;
}

Traced trace_object(Tree *tree, Node *argument) {
  return placed(tree, object_of(tree, argument), argument);
}

Traced trace_pointer(Tree *tree, Node *argument) {
  Traced traced = placed(tree, target_of(tree, argument), argument);
  traced.operand.type = pointee_type(tree, argument);
  return traced;
}

TransferOperand trace_value(Tree *tree, Value pointer) {
  return target_of_value(tree, pointer).operand;
}

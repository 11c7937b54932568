#include "analysis/extract/declarations/types.h"

static TypeKind kind_of(CXType type) {
  if (type.kind == CXType_Enum || (type.kind >= CXType_Bool && type.kind <= CXType_Int128))
    return TYPE_INTEGER;
  if (type_is_array(type))
    return TYPE_ARRAY;
  if (type.kind == CXType_Pointer || type_is_reference(type))
    return TYPE_POINTER;
  switch (type.kind) {
  case CXType_Float:
  case CXType_Double:
    return TYPE_FLOAT;
  case CXType_LongDouble:
    return TYPE_LONG_DOUBLE;
  case CXType_MemberPointer:
    return TYPE_MEMBER_POINTER;
  case CXType_Record:
    return clang_getTypeDeclaration(type).kind == CXCursor_UnionDecl ? TYPE_UNION : TYPE_STRUCT;
  default:
    return TYPE_OTHER;
  }
}

static int64_t or_unknown(long long value) {
  return value < 0 ? UNKNOWN : value;
}

typedef struct {
  Collector *collector;
  Type *type;
  CXCursor declaration;
} Holder;

static Span own_name(Pass *pass, CXCursor cursor, const char *name) {
  return cursor_is_own(cursor) ? locate_name(&pass->locator, cursor, name) : (Span){0};
}

static enum CXVisitorResult add_field(CXCursor field, CXClientData data) {
  Holder *holder = data;
  Collector *collector = holder->collector;
  Pass *pass = collector->pass;
  CXType type = clang_getCursorType(field);
  bool is_anonymous = clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type));
  Member member = {.name = is_anonymous ? "" : cursor_name(pass->arena, field),
                   .type_name = type_spelling(pass->arena, type),
                   .type = extract_type(collector, type),
                   .bit_offset = or_unknown(clang_Cursor_getOffsetOfField(field)),
                   .bit_width =
                       clang_Cursor_isBitField(field) ? (uint32_t)clang_getFieldDeclBitWidth(field) : 0};
  member.span = own_name(pass, field, member.name);
  member.asked_alignment = member.span.path ? (uint32_t)cursor_attributes(field).alignment : 0;
  if (member.bit_width || !clang_Cursor_isBitField(field))
    PUSH(pass->arena, holder->type->members, member);
  return CXVisit_Continue;
}

static int64_t base_offset(const Holder *holder, CXCursor base) {
#ifdef HAS_BASE_QUERIES
  return or_unknown(clang_getOffsetOfBase(holder->declaration, base));
#else
  /* Only a first base's place is sure, and only if no vtable pointer comes before it. */
  bool is_first =
      !holder->type->members.count && !holder->type->has_virtual_functions && !clang_isVirtualBase(base);
  return is_first ? 0 : UNKNOWN;
#endif
}

static enum CXVisitorResult add_base(CXCursor base, CXClientData data) {
  Holder *holder = data;
  Collector *collector = holder->collector;
  Pass *pass = collector->pass;
  CXType type = clang_getCursorType(base);
  Member member = {.name = "",
                   .type_name = type_spelling(pass->arena, type),
                   .type = extract_type(collector, type),
                   .bit_offset = base_offset(holder, base),
                   .is_base = true,
                   .is_virtual_base = clang_isVirtualBase(base)};
  if (holder->type->span.path)
    member.span = locate_extent(&pass->locator, base);
  holder->type->has_virtual_functions |= member.type->has_virtual_functions;
  PUSH(pass->arena, holder->type->members, member);
  return CXVisit_Continue;
}

static enum CXVisitorResult note_virtual(CXCursor method, CXClientData type) {
  ((Type *)type)->has_virtual_functions |= clang_CXXMethod_isVirtual(method);
  return CXVisit_Continue;
}

#ifndef HAS_BASE_QUERIES
static enum CXChildVisitResult visit_method(CXCursor child, CXCursor parent, CXClientData type) {
  note_virtual(child, type);
  return CXChildVisit_Continue;
}

static enum CXChildVisitResult visit_base(CXCursor child, CXCursor parent, CXClientData holder) {
  if (child.kind == CXCursor_CXXBaseSpecifier)
    add_base(child, holder);
  return CXChildVisit_Continue;
}
#endif

static void describe_record(Collector *collector, CXType record, Type *type) {
  Pass *pass = collector->pass;
  Holder holder = {collector, type, clang_getCursorDefinition(clang_getTypeDeclaration(record))};
  if (clang_Cursor_isNull(holder.declaration))
    return;
  if (cursor_is_own(holder.declaration)) {
    type->extent = locate_extent(&pass->locator, holder.declaration);
    /* "(" asks for the word that stands there: an unnamed struct has only its keyword. */
    type->span = locate_name(&pass->locator, holder.declaration, "(");
  }
  if (clang_isInvalidDeclaration(holder.declaration)) {
    type->size = type->alignment = UNKNOWN;
    return;
  }
#ifdef HAS_BASE_QUERIES
  clang_visitCXXMethods(record, note_virtual, type);
  clang_visitCXXBaseClasses(record, add_base, &holder);
#else
  clang_visitChildren(cursor_pattern(holder.declaration), visit_method, type);
  clang_visitChildren(holder.declaration, visit_base, &holder);
#endif
  clang_Type_visitFields(record, add_field, &holder);
  EACH (member, type->members)
    if (type_innermost(member.type)->size == UNKNOWN)
      type->size = type->alignment = UNKNOWN;
}

/* clang takes a typedef of an unknown type for `int`, and marks only the typedef. */
static bool rests_on_invalid_typedef(CXType type) {
  for (;;) {
    if (type.kind == CXType_Elaborated)
      type = clang_Type_getNamedType(type);
    else if (type_is_array(type))
      type = clang_getArrayElementType(type);
    else if (type.kind != CXType_Typedef || clang_isInvalidDeclaration(clang_getTypeDeclaration(type)))
      return type.kind == CXType_Typedef;
    else
      type = clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type));
  }
}

/* What points to it stays valid. It leaves the list, to come again after its members. */
static Type *complete_kept(Facts *facts, Type *kept, const Type *whole) {
  facts->types.count--;
  for (uint32_t i = kept->index; i < facts->types.count; i++)
    (facts->types.items[i] = facts->types.items[i + 1])->index = i;
  *kept = *whole;
  return kept;
}

static bool is_kept_whole(const Collector *collector, const Type *type) {
  const Type *kept = map_get(&collector->merged->kept_types, kept_type_key(type));
  return kept && kept->size != UNKNOWN && kept->size == type->size;
}

Type *extract_type(Collector *collector, CXType written) {
  Pass *pass = collector->pass;
  if (pass->facts->problems.count && rests_on_invalid_typedef(written))
    written = (CXType){.kind = CXType_Invalid};
  CXType canonical = clang_getCanonicalType(written);
  if (canonical.kind != CXType_Invalid)
    canonical = clang_getUnqualifiedType(canonical);
  uint64_t key = POINTER_KEY(canonical.data[0]);
  Type *type = map_get(&collector->types, key);
  if (type)
    return type;
  type = NEW(pass->arena, Type);
  *type =
      (Type){.sides = pass->sides, .kind = kind_of(canonical), .name = type_spelling(pass->arena, canonical)};
  type->id = hash_string(type->name);
  type->size = type_is_reference(canonical) ? (int64_t)sizeof(void *) : type_size(canonical);
  type->alignment = type_is_reference(canonical) ? type->size : type_alignment(canonical);
  if (type->kind == TYPE_ARRAY) {
    type->element = extract_type(collector, clang_getArrayElementType(canonical));
    type->count = or_unknown(clang_getArraySize(canonical));
    type->id = hash_combine(type->element->id, (uint64_t)type->count);
  } else if (canonical.kind == CXType_Record) {
    type->id = cursor_id(clang_getTypeDeclaration(canonical));
    /* To list a precompiled class's members, clang has to load them. */
    if (!is_kept_whole(collector, type))
      describe_record(collector, canonical, type);
  }
  Type *kept = map_get(&collector->merged->kept_types, kept_type_key(type));
  if (kept && kept->size == type->size) {
    type = kept;
  } else {
    if (kept && kept->size == UNKNOWN && type->kind != TYPE_ARRAY)
      type = complete_kept(pass->facts, kept, type);
    type->index = pass->facts->types.count;
    PUSH(pass->arena, pass->facts->types, type);
  }
  map_put(&pass->scratch, &collector->types, key, type);
  return type;
}

static void mark_filled(Type *type) {
  if (type->is_filled_in_order)
    return;
  type->is_filled_in_order = true;
  if (type->element)
    mark_filled(type->element);
  EACH (member, type->members)
    mark_filled(member.type);
}

static enum CXChildVisitResult find_nonzero(CXCursor value, CXCursor list, CXClientData found) {
  int64_t number;
  *(bool *)found = value.kind != CXCursor_IntegerLiteral || !cursor_integer(value, &number) || number != 0;
  return *(bool *)found ? CXChildVisit_Break : CXChildVisit_Continue;
}

void extract_ordered_fill(Collector *collector, CXCursor list_or_binding) {
  CXType type = clang_getNonReferenceType(cursor_type(list_or_binding));
  type = type_without_arrays(type);
  bool has_values = false;
  if (type.kind == CXType_Record)
    clang_visitChildren(list_or_binding, find_nonzero, &has_values);
  if (has_values)
    mark_filled(extract_type(collector, type));
}

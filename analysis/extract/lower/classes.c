#include "analysis/extract/lower/classes.h"
#include "analysis/extract/lower/syntax.h"
#include "base/strings.h"
#include <string.h>

bool is_same_type(CXType a, CXType b) {
  return a.kind == b.kind && (a.kind == CXType_Invalid ||
                              clang_equalTypes(clang_getUnqualifiedType(a), clang_getUnqualifiedType(b)));
}

char *library_name(Arena *arena, CXCursor declaration) {
  char *name = cursor_name(arena, declaration);
  if (declaration.kind == CXCursor_ConversionFunction)
    name = scalar_of_type(clang_getCanonicalType(clang_getCursorResultType(declaration))) == SCALAR_BOOL
               ? "operator bool"
               : "operator T";
  else if (!starts_with(name, "operator"))
    name[strcspn(name, "<")] = '\0';
  /* Cooperative groups keep their version in a namespace that is not inline. */
  char *scope = cursor_scope(arena, declaration), *version = strstr(scope, "::__v1");
  if (version)
    memmove(version, version + strlen("::__v1"), strlen(version + strlen("::__v1")) + 1);
  return *scope ? arena_printf(arena, "%s::%s", scope, name) : name;
}

SpecialRole role_of(CXCursor method) {
  if (method.kind == CXCursor_Destructor)
    return ROLE_DESTROY;
  if (method.kind == CXCursor_Constructor)
    return clang_CXXConstructor_isDefaultConstructor(method) ? ROLE_CONSTRUCT
           : clang_CXXConstructor_isCopyConstructor(method)  ? ROLE_COPY
           : clang_CXXConstructor_isMoveConstructor(method)  ? ROLE_MOVE
                                                             : ROLE_NONE;
  if (method.kind != CXCursor_CXXMethod)
    return ROLE_NONE;
  return clang_CXXMethod_isCopyAssignmentOperator(method)   ? ROLE_ASSIGN
         : clang_CXXMethod_isMoveAssignmentOperator(method) ? ROLE_MOVE_ASSIGN
                                                            : ROLE_NONE;
}

typedef struct {
  Classes *classes;
  Class *class;
} Survey;

static enum CXChildVisitResult read_member(CXCursor member, CXCursor parent, CXClientData data) {
  Survey *survey = data;
  Class *class = survey->class;
  SpecialRole role = role_of(member);
  if (role != ROLE_NONE) {
    class->declared |= (uint8_t)(1 << role);
    if (!clang_CXXMethod_isDefaulted(member) && !clang_CXXMethod_isDeleted(member))
      class->written |= (uint8_t)(1 << role);
  }
  if (cursor_is_function(member) && clang_CXXMethod_isVirtual(member)) {
    class->is_polymorphic = true;
    if (!class->is_library && role != ROLE_DESTROY)
      strings_add(survey->classes->arena, &class->virtual_names, cursor_name(survey->classes->arena, member));
  }
  class->has_own_new |= member.kind == CXCursor_CXXMethod && !class->is_library &&
                        cursor_name_starts_with(member, "operator new");
#ifndef HAS_BASE_QUERIES
  /* An instance shows no bases of its own, and its pattern's may depend on the arguments. */
  class->is_opaque |=
      member.kind == CXCursor_CXXBaseSpecifier && !clang_equalCursors(parent, class->declaration);
#endif
  return CXChildVisit_Continue;
}

/* To list a precompiled class's members, clang loads them all: a thousand for PyTorch's Tensor. */
static void read_members(Survey *survey, CXCursor holder) {
  Pass *pass = survey->classes->pass;
  Class *class = survey->class;
  const Precompiled *precompiled = class->is_library ? pass->trust.precompiled : NULL;
  Path path = precompiled ? locate_point(&pass->locator, clang_getCursorLocation(holder)).path : NULL;
  HeaderNotes *notes = path && map_get(&precompiled->file_at, POINTER_KEY(path)) ? precompiled->notes : NULL;
  Hash key = notes ? hash_combine(cursor_id(holder), clang_equalCursors(holder, class->declaration)) : 0;
  const Class *noted = notes ? map_get(&notes->by_id, key) : NULL;
  if (noted) {
    class->declared = noted->declared;
    class->written = noted->written;
    class->is_polymorphic = noted->is_polymorphic;
    class->is_opaque = noted->is_opaque;
    return;
  }
  clang_visitChildren(holder, read_member, survey);
  if (notes)
    map_put(&notes->arena, &notes->by_id, key, memcpy(NEW(&notes->arena, Class), class, sizeof *class));
}

static enum CXVisitorResult add_base(CXCursor specifier, CXClientData data) {
  Survey *survey = data;
  Class *class = survey->class;
  const Class *base = class_of(survey->classes, cursor_type(specifier));
#ifdef HAS_BASE_QUERIES
  long long bits = clang_getOffsetOfBase(class->declaration, specifier);
#else
  long long bits = !class->parts.count && class->is_polymorphic <= base->is_polymorphic ? 0 : UNKNOWN;
#endif
  bool is_placed = bits >= 0 && !clang_isVirtualBase(specifier);
  class->is_opaque |= !is_placed;
  class->is_polymorphic |= base->is_polymorphic;
  class->has_own_new |= base->has_own_new;
  PUSH(survey->classes->arena, class->parts,
       (Part){clang_getNullCursor(), base->type, is_placed ? bits / 8 : UNKNOWN, false});
  return CXVisit_Continue;
}

#ifndef HAS_BASE_QUERIES
static enum CXChildVisitResult visit_base(CXCursor child, CXCursor parent, CXClientData survey) {
  if (child.kind == CXCursor_CXXBaseSpecifier)
    add_base(child, survey);
  return CXChildVisit_Continue;
}
#endif

static enum CXVisitorResult add_field(CXCursor field, CXClientData data) {
  Survey *survey = data;
  Arena *arena = survey->classes->arena;
  long long bits = clang_Cursor_isBitField(field) ? UNKNOWN : clang_Cursor_getOffsetOfField(field);
  /* An instance's field gets its initializer only once that is used. */
  bool has_initializer = !survey->class->is_library && syntax_initializer(syntax_of(arena, field));
  PUSH(arena, survey->class->parts,
       (Part){field, cursor_type(field), bits < 0 ? UNKNOWN : bits / 8, has_initializer});
  return CXVisit_Continue;
}

const Class *class_of(Classes *classes, CXType record) {
  record = record.kind == CXType_Invalid ? record : clang_getUnqualifiedType(record);
  Class *class = map_get(&classes->known, POINTER_KEY(record.data[0]));
  if (class)
    return class;
  CXCursor declaration = clang_getTypeDeclaration(record),
           definition = clang_getCursorDefinition(declaration);
  map_put(classes->arena, &classes->known, POINTER_KEY(record.data[0]), class = NEW(classes->arena, Class));
  *class = (Class){.type = record,
                   .declaration = definition,
                   .id = cursor_id(declaration),
                   .family = library_name(classes->arena, declaration),
                   .is_library = !cursor_is_own(declaration),
                   .is_opaque = record.kind != CXType_Record || clang_Cursor_isNull(definition) ||
                                clang_isInvalidDeclaration(definition)};
  if (class->is_opaque)
    return class;
  Survey survey = {classes, class};
  /* An explicit specialisation has members of its own, and an instance shows none. */
  CXCursor pattern = cursor_pattern(definition);
  bool is_instance =
      clang_equalLocations(clang_getCursorLocation(definition), clang_getCursorLocation(pattern)) ||
      !syntax_children(syntax_of(classes->arena, definition)).count;
  read_members(&survey, is_instance ? clang_getCursorDefinition(pattern) : definition);
  /* A library's class that cleans up after itself is modelled whole, or not at all. */
  class->is_opaque |= class->is_library && class->written & 1 << ROLE_DESTROY;
  if (class->is_opaque)
    return class;
#ifdef HAS_BASE_QUERIES
  clang_visitCXXBaseClasses(record, add_base, &survey);
#else
  clang_visitChildren(definition, visit_base, &survey);
#endif
  clang_Type_visitFields(record, add_field, &survey);
  return class;
}

SpecialRole role_in(const Class *class, SpecialRole wanted) {
  bool is_move = wanted == ROLE_MOVE || wanted == ROLE_MOVE_ASSIGN;
  bool is_suppressed = class->declared & ~(1 << ROLE_CONSTRUCT) && !(class->declared & 1 << wanted);
  return is_move && is_suppressed ? (SpecialRole)(wanted - 1) : wanted;
}

bool is_trivial(Classes *classes, CXType type, SpecialRole role) {
  type = type_without_arrays(type);
  if (type.kind != CXType_Record || clang_isPODType(type))
    return true;
  const Class *class = class_of(classes, type);
  role = role_in(class, role);
  if (class->is_opaque || class->written & 1 << role || (class->is_polymorphic && role != ROLE_ASSIGN))
    return false;
  EACH (part, class->parts)
    if ((role == ROLE_CONSTRUCT && part.has_initializer) || !is_trivial(classes, part.type, role))
      return false;
  return role != ROLE_CONSTRUCT || !class->is_library;
}

Id special_id(const Class *class, SpecialRole role) {
  return hash_combine(class->id, role);
}

Id signature_id(CXCursor method) {
  if (method.kind == CXCursor_Destructor)
    return ROLE_DESTROY;
  Arena scratch = {0};
  CXType type = cursor_type(method);
  Id id = hash_combine(hash_string(cursor_name(&scratch, method)), clang_CXXMethod_isConst(method));
  for (int i = 0; i < clang_getNumArgTypes(type); i++)
    id = hash_combine(id, hash_string(type_spelling(&scratch, clang_getArgType(type, (unsigned)i))));
  arena_release(&scratch);
  return id;
}

int64_t base_offset_in(Classes *classes, CXType derived, CXType base) {
  if (is_same_type(derived, base))
    return 0;
  if (derived.kind != CXType_Record || base.kind != CXType_Record)
    return UNKNOWN;
  const Class *class = class_of(classes, derived);
  /* The models of a library's classes start at the object, whichever base a method is in. */
  if (class->is_library)
    return class_of(classes, base)->is_library ? 0 : UNKNOWN;
  EACH (part, class->parts) {
    int64_t inner = clang_Cursor_isNull(part.field) && part.offset != UNKNOWN
                        ? base_offset_in(classes, part.type, base)
                        : UNKNOWN;
    if (inner != UNKNOWN)
      return part.offset + inner;
  }
  return UNKNOWN;
}

CXType field_holder(CXCursor field) {
  CXCursor holder = clang_getCursorSemanticParent(field);
  while (clang_Cursor_isAnonymousRecordDecl(holder) &&
         cursor_is_record(clang_getCursorSemanticParent(holder)))
    holder = clang_getCursorSemanticParent(holder);
  return cursor_type(holder);
}

int64_t field_offset(Classes *classes, CXCursor field) {
  int64_t *offset = map_get(&classes->offsets, POINTER_KEY(field.data[0]));
  if (!offset) {
    map_put(classes->arena, &classes->offsets, POINTER_KEY(field.data[0]),
            offset = NEW(classes->arena, int64_t));
    long long bits = clang_Cursor_isAnonymousRecordDecl(clang_getCursorSemanticParent(field))
                         ? clang_Type_getOffsetOf(field_holder(field), cursor_name(classes->arena, field))
                         : clang_Cursor_getOffsetOfField(field);
    *offset = bits < 0 ? UNKNOWN : bits / 8;
  }
  return *offset;
}

/* What lowering needs to know of a class: where its parts lie, and who constructs, copies and destroys it. */
#pragma once
#include "analysis/extract/parse/pass.h"

typedef enum {
  ROLE_CONSTRUCT,
  ROLE_COPY,
  ROLE_MOVE,
  ROLE_ASSIGN,
  ROLE_MOVE_ASSIGN,
  ROLE_DESTROY,
  ROLE_NONE
} SpecialRole;

typedef struct {
  CXCursor field; /* null for a base */
  CXType type;
  int64_t offset; /* or UNKNOWN, as for a bit-field */
  bool has_initializer;
} Part;

typedef struct {
  CXType type;
  CXCursor declaration;
  Id id;
  const char *family; /* its name, with its scopes and no template arguments */
  LIST(Part) parts;   /* the bases first */
  Strings virtual_names;
  uint8_t declared, written; /* a bit for each role: it is declared, and it is not defaulted either */
  bool is_library, is_polymorphic, has_own_new;
  bool is_opaque; /* not all of its parts are known */
} Class;

typedef struct {
  Pass *pass;
  Arena *arena;
  Map known, offsets;
} Classes;

const Class *class_of(Classes *classes, CXType record);
SpecialRole role_of(CXCursor method);
SpecialRole role_in(const Class *class,
                    SpecialRole wanted); /* a move becomes a copy where the language says so */
bool is_trivial(Classes *classes, CXType type, SpecialRole role);
Id special_id(const Class *class, SpecialRole role);
Id signature_id(CXCursor method); /* equal for a virtual method and its overriders */

/* These two are UNKNOWN where libclang does not tell. */
int64_t base_offset_in(Classes *classes, CXType derived, CXType base);
int64_t field_offset(Classes *classes, CXCursor field); /* in field_holder's type */
CXType field_holder(CXCursor field);   /* the nearest class around it that is not anonymous */
bool is_same_type(CXType a, CXType b); /* but for qualifiers */

char *library_name(Arena *arena, CXCursor declaration); /* as "std::vector::resize" */

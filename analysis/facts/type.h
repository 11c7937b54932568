/* A type's layout as one pass sees it. Typedefs are resolved and qualifiers dropped.
 * Elements and members come before their holder in Facts.types, so walking them always ends. */
#pragma once
#include "analysis/facts/common.h"

typedef enum {
  TYPE_OTHER,
  TYPE_INTEGER, /* bool and enums too */
  TYPE_FLOAT,
  TYPE_LONG_DOUBLE,
  TYPE_POINTER, /* references too */
  TYPE_MEMBER_POINTER,
  TYPE_ARRAY,
  TYPE_STRUCT,
  TYPE_UNION,
} TypeKind;

typedef struct {
  const char *name;      /* "" for a base or an anonymous member */
  const char *type_name; /* as written */
  Type *type;            /* never NULL */
  Span span;
  int64_t bit_offset;       /* or UNKNOWN */
  uint32_t bit_width;       /* 0 unless it is a bit-field */
  uint32_t asked_alignment; /* by its own __align__, else 0 */
  bool is_base, is_virtual_base;
} Member;

struct Type {
  uint32_t index;
  Id id;
  Sides sides; /* where both passes ran, each has its own record with the same id */
  TypeKind kind;
  const char *name;
  int64_t size, alignment; /* bytes, or UNKNOWN */
  Type *element;           /* of an array; never NULL there */
  int64_t count;           /* of an array, or UNKNOWN */
  LIST(Member) members;
  Span span, extent; /* a struct's or union's name and whole definition; nowhere for a library's type */
  bool has_virtual_functions;
  bool is_filled_in_order; /* a braced list or a structured binding relies on the order of its members */
};

const Type *type_innermost(const Type *type); /* what an array of any rank is made of, else the type */
bool type_is_number(const Type *type);        /* an integer, a float or a double */
bool type_holds(const Type *type,
                Id wanted); /* is that type, or has it as an element or a member at any depth */
void codec_type(Codec *codec, const Facts *facts, Type *type);

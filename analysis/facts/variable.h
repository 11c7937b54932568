/* A variable of the workspace that outlives a call, or any declaration that names a memory space. */
#pragma once
#include "analysis/facts/common.h"

typedef enum { SPACE_HOST, SPACE_CONSTANT, SPACE_DEVICE, SPACE_MANAGED, SPACE_SHARED } MemorySpace;

typedef enum {
  PLACED_IN_NAMESPACE,
  PLACED_AS_STATIC_MEMBER,
  PLACED_AS_STATIC_LOCAL, /* a __shared__ local too */
  PLACED_AS_MEMBER,
  PLACED_AS_PARAMETER,
  PLACED_AS_LOCAL,
} Placement;

typedef enum {
  INITIALIZED_STATICALLY,
  INITIALIZED_BY_VARIABLE, /* one whose value is not a constant */
  INITIALIZED_BY_CALL,
  INITIALIZED_BY_CONSTRUCTOR, /* one that is not constexpr; it may be empty */
} Initialization;

struct Variable {
  uint32_t index;
  Id id;
  const char *name, *qualified_name;
  const char *type_name; /* as written */
  MemorySpace space;
  Sides space_sides; /* the passes in which it has that space; in the other it is a host variable */
  Placement placement;
  Function *owner;           /* the function that declares it, or NULL */
  Type *type, *host_type;    /* as the device and the host see it; never NULL */
  int64_t alignment;         /* with its own __align__; or UNKNOWN */
  Declarations declarations; /* in this unit */
  bool is_external, is_extern_c, is_inline, is_template;
  bool is_const, is_constexpr, is_used;
  Initialization initialization;
  Span cause; /* unless it is initialized statically, the first thing that has to run */
  const char *cause_name;
  bool has_initializer; /* a written one, or a constructor that sets values */
  bool is_invalid;      /* clang rejected it, so its uses are lost and its type may be wrong */
};

bool variable_is_symbol(
    const Variable *variable);                /* __constant__, __device__ or __managed__, and well placed */
const char *space_keyword(MemorySpace space); /* as "__constant__"; "" for the host */
void codec_variable(Codec *codec, const Facts *facts, Variable *variable);

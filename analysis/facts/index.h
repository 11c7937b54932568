/* The names in one file: what each stands for, and what is done with it. For navigation, hovers and
 * completion. A unit holds it encoded, and it is decoded only when an editor asks. */
#pragma once
#include "analysis/facts/variable.h"

typedef enum {
  ENTITY_VARIABLE,
  ENTITY_LOCAL,
  ENTITY_PARAMETER,
  ENTITY_FIELD,
  ENTITY_FUNCTION,
  ENTITY_METHOD,
  ENTITY_CONSTRUCTOR, /* destructors too */
  ENTITY_KERNEL,
  ENTITY_STRUCT, /* classes and unions too */
  ENTITY_ENUM,
  ENTITY_ENUMERATOR,
  ENTITY_TYPEDEF,
  ENTITY_TEMPLATE_PARAMETER,
  ENTITY_NAMESPACE,
  ENTITY_MACRO,
  ENTITY_FILE,    /* what an #include names */
  ENTITY_KEYWORD, /* a completion, or `sizeof` and its kin */
} EntityKind;

/* A template and its instances are one entity. */
typedef struct {
  Id id;
  EntityKind kind;
  const char *name;
  const char *scope;  /* as "sim::Grid"; "" for a global or a local */
  const char *detail; /* a variable's type, a typedef's target, or a function's whole signature */
  Span declaration;   /* the name, in the first declaration */
  Id type;            /* the Type of a struct or of a typedef's target; else 0 */
  /* These four may be NULL. */
  const char *value;               /* of a constant */
  const char *resolved_type;       /* of a variable or a typedef, where other names hide it */
  const char *template_parameters; /* as "class T, int N = 4" */
  const char *parameter_names;     /* of a function, each followed by a comma */
  Span type_declaration;           /* of the named type that it has, points to or returns */
  LIST(Id) parents;                /* a struct's bases, or the methods that a method overrides */
  MemorySpace space;
  Sides sides; /* those that a function names; 0 if none */
  bool is_library, is_virtual;
  bool is_const; /* of a function: it names no side, and runs on the device by being constexpr */
} Entity;
typedef LIST(Entity) Entities;

enum {
  ROLE_DECLARATION = 1 << 0,
  ROLE_DEFINITION = 1 << 1, /* comes with ROLE_DECLARATION */
  ROLE_WRITE = 1 << 2,
  ROLE_CALL = 1 << 3,
  ROLE_LAUNCH = 1 << 4,    /* comes with ROLE_CALL */
  ROLE_GENERATED = 1 << 5, /* a macro makes the name, so the place is the macro's use */
  ROLE_ALL = (1 << 6) - 1,
};
typedef uint8_t Roles;

typedef struct {
  uint32_t entity; /* its place in the index */
  uint32_t begin, end;
  uint32_t extent_begin, extent_end; /* of a declaration; else 0 */
  Roles roles;
  const char *instance; /* what a template or `sizeof` comes to here; else NULL */
} Occurrence;

typedef struct {
  Entities entities;
  LIST(Occurrence) occurrences; /* by place */
} FileIndex;

void codec_entities(Codec *codec, Entities *entities);
void codec_file_index(Codec *codec, FileIndex *index);
FileIndex file_index_decode(Arena *arena, Bytes encoded, Path root); /* empty if malformed */
bool file_index_may_hold(Bytes encoded, Id entity);                  /* much quicker than decoding */
bool entity_is_function(const Entity *entity);
bool entity_is_local(const Entity *entity);

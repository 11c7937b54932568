/* A function, or a global's initializer, as the interpreter runs it. analysis/code has the form of its body.
 */
#pragma once
#include "analysis/facts/common.h"

typedef enum {
  ROUTINE_FUNCTION,
  ROUTINE_MAIN,
  ROUTINE_KERNEL,
  ROUTINE_METHOD,
  ROUTINE_CONSTRUCTOR,
  ROUTINE_DESTRUCTOR,
  ROUTINE_LAMBDA,
  ROUTINE_IMPLICIT,    /* a constructor, an assignment or a destructor that the language gives a class */
  ROUTINE_INITIALIZER, /* it has the variable's id, and its body's first global is that variable */
} RoutineKind;

typedef struct {
  Id id;
  Id alias; /* of a virtual or a special member: its class and its role, for calls that name no function */
  Id owner; /* its class, or 0 */
  const char *name;
  RoutineKind kind;
  Sides sides;  /* the passes that lowered it so */
  Sides spaces; /* where it can run */
  bool is_external;
  uint32_t max_threads; /* from __launch_bounds__, else 0 */
  uint32_t body;        /* its place among the unit's bodies */
  Span anchor;          /* its name, which its places count from */
} Routine;

typedef struct {
  Hash hash;
  Bytes encoded;
} StoredBody;

typedef struct {
  LIST(Routine) routines;
  LIST(StoredBody) bodies; /* each once */
  Hash hash;               /* of all but the anchors; set when it is decoded */
} UnitCode;

void codec_routine(Codec *codec, Routine *routine); /* all but its anchor */
void codec_unit_code(Codec *codec, UnitCode *code);
Hash routine_hash(const Routine *routine, Hash body);

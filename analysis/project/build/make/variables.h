/* GNU make's variables and functions. */
#pragma once
#include "analysis/project/build/shell.h"

typedef struct MakeScope {
  Map variables;
  const struct MakeScope *outer;
} MakeScope;

typedef struct MakeState {
  BuildReader *reader;
  Arena *arena;
  const char *folder;
  MakeScope global, *scope;
  Provenance place;        /* the line that is being read */
  const Trail *trail;      /* grows with each variable that is expanded */
  Strings names, exported; /* of the global variables */
  bool exports_all;
  void (*evaluate)(struct MakeState *state, const char *text); /* for $(eval) */
} MakeState;

/* A weaker assignment leaves a stronger one's value alone. */
typedef enum {
  SET_BY_DEFAULT,
  SET_BY_ENVIRONMENT,
  SET_BY_FILE,
  SET_BY_COMMAND,
  SET_BY_OVERRIDE
} MakeStrength;

/* `sign` is one of = := ::= += ?= != */
void make_assign(MakeState *state, MakeScope *scope, const char *name, const char *sign, const char *value,
                 MakeStrength strength);
void make_bind(MakeState *state, MakeScope *scope, const char *name, const char *value); /* to plain text */
void make_undefine(MakeState *state, const char *name);
bool make_has_text(const MakeState *state, const char *name); /* as ifdef */
const char *make_value(MakeState *state, const char *name);
const char *make_expand(MakeState *state, const char *text);
Shell make_shell(MakeState *state);

/* The first of `signs` that lies outside every $(...) and (...), or else the end. */
const char *make_find(const char *text, const char *signs);

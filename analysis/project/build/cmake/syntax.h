/* The commands of a CMake file, as written. */
#pragma once
#include "analysis/project/provenance.h"
#include "base/path.h"

typedef enum { ARGUMENT_BARE, ARGUMENT_QUOTED, ARGUMENT_BRACKETED } ArgumentForm;

typedef struct {
  const char *text; /* without its quotes; an inner ( or ) is an argument of its own */
  ArgumentForm form;
} CmakeArgument;
typedef LIST(CmakeArgument) CmakeArguments;

typedef struct {
  const char *name; /* in lower case */
  CmakeArguments arguments;
  const char *text; /* the whole command */
  Provenance from;
} CmakeCommand;
typedef LIST(CmakeCommand) CmakeCommands;

CmakeCommands cmake_parse(Arena *arena, const char *text, Path file);

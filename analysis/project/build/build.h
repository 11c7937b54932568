/* What a build would do, as every reader of a build system gives it. Nothing is run to learn it. */
#pragma once
#include "analysis/project/unit.h"

typedef enum {
  STEP_COMPILE,
  STEP_DEVICE_LINK, /* nvcc -dlink: its output stands beside its inputs */
  STEP_GATHER,      /* a copy or a partial link: its output stands for all of its inputs */
  STEP_ARCHIVE,
  STEP_SHARED,
  STEP_EXECUTABLE,
} StepKind;

/* Paths are absolute. */
typedef struct {
  StepKind kind;
  Provenance from;
  const char *output;
  const char *target; /* the name that the build gives it, or NULL */
  bool has_gaps;      /* a part of it could not be worked out */
  bool is_optional;   /* the default goal leaves it out */

  /* Of a compile. */
  const char *source, *folder;
  Words command;

  /* Of the others. */
  Strings inputs;
  Strings libraries, library_folders; /* -l and -L */
  bool links_device;                  /* it links the relocatable device code among its inputs */
} Step;
typedef LIST(Step) Steps;

typedef struct {
  Steps steps;
  GeneratedFiles generated; /* the headers that configuring it would write */
  Paths files;              /* the build files that were read */
  Strings switches; /* NAME=VALUE: choices that the default leaves off, and that may build more; after the
                       survey, those that were taken */
  /* Text that was passed over on a guess may turn separate compilation on, or may link more. */
  bool doubts_rdc, doubts_links;
  bool is_cut_short; /* it loops, or is too large to read to its end */
} Build;

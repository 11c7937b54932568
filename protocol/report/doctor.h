/* What cudalens found to work with, and what it had to guess. */
#pragma once
#include "analysis/analysis.h"
#include "protocol/json.h"

typedef struct {
  const Analysis *analysis;
  const char *libclang;
  Path cache_folder; /* NULL if there is none */
} Checkup;

/* `subject` is the file or folder whose flags are asked for; NULL for all. */
const char *doctor_text(Arena *arena, Checkup checkup, Path subject);
cJSON *doctor_json(Arena *arena, Checkup checkup);

/* What nvcc made of one unit for one architecture, as plain data. */
#pragma once
#include "analysis/link/group.h"

typedef struct {
  uint32_t line; /* of the kernel's own text that it comes from, from 1; 0 if that is not known */
  const char *text;
} ListingRow;
typedef LIST(ListingRow) Listing;

typedef struct {
  const char *mangled_name;
  const char *name; /* as "smooth<float, 4>" */
  Path path;
  uint32_t line;
  uint32_t registers, barriers;
  uint32_t spill_stores, spill_loads, stack, shared, constant; /* bytes */
  Listing ptx, sass;
} KernelCost;

typedef struct {
  const char *failure; /* why there are no kernels; else NULL */
  LIST(KernelCost) kernels;
  uint32_t module_constant; /* the bytes of the __constant__ variables, which all its kernels share */
} Compiled;

typedef struct {
  const ParsedUnit *parsed;
  Architecture architecture;
  bool has_rdc;
  const Compiled *compiled; /* NULL if it has never been */
  bool is_outdated;         /* the text has changed since */
  bool is_pending;
} Measurement;
typedef LIST(Measurement) Measurements;

void codec_compiled(Codec *codec, Compiled *compiled);
const char *architecture_name(Arena *arena, Architecture architecture); /* as "sm_90a" */
/* Each once, as "grid.cu for sm_90: nvcc failed: …". */
Strings measurement_failures(Arena *arena, Path root, Measurements measurements);

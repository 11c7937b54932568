/* One workspace's kernel costs: what nvcc has said of each unit and architecture, kept in memory and in the
 * cache. */
#pragma once
#include "analysis/ide/costs/instances.h"
#include "server/engine/nvcc.h"
#include "server/engine/workspace.h"

#define NO_NVCC                                                                                              \
  "measuring kernels needs the CUDA Toolkit's nvcc, and none was found outside the workspace; put it on "    \
  "PATH, or give --cuda-path"

typedef struct Costs Costs;

typedef struct {
  Workspace *workspace;
  const char *cuda_path;       /* the command line's, or NULL */
  Architectures architectures; /* in place of each unit's own; borrowed */
  int most_at_once;
  bool keeps_listings;
  void (*on_measured)(void *owner); /* from the loop; may be NULL */
  void *owner;
} CostsOptions;

typedef struct {
  Path file;        /* that defines or declares the kernels; NULL for any */
  const char *name; /* likewise */
} CostsQuery;

Costs *costs_open(CostsOptions options);
void costs_close(Costs *costs); /* accepts NULL; run the loop afterwards */
bool costs_have_nvcc(Costs *costs);
/* Borrowed until the next turn of the loop. nvcc reads the disk, so a unit with unsaved text is not compiled.
 * Only so many run at once: ask again while any is pending. */
Measurements costs_measure(Arena *arena, Costs *costs, CostsQuery query);
/* Likewise, joined to the text. It is empty for NULL. */
KernelInstances costs_in_file(Arena *arena, Costs *costs, Path file);
uint32_t pending_count(Measurements measurements);

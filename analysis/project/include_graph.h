/* Who includes whom, read from the text with no preprocessing: enough to guess a build that no database
 * describes. */
#pragma once
#include "analysis/project/project.h"

typedef struct IncludeGraph IncludeGraph;

typedef struct {
  Paths files;          /* the workspace files that the unit may read, its own first */
  bool has_device_code; /* one of them launches or uses threadIdx, and never tests for the CUDA compiler */
  bool speaks_of_cuda;  /* one of them does, if only in a comment */
  bool needs_cxx17;     /* one of them includes Thrust, CUB or libcu++ */
} IncludedFiles;

IncludeGraph *include_graph_create(Project *project); /* in the project's arena; files are read on demand */

/* Follows the unit's includes. One that its folders do not resolve is looked up among the workspace's files,
 * nearest first, and the folder that finds it is added to the unit; failing that, among the installed
 * libraries. The generated headers that it reaches are added too. */
IncludedFiles include_graph_resolve(IncludeGraph *graph, Arena *arena, Unit *unit);

/* A header that the unit's own files include, and that is not one of them. */
typedef struct {
  const char *name;
  Path path;     /* NULL unless one of the unit's folders or the system's holds it, outside the toolkit */
  bool is_large; /* it brings in many files of its library */
  bool shares_symbols; /* it is small, and declares an extern __constant__ or __device__ variable */
} OuterHeader;
typedef LIST(OuterHeader) OuterHeaders;

/* In the order of the text. `text` may be NULL, or stand for the unit's file. See foreign_folders.h. */
OuterHeaders include_graph_outer(IncludeGraph *graph, Arena *arena, const Unit *unit, Paths foreign_folders,
                                 const Text *text);
bool is_toolkit_header(IncludeGraph *graph, const char *name);
bool is_included_source(IncludeGraph *graph, Path source); /* another file includes it, and it has no main */
bool source_has_main(IncludeGraph *graph, Path source);
bool has_cuda_specifiers(IncludeGraph *graph, Path file);

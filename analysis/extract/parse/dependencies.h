/* All on the disk whose change, coming or going would change what a pass read. See DependencyKind. */
#pragma once
#include "analysis/extract/parse/pass.h"

/* Lives in the pass's scratch. */
typedef struct {
  Pass *pass;
  Paths quote_folders, folders; /* the user's own, in the order of the search */
  Map noted, sought, listings, library_names;
} Dependencies;

Dependencies dependencies_start(Pass *pass);
void depend_on_system_header(Dependencies *dependencies, CXFile header);
void depend_on_inclusion(Dependencies *dependencies, CXCursor directive);
/* Adds what __has_include asked for, and the precompiled header, which it may distrust. */
void dependencies_finish(Dependencies *dependencies);

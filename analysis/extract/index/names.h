/* The index: each name in the workspace's files, with the entity that it stands for. */
#pragma once
#include "analysis/extract/parse/pass.h"

/* The files' indexes as they grow over both passes. A zeroed one is empty. */
typedef struct {
  Arena arena;
  Map files;
  const Facts *kept; /* if they go on from a preamble's */
  Path root;
} Indexes;

/* What one pass learns from its names. */
typedef struct {
  Pass *pass;
  Indexes *indexes;
  Map entities, macros;         /* a declaration, or the hash of a macro's name -> Entity */
  Map weighty_names;            /* the hashes of the workspace's names, but for scalar locals */
  Map expanded;                 /* the hashes of the names of the macros in use */
  Spans definitions;            /* of functions, from the name on */
  LIST(CXCursor) ordered_fills; /* braced lists and structured bindings */
  /* Private. */
  Map instances;                /* a declaration -> how it reads as a template's instance, or "" */
  LIST(CXCursor) overload_sets; /* that templates name */
  bool is_in_instance;
} Names;

void extract_names(Names *names);                      /* set `pass` and `indexes`, and zero the rest */
void extract_inert_names(Names *names, Spans regions); /* the locals in branches that no pass will read */
void finish_indexes(Indexes *indexes, Path root, Facts *facts); /* encodes them into its files */

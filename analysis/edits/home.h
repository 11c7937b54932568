/* The source file that should hold a definition whose declaration is in a header. */
#pragma once
#include "analysis/findings/finding.h"

typedef struct {
  Path header;
  Path path; /* a file to be created, if `parsed` is NULL */
  const ParsedUnit *parsed;
} Home;

/* A CUDA unit of every program that includes the header: the one with its stem, else `preferred` (which may
 * be NULL), else any. */
Home home_for(Check *check, Path header, const Unit *preferred);
/* Adds `definition` inside the namespaces of `qualified_name`, and the #include if it is missing.
 * A variable goes near the top, and a function at the end. */
void home_receive(Check *check, Fix *fix, const Home *home, const char *definition,
                  const char *qualified_name, bool is_function);

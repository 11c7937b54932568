/* Follows a shell script as far as its text tells: lists, loops, conditions, variables, globs, and the few
 * programs that only look at names and files. Compilers and linkers become steps. Nothing is run. */
#pragma once
#include "analysis/project/build/reader.h"

typedef struct Shell {
  BuildReader *reader;
  const char *folder;
  Provenance from;    /* of the script */
  bool counts_lines;  /* the script is a whole file, so each command has a line of its own */
  const Trail *trail; /* what went into its text */
  /* Both may be NULL. */
  const char *(*find_variable)(const struct Shell *shell, const char *name);
  void (*run_make)(const struct Shell *shell, Strings words);
  void *owner;
} Shell;

void shell_run(Shell shell, const char *script);
const char *shell_output(Shell shell, const char *script); /* as $(script) */

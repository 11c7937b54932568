/* The language server, on stdin and stdout. */
#pragma once
#include "analysis/project/settings.h"

typedef struct {
  const Settings *overrides; /* from the command line: they beat the editor's settings and the file's */
  int workers;               /* at least 1 */
  Path cache_folder;         /* NULL for none */
} ServeOptions;

int serve(const ServeOptions *options); /* returns the exit status when the client has left */

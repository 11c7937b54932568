/* The command line. */
#pragma once
#include "analysis/project/settings.h"

typedef enum {
  COMMAND_SERVE,
  COMMAND_CHECK,
  COMMAND_SYMBOLS,
  COMMAND_KERNELS,
  COMMAND_LAYOUT,
  COMMAND_EXPLAIN,
  COMMAND_DOCTOR,
  COMMAND_DUMP,
  COMMAND_NONE
} Command;
typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF, FORMAT_GITHUB, FORMAT_GITLAB, FORMAT_RDJSON } Format;

typedef struct {
  Command command;
  Strings operands;
  Settings settings;
  Format format;
  Severity least_severity;
  Architectures architectures;
  int workers;
  Path cache_folder; /* NULL for none */
  const char *since, *baseline;
  bool fixes, allows_unsafe, shows_diff, is_strict;
  bool wants_help, wants_version;
} Options;

bool options_parse(Arena *arena, int count, char **arguments, Options *options, Error *error);
const char *help_text(Arena *arena, Command command);
/* Fails with "unknown KIND 'word'", and the nearest of `known` if one is near. */
bool fail_unknown(Error *error, const char *kind, const char *word, Strings known);

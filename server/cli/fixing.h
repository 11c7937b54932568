/* --fix and --diff. Fixes are applied to buffers, round after round; the disk is written once, at the end. */
#pragma once
#include "server/cli/session.h"

typedef struct {
  Path path;
  Bytes before, after;
  const char *encoding; /* that of its byte order mark, if the two texts were decoded */
  bool receives, gives; /* a definition that moves */
} MendedFile;

/* Set `session`, and zero the rest. */
typedef struct {
  Session *session;
  LIST(MendedFile) files;
  Strings refusals; /* why some fixes were left out */
  uint32_t fixed;
  bool has_changed_build;
} Mending;

bool mend_in_memory(Mending *mending, Findings findings); /* one round; false if there was nothing to apply */
void mending_patch(const Mending *mending, Buffer *output);
/* Writes every file or none. Refuses if one is read-only, or has changed since it was read. */
bool mending_save(const Mending *mending, Error *error);

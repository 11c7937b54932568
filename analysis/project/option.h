/* Reads the options of a command line, whichever way their values are joined to them. */
#pragma once
#include "analysis/project/provenance.h"

typedef struct {
  Words words;
  uint32_t next;
  const char *word, *value;
  Provenance from; /* of the word */
} OptionCursor;

typedef enum { SEPARATE = 1, AFTER_EQUALS = 2, GLUED = 4 } ValueForms;

bool option_advance(OptionCursor *cursor);
/* Whether the word is one of the space-separated `names`, with a value in one of the `forms`. */
bool option_take(OptionCursor *cursor, const char *names, unsigned forms);

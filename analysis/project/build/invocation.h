#pragma once
#include "analysis/project/build/reader.h"

/* Adds the steps of one run of a compiler, a linker or an archiver. False for any other program. */
bool read_invocation(BuildReader *reader, const char *folder, Words command, Provenance from);

/* Does what `make --dry-run --always-make` would, and then the goals that the default one leaves out. */
#pragma once
#include "analysis/project/build/make/makefile.h"

void read_make(BuildReader *reader, Path file);
void read_shell_script(BuildReader *reader, Path file);

/* For a Makefile whose text another reader supplies. */
Makefile *make_start(BuildReader *reader, const char *folder);
void make_everything(Makefile *makefile);

/* A Makefile.am or Makefile.in, as configure and automake would complete it, and the header that configure
 * would write. */
#pragma once
#include "analysis/project/build/reader.h"

void read_autotools(BuildReader *reader, Path file);

/* The files that a pass read, and those whose coming or going would change what it read. */
#pragma once
#include "analysis/extract/parse/pass.h"

/* Fills the pass's `files` and `top_level`, and adds to the facts' files and dependencies. */
void extract_files(Pass *pass);

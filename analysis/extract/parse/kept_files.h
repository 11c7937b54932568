/* The workspace's files that a preamble holds, and the proof that the unit's own lines would have read just
 * those, in that order. Nothing here acts on a pass that has no preamble. */
#pragma once
#include "analysis/extract/parse/pass.h"

void add_kept_files(Pass *pass);
void verify_not_read_again(Pass *pass, Path path); /* for each file that clang entered */
/* For each #include in the order of the text. `met` starts at 0. */
void follow_preamble(Pass *pass, CXCursor directive, Path included, uint32_t *met);
void verify_leading(Pass *pass, uint32_t met);

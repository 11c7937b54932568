/* Reads what the toolkit's programs print. */
#pragma once
#include "analysis/ide/costs/compiled.h"

void read_ptxas_report(Arena *arena, const char *report, Compiled *compiled); /* adds the kernels */
/* Gives each its place, as nvcc spelled the path, and perhaps its listing. */
void read_ptx(Arena *arena, const char *ptx, bool keeps_listings, Compiled *compiled);
void read_sass(Arena *arena, const char *sass, Compiled *compiled);
void read_demangled_names(Arena *arena, const char *lines, Compiled *compiled); /* one for each kernel */

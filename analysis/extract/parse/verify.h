/* Shows that a precompiled header changed nothing: whatever the workspace's text uses comes from a header
 * that its own includes reach, and none of its macros or pragmas could have altered those headers.
 * Each check calls `distrust` if the header may have changed that thing. */
#pragma once
#include "analysis/extract/parse/pass.h"

void verify_inclusion(Pass *pass, Path header); /* in the order of the text, before the rest */
/* Likewise, where the macros that were noted so far would be in force as a plain parse reads the header. */
void verify_inclusion_under_macros(Pass *pass, Path header);
void note_option_macros(Pass *pass);
void note_kept_macros(Pass *pass); /* the preamble's */
void note_macro(Pass *pass, CXCursor definition);
/* In the order of the text, too: one that was precompiled must come before the headers that test it. */
void verify_early_definition(Pass *pass, CXCursor definition, const bool *prelude);
void note_erring_inclusion(Pass *pass, CXCursor directive); /* after it, for one of the workspace */
void verify_directives(Pass *pass, const bool *prelude);
void verify_declaration(Pass *pass, CXCursor declaration);
void verify_expansion(Pass *pass, CXCursor expansion); /* or a test of a macro that is defined */
void verify_macro_bodies(Pass *pass, Map *expanded);   /* the hashes of the names of the macros in use */
bool is_beyond_reach(const Pass *pass, Path header);
void distrust(Pass *pass, const char *kind, const char *name);
void distrust_preamble(Pass *pass, const char *reason);

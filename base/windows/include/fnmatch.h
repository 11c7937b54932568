#pragma once

enum { FNM_NOMATCH = 1, FNM_CASEFOLD = 16 };
int fnmatch(const char *pattern, const char *name, int flags); /* with no [:classes:] */

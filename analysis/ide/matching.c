#include "analysis/ide/matching.h"

#include <ctype.h>
#include <string.h>

Match match_name(const char *name, const char *typed) {
  const char *wanted = typed;
  for (const char *at = name; *at && *wanted; at++)
    wanted += tolower((unsigned char)*at) == tolower((unsigned char)*wanted);
  if (*wanted)
    return MATCH_NONE;
  /* `sync` should find __syncthreads. */
  const char *bare = *typed == '_' ? name : name + strspn(name, "_");
  if (strncasecmp(bare, typed, strlen(typed)) == 0)
    return *typed && strcmp(name, typed) == 0 ? MATCH_WHOLE : MATCH_PREFIX;
  return strcasestr(name, typed) ? MATCH_INSIDE : MATCH_SCATTERED;
}

/* How well a name fits what the user typed, in any case. */
#pragma once

typedef enum { MATCH_NONE, MATCH_SCATTERED, MATCH_INSIDE, MATCH_PREFIX, MATCH_WHOLE } Match;

Match match_name(const char *name, const char *typed);

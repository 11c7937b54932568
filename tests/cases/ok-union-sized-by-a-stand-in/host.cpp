#define int2 int
#include "match.h"

int length_of(Match match) { return match.length; }

/* Separate compilation as a part of a fix. */
#pragma once
#include "analysis/findings/finding.h"

/* Adds the build edits that give rdc to those of `units` that lack it, and says so in the title. Where no
 * CMakeLists.txt can be edited, the title asks the user to do it and the fix becomes partial. */
void fix_require_rdc(Check *check, Fix *fix, Units units);
/* The end of a message: how to turn it on for this unit. */
const char *rdc_advice(Check *check, const Unit *unit);

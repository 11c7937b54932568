/* What the rules about races between a kernel's threads share. */
#pragma once
#include "analysis/rules/witness.h"

/* One finding a kernel, which names two threads, the element and both lines. */
Finding *report_race(Check *check, Witness witness, const char *remedy);

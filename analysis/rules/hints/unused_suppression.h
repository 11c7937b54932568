/* A comment in a header may serve one program of many, so this rule is asked once, after all the others. */
#pragma once
#include "analysis/rules/rule.h"
#include "analysis/source/suppression.h"

/* `suppressions` has been asked about every finding, and `is_doubtful` holds the units that may have more. */
void check_suppressions(Check *check, Suppressions *suppressions, const Map *is_doubtful);

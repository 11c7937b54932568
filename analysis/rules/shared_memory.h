#pragma once
#include "analysis/rules/rule.h"

/* Reports each kernel whose __shared__ variables, with those of the functions that it calls, exceed 48 KiB.
 */
void check_static_shared_memory(Check *check, const Module *module);

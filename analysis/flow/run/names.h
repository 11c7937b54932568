#pragma once
#include "analysis/flow/machine/machine.h"

/* Remembers that the variable at that place held the value, for messages and hovers. */
void name_value(Thread *thread, Value value, Place place);

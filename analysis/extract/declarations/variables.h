/* Variables and their memory spaces. */
#pragma once
#include "analysis/extract/declarations/collector.h"

/* NULL for a library's variable, and for an ordinary local, parameter or member. */
Variable *extract_variable(Collector *collector, CXCursor declaration);

#pragma once
#include "analysis/findings/finding.h"

/* Has the host's statement around `access` use the symbol's address on the GPU. Empty if it is no plain call
 * or assignment. */
Fix locate_symbol(Check *check, const Access *access);

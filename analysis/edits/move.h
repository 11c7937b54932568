/* Definitions on their way from a header to a source file. Each fix is empty if it cannot be made right. */
#pragma once
#include "analysis/findings/finding.h"

/* With all that its statement declares. It also turns separate compilation on where that is off. */
Fix move_variable(Check *check, VariableIn defined);
Fix move_kernel(Check *check, FunctionIn defined);
Fix add_definition(Check *check, VariableIn declared);
/* Inserts `keyword` before a declaration's other specifiers. */
void fix_add_specifier(Check *check, Fix *fix, Declaration declaration, const char *keyword);

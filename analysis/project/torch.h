#pragma once
#include "analysis/project/project.h"

/* If the unit's folders hold PyTorch's headers, adds the options that this copy of them needs. */
void suit_torch(Project *project, Unit *unit);

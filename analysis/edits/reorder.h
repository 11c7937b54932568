/* "Reorder members to remove padding". */
#pragma once
#include "analysis/findings/finding.h"

Fix reorder_members(Check *check,
                    const Type *type); /* empty unless it saves bytes and nothing relies on the order */

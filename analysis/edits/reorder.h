/* "Reorder members to remove padding". */
#pragma once
#include "analysis/rules/rule.h"

Fix reorder_members(Check *check,
                    const Type *type); /* empty unless it saves bytes and nothing relies on the order */

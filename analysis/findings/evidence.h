/* When may a rule say that something happens nowhere? */
#pragma once
#include "analysis/findings/finding.h"

/* The name occurs in text of the unit that gave no facts, itself or through a macro. */
bool is_unclear_in(Check *check, const Facts *facts, const char *name);
/* The same for any unit of the workspace, those that failed included. */
bool is_unclear_anywhere(Check *check, const char *name);
bool is_blamed_already(const Check *check, const char *name); /* another finding is about that name */
/* All of the above, and more: something that we cannot see may write or read this copy. */
bool may_have_unseen_uses(Check *check, const SymbolCopy *copy);
/* It may write its copy, and may run. */
bool may_write(Check *check, const Use *use);
/* The first read that a launched kernel makes of a copy that is all zeros for good; else NULL. */
const Use *read_of_blank_copy(Check *check, const SymbolCopy *copy);
bool is_used_on_device(const SymbolCopy *copy);
/* An error of that kind from clang inside `span`, or NULL. */
const Problem *problem_within(const Facts *facts, Span span, ProblemKind kind);

/* What a declaration is, in the words of the index. */
#pragma once
#include "analysis/extract/libclang/locator.h"
#include "analysis/facts/index.h"
#include "analysis/project/job.h"

bool entity_kind_of(CXCursor declaration, EntityKind *kind); /* false for what the index leaves out */
/* `declaration` must be a pattern (see cursor_pattern) of a kind that the index holds. */
Entity describe_entity(Arena *arena, Locator *locator, const Job *job, CXCursor declaration);
CXType aliased_type(CXCursor alias); /* of a typedef, or an alias template */

/* How an entity of the index stands to others: its type, its bases, and what it overrides. */
#pragma once
#include "analysis/extract/parse/pass.h"
#include "analysis/facts/index.h"

void relate_entity(Arena *arena, Pass *pass, CXCursor declaration, Entity *entity);

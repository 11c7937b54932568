/* Where a name is declared for a reader. Our prelude and clang's headers only stand in for the toolkit's. */
#pragma once
#include "analysis/facts/index.h"
#include "analysis/project/project.h"
#include "analysis/source/comments.h"

/* Nowhere if only a stand-in declares it. With no toolkit, the embedded header is all that there is. */
Span entity_origin(Arena *arena, const Project *project, Sources *sources, const Entity *entity);
Documentation entity_documentation(Arena *arena, const Project *project, Sources *sources,
                                   const Entity *entity);

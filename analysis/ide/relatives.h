/* What belongs with a name or a file. */
#pragma once
#include "analysis/ide/mentions.h"

/* The declarations of the classes that derive from it, or the methods that override it, at any depth. */
Mentions heirs_of(Arena *arena, const Analysis *analysis, const Entity *entity);
/* The declarations that stand in its place in other branches of an #if, as far as some compile reads them. */
Mentions alternatives_of(Arena *arena, const Analysis *analysis, const Entity *entity);
/* A header's source file, or a source file's header: by name, else by what they both declare. May be NULL. */
Path counterpart_of(Arena *arena, const Analysis *analysis, Path path);

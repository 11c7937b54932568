/* What belongs with a name or a file. */
#pragma once
#include "analysis/ide/mentions.h"

/* The declarations of the classes that derive from it, or the methods that override it, at any depth. */
Mentions heirs_of(Arena *arena, const Analysis *analysis, const Entity *entity);
/* Given an entity's mentions, the others that its declarations also declare (in C and in C++, or at each use
 * of a macro), and those that stand in its place in other branches of an #if. */
Mentions alternatives_of(Arena *arena, const Analysis *analysis, Mentions own);
/* A header's source file, or a source file's header: by name, else by what they both declare. May be NULL. */
Path counterpart_of(Arena *arena, const Analysis *analysis, Path path);

/* Facts on disk, one file for each unit. An entry names every file that it rests on, with its hash, and paths
 * inside the workspace are relative: so it is valid in any checkout with the same contents. */
#pragma once
#include "analysis/facts/facts.h"
#include "analysis/project/project.h"

typedef struct {
  Path folder;     /* for precompiled headers too; NULL if there is none */
  bool is_private; /* it holds no facts, and goes when it is closed */
  Hash identity;   /* of the extractor, its headers and libclang */
} Cache;

Cache cache_open(Path folder); /* with NULL, a private one */
void cache_close(const Cache *cache);

/* The caller frees the result, and must check it against the files. NULL if there is none. */
Facts *cache_load(const Cache *cache, const Project *project, const Unit *unit);
void cache_store(const Cache *cache, const Project *project, const Unit *unit, Bytes encoded);
void cache_trim(const Cache *cache); /* down to its size cap */

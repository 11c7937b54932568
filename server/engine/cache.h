/* Facts on disk, one file for each unit. An entry names all that it rests on, with hashes, and paths inside
 * the workspace are relative: so it is valid in any checkout with the same contents and links. Nothing here
 * fails: a cache that cannot be read or written costs only time. */
#pragma once
#include "analysis/facts/facts.h"
#include "analysis/project/project.h"

typedef struct {
  Path folder;         /* of the facts; NULL if none are kept */
  Path headers_folder; /* for precompiled headers: `folder`, else `private_folder`, else NULL */
  Path private_folder; /* a temporary one, which goes when the cache is closed */
  Hash identity;       /* of the extractor, its headers and libclang */
} Cache;

Cache cache_open(Path folder); /* accepts NULL */
void cache_close(const Cache *cache);
/* A worker died while it saved a header there, as clang does on a full disk. */
void cache_give_up_headers(Cache *cache, Path headers_folder);

/* The caller frees the result, and must check it against the files. NULL if there is none. */
Facts *cache_load(const Cache *cache, const Project *project, const Unit *unit);
void cache_store(const Cache *cache, const Project *project, const Unit *unit, Bytes encoded);
/* The interpreter's last result for the program of that name. Loading gives the key that it was stored with,
 * or 0. */
Hash cache_load_runs(const Cache *cache, Hash name, Buffer *runs);
void cache_store_runs(const Cache *cache, Hash name, Hash key, Bytes runs);
void cache_trim(const Cache *cache); /* down to its size cap */

/* Precompiled system headers, kept in the cache folder. One may hold more headers than a unit includes, so
 * each comes with a map of its files, by which verify.c shows that the extra ones changed nothing. */
#pragma once
#include "analysis/extract/clang.h"
#include "analysis/project/job.h"

typedef LIST(uint32_t) Numbers;

typedef struct {
  Path path;
  Hash stamp;
  Numbers includes;
} HeaderFile;

/* A name that the headers' directives define or test. */
typedef struct {
  Hash name;
  Numbers definers, testers; /* files, in whichever branch */
  bool is_defined;           /* in a branch that was taken */
} HeaderMacro;

typedef struct {
  const char *path;
  Hash hash;
  LIST(HeaderFile) files;
  LIST(HeaderMacro) macros;
  Map file_at, macro_named; /* Path -> HeaderFile; the hash of a name -> HeaderMacro */
  Hash stamp;               /* of `path`, when its hash was checked */
  Arena arena;
  Sides side;
} Precompiled;

/* Builds it if it is missing, damaged or stale. NULL if that fails. Borrowed until the next call. */
const Precompiled *precompiled_headers(CXIndex index, const Job *job, Sides side, Strings headers);
void precompiled_release(void);

/* header_map.c */
void map_headers(Precompiled *precompiled, CXTranslationUnit unit);
void codec_header_map(Codec *codec, Precompiled *precompiled);

/* Which system header includes which, and the macros that each defines and tests. */
#pragma once
#include "analysis/extract/libclang/locator.h"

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

void map_headers(Precompiled *precompiled, CXTranslationUnit unit);
void codec_header_map(Codec *codec, Precompiled *precompiled);

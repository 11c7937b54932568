/* Which system header includes which, and the macros that each defines and tests. */
#pragma once
#include "analysis/extract/libclang/locator.h"
#include "analysis/facts/reading.h"
#include "analysis/project/job.h"

typedef LIST(uint32_t) Numbers;

typedef struct {
  Path path;
  Hash stamp;
  Numbers includes;
  Numbers words;   /* see header_spells */
  bool is_bundled; /* in the workspace, and so compared by its contents */
} HeaderFile;

/* A header that an #include found through the search path, where a unit's own folders would come first. */
typedef struct {
  const char *name;
  uint32_t file;
} SoughtHeader;

/* A name that the headers' directives define or test. */
typedef struct {
  Hash name;
  Numbers definers, testers; /* files, in whichever branch */
  bool is_defined;           /* in a branch that was taken */
} HeaderMacro;

/* Old libraries hold what today's clang refuses. */
typedef struct {
  const char *message;
  uint32_t file;
} HeaderError;

/* What parses have found out about its declarations, for those that come after them. */
typedef struct {
  Arena arena;
  Map by_id;
} HeaderNotes;

typedef struct {
  const char *path;
  Hash hash;
  LIST(HeaderError) errors; /* the first of each file */
  LIST(HeaderFile) files;
  LIST(HeaderMacro) macros;
  LIST(SoughtHeader) sought;
  LIST(Dependency) folders; /* those of its files, and those that were searched */
  Map file_at, macro_named; /* Path -> HeaderFile; the hash of a name -> HeaderMacro */
  Hash stamp;               /* of `path`, when its hash was checked */
  LIST(const HeaderFile *) bundled;
  Strings definitions; /* see HeaderSet */
  bool has_library;
  HeaderNotes *notes;
  Arena arena;
  Sides side;
} Precompiled;

void map_headers(Precompiled *precompiled, const Job *job, CXTranslationUnit unit);
/* Whether its code or its macros hold that name, in whichever branch. Rarely, it errs toward yes. */
bool header_spells(const HeaderFile *file, Hash name, bool as_call);
void codec_header_map(Codec *codec, Precompiled *precompiled);

/* What CMake knows while it configures: variables, folders, targets and their properties. */
#pragma once
#include "analysis/project/build/cmake/syntax.h"
#include "analysis/project/build/reader.h"

typedef struct CmakeScope {
  Map variables;
  struct CmakeScope *outer;
} CmakeScope;

typedef Map Properties; /* a name -> Words, each of which may be a list */

typedef struct {
  const char *source, *binary;
  Properties properties;
  Words flags[LANGUAGE_C + 1]; /* from CMAKE_<LANG>_FLAGS, once the folder has been read */
} CmakeFolder;

typedef enum { TARGET_EXECUTABLE, TARGET_SHARED, TARGET_STATIC, TARGET_OBJECTS, TARGET_INTERFACE } TargetKind;

typedef struct {
  const char *name;
  TargetKind kind;
  CmakeFolder *folder;
  Provenance from;
  Properties properties;
  bool has_gaps;  /* a command that we do not know was given its name */
  bool is_legacy; /* made by FindCUDA's macros, which take their flags from `nvcc_flags` */
  Words nvcc_flags;
} CmakeTarget;

typedef struct {
  BuildReader *reader;
  Arena *arena;
  CmakeScope *scope, cache;
  const Map *macro_arguments; /* of the macro whose body is being run, or NULL */
  CmakeFolder *folder;
  LIST(CmakeTarget *) targets;
  Map targets_by_name, source_properties;
  Properties global_properties;
  Provenance place;   /* of the command that is being run */
  const Trail *trail; /* of the variables in its arguments */
} Cmake;

const char *cmake_get(Cmake *cmake, const char *name);             /* NULL if it is not set */
const char *cmake_text(Cmake *cmake, const char *name);            /* "" if it is not set */
void cmake_set(Cmake *cmake, const char *name, const char *value); /* NULL unsets it */
void cmake_set_in(Cmake *cmake, CmakeScope *scope, const char *name, const char *text);
bool cmake_is_cached(const Cmake *cmake, const char *name);

/* Replaces ${name} and escapes. */
const char *cmake_expand(Cmake *cmake, const char *text);
CmakeArguments cmake_expand_arguments(Cmake *cmake, CmakeArguments written);
Strings cmake_list(Arena *arena, const char *text); /* its elements, the empty ones included */
bool cmake_is_true(const char *value);              /* anything but a false constant */

/* A command's arguments. One beyond the end reads as "". */
const char *argument_at(Strings arguments, uint32_t index);
Strings arguments_from(Strings arguments, uint32_t first);
uint32_t keyword_index(Strings arguments, const char *keywords);   /* their count if there is none */
const char *keyword_value(Strings arguments, const char *keyword); /* NULL if it is not there */
/* Those after the keyword, up to the next word of capitals that is among `all_keywords`. */
Strings keyword_values(Strings arguments, const char *keyword, const char *all_keywords);

CmakeTarget *cmake_target(const Cmake *cmake, const char *name); /* NULL if there is none */
Properties *cmake_source_properties(Cmake *cmake, const char *path);
Words property_words(const Properties *properties, const char *name);
const char *property_text(Arena *arena, const Properties *properties, const char *name); /* NULL if not set */
void property_set(Cmake *cmake, Properties *properties, const char *name, const char *value, bool appends);

/* Generator expressions, as $<$<COMPILE_LANGUAGE:CUDA>:-G>. */
#pragma once
#include "analysis/project/build/cmake/state.h"

typedef struct {
  Cmake *cmake;
  const CmakeTarget *target; /* the one being built; may be NULL */
  const char *language;      /* "CUDA", "CXX" or "C" */
} Generation;

/* $<TARGET_OBJECTS:name> gives this and then the name. */
#define OBJECTS_OF "objects of "

const char *generate_text(Generation generation, const char *text);
/* The elements of the lists in a property, each with the line that gave it. */
Words generate_words(Generation generation, Words entries);

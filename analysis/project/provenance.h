/* Where an option was written. */
#pragma once
#include "base/list.h"

typedef struct {
  const char *source; /* with a line, a file's Path; else a file or a description, as "NVCC_APPEND_FLAGS" */
  uint32_t line;      /* from 1; 0 if there is none */
} Provenance;

typedef struct {
  const char *text;
  Provenance from;
} Word;
typedef LIST(Word) Words;

Words words_from(Arena *arena, Strings texts, Provenance from);
Strings word_texts(Arena *arena, Words words);

/* What the readers of all build systems work with. */
#pragma once
#include "analysis/project/build/build.h"
#include "analysis/project/project.h"

/* Stands, within any text, for what only running something could tell. It is not empty and equals nothing. */
#define UNTOLD "\x01"

typedef struct {
  Arena *arena; /* owns the result and all that leads to it */
  const Project *project;
  Strings choices;      /* NAME=VALUE, as if given on the command line */
  bool reads_from_disk; /* its files are large and nobody edits them, so their texts are not kept */
  Build build;

  /* Private. */
  Map outputs, texts;
  uint64_t spent;
  int depth;
} BuildReader;

/* Build files are programs, and may not end. Each loop pays for its work, in bytes, and stops on false. */
bool reader_spend(BuildReader *reader, size_t bytes);
bool reader_descend(BuildReader *reader); /* if true, pair it with reader_ascend */
void reader_ascend(BuildReader *reader);

/* With plain line breaks and no BOM; NULL if there is no such file. It is noted in `build.files`. */
const char *reader_text(BuildReader *reader, const char *path);
bool reader_sees(const BuildReader *reader, const char *path); /* it exists, or a step so far makes it */
/* Absolute and sorted. A part that is `**` stands for any folders. */
Strings reader_glob(BuildReader *reader, const char *folder, const char *pattern);
/* The same, spelled as the pattern is: relative to `folder` unless the pattern is absolute. */
Strings reader_glob_as_written(BuildReader *reader, const char *folder, const char *pattern);

void reader_add_step(BuildReader *reader, Step step);
void reader_generate(BuildReader *reader, const char *path, const char *text); /* only headers are kept */
void reader_doubt(BuildReader *reader, const char *skipped_text);

/* A variable of the environment that names a folder, else NULL. The others are no part of a default
 * configuration, and may hold secrets. */
const char *environment_folder(const char *name);
const char *machine_name(void);                                  /* as `uname -m` */
const char *find_program(BuildReader *reader, const char *name); /* on PATH; nvcc is always found */

bool is_untold(const char *text);
bool may_turn_rdc_on(const char *text);

/* The texts that went into a value, newest first, so that a word of it can be traced to its line. */
typedef struct Trail {
  Word written;
  const struct Trail *within; /* what that text was itself made of */
  const struct Trail *before;
} Trail;

const Trail *trail_extend(Arena *arena, const Trail *before, const char *text, Provenance from,
                          const Trail *within);
/* Each word with the oldest text that holds it, or else with `otherwise`. */
void trail_add_words(Arena *arena, Words *words, Strings texts, const Trail *trail, Provenance otherwise);

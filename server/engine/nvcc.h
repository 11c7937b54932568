/* Has nvcc compile one unit to machine code, in a temporary folder, and reads the result.
 * nvcc hands its options to a shell, so no text of the workspace's reaches its command line but plain words:
 * folders go there as links, and other macros and the source itself through a file that we write. */
#pragma once
#include "analysis/ide/costs/compiled.h"

typedef struct {
  Path program; /* NULL if there is none */
  Path disassembler;
  uint32_t version;
} Nvcc;

/* That of the toolkit which the command line names, else the installed one. The workspace has no say. */
Nvcc nvcc_find(const char *cuda_path, Path root);

typedef struct Compilation Compilation;

typedef struct {
  Nvcc nvcc;
  const Project *project;
  const Unit *unit;
  Architecture architecture;
  bool has_rdc, keeps_listings;
  void (*on_end)(void *owner, Compiled *compiled); /* from the loop; the result is borrowed */
  void *owner;
} CompilationOptions;

/* Copies what it needs of the project. NULL with the reason if it cannot begin. */
Compilation *compilation_start(CompilationOptions options, Error *error);
void compilation_cancel(Compilation *compilation);
